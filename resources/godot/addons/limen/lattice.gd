class_name LimenLattice
extends RefCounted
## The cells of a space that wraps. One that does not wrap has only the home cell, whose offset is zero.

## The middle of the home cell, in the world.
var origin: Vector3
## 0 along an axis that does not wrap.
var size: Vector3
var repeats: int
var is_periodic: bool
## Its columns lead from a copy to the next.
var periods := Basis(Vector3.ZERO, Vector3.ZERO, Vector3.ZERO)
## The part of a period that lies across its axis, and that axis.
var shear := Vector3.ZERO
var shear_axis := 0


func _init(wrap_data: LimenExtras, centre: Vector3) -> void:
	origin = centre
	size = wrap_data.vector("size")
	repeats = int(wrap_data.number("repeats"))
	is_periodic = wrap_data.has("periods")
	var columns := wrap_data.vectors("periods")
	for axis: int in columns.size():
		periods[axis] = columns[axis]
		var across := columns[axis]
		across[axis] = 0.0
		if across != Vector3.ZERO:
			shear = across
			shear_axis = axis


## The offset of the cell that lies this far from the middle of the home cell.
func offset_of(vector: Vector3) -> Vector3:
	if not is_periodic:
		return Vector3.ZERO
	var unsheared := vector - shear * _count(vector, shear_axis)
	return periods * Vector3(_count(unsheared, 0), _count(unsheared, 1), _count(unsheared, 2))


## The offset of the cell that holds a point of the world.
func offset_at(point: Vector3) -> Vector3:
	return offset_of(point - origin)


## The offsets of the cells up to `count` each way from the home cell, without its own.
func offsets(count: int) -> PackedVector3Array:
	var last := Vector3i(size.sign()) * count
	var all := PackedVector3Array()
	for x: int in range(-last.x, last.x + 1):
		for y: int in range(-last.y, last.y + 1):
			for z: int in range(-last.z, last.z + 1):
				if x != 0 or y != 0 or z != 0:
					all.append(periods * Vector3(x, y, z))
	return all


## The offsets, other than zero, at which a copy of the box reaches into the home cell.
func offsets_into_cell(box: AABB) -> PackedVector3Array:
	var half := size / 2.0 + (Vector3.ONE - size.sign()) * 1e6
	var cell := AABB(origin - half, half * 2.0)
	var near := PackedVector3Array()
	for offset: Vector3 in offsets(2):
		if cell.intersects(AABB(box.position + offset, box.size)):
			near.append(offset)
	return near


## How far a ray from inside the home cell goes before it leaves.
func distance_to_face(from: Vector3, direction: Vector3) -> float:
	var distance := INF
	for axis: int in 3:
		if size[axis] > 0.0 and absf(direction[axis]) > 1e-9:
			var face := origin[axis] + signf(direction[axis]) * size[axis] / 2.0
			distance = minf(distance, (face - from[axis]) / direction[axis])
	return maxf(distance, 0.0)


## A vector's length in periods along each axis.
func in_periods(vector: Vector3) -> Vector3:
	var unsheared := vector - (shear * (vector[shear_axis] / size[shear_axis]) if shear else Vector3.ZERO)
	return unsheared * size.sign() / size.maxf(1e-9)


func _count(vector: Vector3, axis: int) -> float:
	return floorf(vector[axis] / size[axis] + 0.5) if size[axis] > 0.0 else 0.0
