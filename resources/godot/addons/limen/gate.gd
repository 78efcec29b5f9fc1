class_name LimenGate
extends RefCounted
## One side of a portal. Everything here is in world coordinates. In a space that wraps, its nearest copy counts.

const SMALLEST_SCALE := 0.999 / 64.0
const LARGEST_SCALE := 1.001 * 64.0

var portal: LimenPortal
var extras: LimenExtras
var is_back: bool
## False for the back of a one-sided portal, which is neither drawn nor collided with, and for a hidden portal.
var exists: bool
## Its +Z is the front of the portal.
var pose: Transform3D
## How it has moved in the latest physics tick.
var motion := Transform3D.IDENTITY
## The outline's vertices, anticlockwise as seen from this side.
var corners := PackedVector3Array()
## Positive on this side.
var plane: Plane
var radius := 0.0
## The triangulated outline, facing this side, in the portal's local frame.
var mesh := ArrayMesh.new()
## The colliders that a traveller in the opening passes through.
var plugs: Array[PhysicsBody3D] = []
## To the exit. A mirror's is its reflection.
var warp: Transform3D:
	get:
		var turn := Vector3(1.0, 1.0, -1.0) if portal.is_mirror else Vector3(-1.0, 1.0, -1.0) * warp_scale
		return exit.pose.scaled_local(turn) * pose.inverse() if exit else Transform3D.IDENTITY
var warp_scale := 1.0
var space: LimenSpace:
	get:
		return _space.get_ref()
## The side of the linked portal that travellers come out of, or null while it is a panel. A mirror is its own exit.
var exit: LimenGate:
	get:
		return _exit.get_ref()

var _space: WeakRef
var _exit: WeakRef = weakref(null)
var _outline := PackedVector2Array()
var _lattice: LimenLattice


func _init(holder: LimenPortal, home: LimenSpace, back: bool) -> void:
	portal = holder
	extras = holder.extras
	is_back = back
	_space = weakref(home)
	_lattice = home.lattice
	for corner: Vector3 in extras.vectors("outline"):
		_outline.append(Vector2(corner.x, corner.y))
	if back:
		_outline.reverse()
	var triangles := PackedVector3Array()
	for index: int in _outline.size():
		radius = maxf(radius, _outline[index].length())
		if index > 1:
			triangles.append_array([_vertex(0), _vertex(index), _vertex(index - 1)])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


func move_to(new_pose: Transform3D) -> void:
	pose = new_pose
	plane = Plane(-pose.basis.z if is_back else pose.basis.z, pose.origin)
	corners.resize(_outline.size())
	for index: int in _outline.size():
		corners[index] = pose * _vertex(index)


## Null makes it a panel.
func link(other: LimenGate) -> void:
	_exit = weakref(other)
	warp_scale = other.extras.pair("size").y / extras.pair("size").y if other else 1.0


## The offset of its copy that is nearest to a point.
func offset_near(point: Vector3) -> Vector3:
	return _lattice.offset_of(point - pose.origin)


## The warp of that copy.
func warp_at(point: Vector3) -> Transform3D:
	return warp.translated_local(-offset_near(point))


## How far a point is in front of it.
func height_of(point: Vector3) -> float:
	return plane.distance_to(point - offset_near(point))


## Whether the point's projection onto the plane lies inside the outline.
func covers(point: Vector3) -> bool:
	var local := (point - offset_near(point)) * pose
	var projected := Vector2(local.x, local.y)
	if projected.length() > radius:
		return false
	for index: int in _outline.size():
		var side := (_outline[index] - _outline[index - 1]).cross(projected - _outline[index])
		if (side > 0.0) if is_back else (side < 0.0):
			return false
	return true


func opens_for(size: float) -> bool:
	var is_passable := exists and exit != null and not portal.is_mirror and extras.flag("passable", true)
	return is_passable and size * warp_scale > SMALLEST_SCALE and size * warp_scale < LARGEST_SCALE


## The fraction of a move at which it enters the opening, or INF.
func entered_after(from: Vector3, to: Vector3) -> float:
	var after := height_of(to)
	var before := after + plane.normal.dot(from - to)
	if before < 0.0 or after >= 0.0:
		return INF
	var fraction := before / (before - after)
	return fraction if covers(from.lerp(to, fraction)) else INF


## The nearest point at least `height` in front of the plane, and never within float rounding error of it.
func in_front(point: Vector3, height: float = 0.0) -> Vector3:
	var clearance := maxf(height, 1e-6 + pose.origin.length() * 3e-7)
	return point + plane.normal * maxf(0.0, clearance - height_of(point))


func _vertex(index: int) -> Vector3:
	return Vector3(_outline[index].x, _outline[index].y, 0.0)
