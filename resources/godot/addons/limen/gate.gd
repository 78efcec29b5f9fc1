class_name LimenGate
extends RefCounted
## One side of a portal. Everything here is in world coordinates.

const SMALLEST_SCALE := 0.999 / 64.0
const LARGEST_SCALE := 1.001 * 64.0

var extras: LimenExtras
var is_back: bool
## False for the back of a one-sided portal, which is neither drawn nor collided with.
var exists: bool
## Its +Z is the front of the portal.
var pose: Transform3D
## The outline's vertices, anticlockwise as seen from this side.
var corners := PackedVector3Array()
## Positive on this side.
var plane: Plane
var radius := 0.0
## The triangulated outline, facing this side, in the portal's local frame.
var mesh := ArrayMesh.new()
## The colliders that a traveller in the opening passes through.
var plugs: Array[PhysicsBody3D] = []
var warp := Transform3D.IDENTITY
var warp_scale := 1.0
var space: LimenSpace:
	get:
		return _space.get_ref()
## The side of the linked portal that travellers come out of, or null.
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
		corners.append(pose * _vertex(index))
		radius = maxf(radius, _outline[index].length())
		if index > 1:
			triangles.append_array([_vertex(0), _vertex(index), _vertex(index - 1)])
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


## Whether the point's projection onto the plane lies inside the outline.
func covers(point: Vector3) -> bool:
	var local := point * pose
	var projected := Vector2(local.x, local.y)
	if projected.length() > radius:
		return false
	for index: int in _outline.size():
		var side := (_outline[index] - _outline[index - 1]).cross(projected - _outline[index])
		if (side > 0.0) if is_back else (side < 0.0):
			return false
	return true


func opens_for(size: float) -> bool:
	var is_passable := exists and exit != null and extras.flag("passable", true)
	return is_passable and size * warp_scale > SMALLEST_SCALE and size * warp_scale < LARGEST_SCALE


## The fraction of a move at which it enters the opening, or INF.
func entered_after(from: Vector3, to: Vector3) -> float:
	var before := plane.distance_to(from)
	var after := plane.distance_to(to)
	if before < 0.0 or after >= 0.0:
		return INF
	var fraction := before / (before - after)
	return fraction if covers(from.lerp(to, fraction)) else INF


## The nearest point at least `height` in front of the plane, and never within float rounding error of it.
func in_front(point: Vector3, height: float = 0.0) -> Vector3:
	var clearance := maxf(height, 1e-6 + pose.origin.length() * 3e-7)
	return point + plane.normal * maxf(0.0, clearance - plane.distance_to(point))


func _vertex(index: int) -> Vector3:
	return Vector3(_outline[index].x, _outline[index].y, 0.0)
