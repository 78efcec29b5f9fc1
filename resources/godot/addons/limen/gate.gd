class_name LimenGate
extends RefCounted
## One side of a portal. Everything here is in world coordinates.

const SMALLEST_SCALE := 0.999 / 64.0
const LARGEST_SCALE := 1.001 * 64.0

var extras: LimenExtras
var is_back: bool
## The back of a one-sided portal is neither seen nor felt.
var exists: bool
## Its +Z is the front of the portal.
var pose: Transform3D
## Anticlockwise, seen from this side.
var corners := PackedVector3Array()
## Positive on this side.
var plane: Plane
var radius := 0.0
## The outline, facing this side, in the portal's own frame.
var mesh := ArrayMesh.new()
## What a traveller in the opening passes through.
var plugs: Array[PhysicsBody3D] = []
var warp := Transform3D.IDENTITY
var warp_scale := 1.0
var space: LimenSpace:
	get:
		return _space.get_ref()
## The side of the linked portal that it leads out of, or null.
var exit: LimenGate:
	get:
		return _exit.get_ref()

var _space: WeakRef
var _exit: WeakRef = weakref(null)
var _outline := PackedVector2Array()


func _init(portal: Node3D, home: LimenSpace, back: bool) -> void:
	extras = LimenExtras.of(portal)
	is_back = back
	exists = not back or extras.flag("two_sided")
	pose = portal.global_transform
	plane = Plane(-pose.basis.z if back else pose.basis.z, pose.origin)
	_space = weakref(home)
	for pair: Array in extras.list("outline"):
		var numbers := PackedFloat64Array(pair)
		_outline.append(Vector2(numbers[0], numbers[1]))
	if back:
		_outline.reverse()
	var triangles := PackedVector3Array()
	for index: int in _outline.size():
		corners.append(pose * _corner(index))
		radius = maxf(radius, _outline[index].length())
		if index > 1:
			triangles.append_array([_corner(0), _corner(index), _corner(index - 1)])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


func link(other: LimenGate) -> void:
	_exit = weakref(other)
	var numbers := PackedFloat64Array(extras.list("warp"))
	var columns := PackedVector3Array()
	for first: int in [0, 4, 8, 12]:
		columns.append(Vector3(numbers[first], numbers[first + 1], numbers[first + 2]))
	warp = Transform3D(columns[0], columns[1], columns[2], columns[3])
	warp_scale = extras.number("warp_scale")


## Whether a point lies square in front of the opening, or behind it.
func covers(point: Vector3) -> bool:
	var local := point * pose
	var flat := Vector2(local.x, local.y)
	if flat.length() > radius:
		return false
	for index: int in _outline.size():
		var side := (_outline[index] - _outline[index - 1]).cross(flat - _outline[index])
		if (side > 0.0) if is_back else (side < 0.0):
			return false
	return true


func opens_for(size: float) -> bool:
	var leads_on := exists and exit != null and extras.flag("passable", true)
	return leads_on and size * warp_scale > SMALLEST_SCALE and size * warp_scale < LARGEST_SCALE


## The share of a move after which it goes in through the opening, or INF.
func entered_after(from: Vector3, to: Vector3) -> float:
	var before := plane.distance_to(from)
	var after := plane.distance_to(to)
	if before < 0.0 or after >= 0.0:
		return INF
	var share := before / (before - after)
	return share if covers(from.lerp(to, share)) else INF


## The nearest point that is at least so far in front, and by more than floats can lose.
func in_front(point: Vector3, height: float = 0.0) -> Vector3:
	var least := maxf(height, 1e-6 + pose.origin.length() * 3e-7)
	return point + plane.normal * maxf(0.0, least - plane.distance_to(point))


func _corner(index: int) -> Vector3:
	return Vector3(_outline[index].x, _outline[index].y, 0.0)
