class_name LimenTraveller
extends Node
## Moves its parent, a [CharacterBody3D] or a [RigidBody3D] under a [LimenWorld], through portals.
##
## The body's origin must be its centre. Physics bodies cannot be scaled, so its children are. Gravity is applied to a
## rigid body; a character's own script must read [member gravity] and [member size].

signal crossed(gate: LimenGate)

## Terminal velocity in metres per second, at size 1. Gravity adds no speed beyond it.
const FASTEST_FALL := 60.0

## Defaults to the nearest space, unless it is set before the node is ready.
var space: LimenSpace
var size := 1.0
var crossings := 0
var gravity: Vector3:
	get:
		return (_carried_gravity if _carries_gravity else space.gravity) * size

var _body: PhysicsBody3D
var _last: Vector3
var _carried_gravity: Vector3
var _carries_gravity := false
## The portal side that it came out of, while it may still be partly behind it.
var _exit_side: LimenGate
var _open_sides: Array[LimenGate] = []
## The body's bounding radius, at size 1.
var _radius := 0.0
## A copy of each of the body's meshes, which shows the part that is already through a portal.
var _clones: Dictionary[MeshInstance3D, MeshInstance3D] = {}


func _ready() -> void:
	# Run after the body's own script has moved it, and after the world has assigned render layers.
	process_physics_priority = 1000
	process_priority = 1001
	_body = get_parent()
	var world := LimenWorld.above(self)
	if not world.views:
		await world.ready
	for collider: CollisionShape3D in _body.find_children("*", "CollisionShape3D", false, false):
		var box := collider.transform * collider.shape.get_debug_mesh().get_aabb()
		_radius = maxf(_radius, box.position.abs().max(box.end.abs()).length())
	for mesh: MeshInstance3D in _body.find_children("*", "MeshInstance3D", true, false):
		_clones[mesh] = mesh.duplicate(0)
		add_child(_clones[mesh])
	place(space if space else world.space_at(_body.global_position), _body.global_transform)


func _physics_process(_delta: float) -> void:
	var centre := _body.global_position
	var side := space.first_gate(_last, centre)
	if not side and _exit_side and _exit_side.entered_after(_last, centre) < INF:
		side = _exit_side
	if side and side.opens_for(size):
		_cross_portal(side)
	elif side:
		_body.global_position = side.in_front(centre)
		_set_velocity(_velocity().slide(side.plane.normal))
	_last = _body.global_position
	if _exit_side and absf(_exit_side.plane.distance_to(_last)) > _radius * size:
		_exit_side = null
	_update_plugs()
	_apply_gravity()


func _process(_delta: float) -> void:
	var crossing: LimenGate = null
	for side: LimenGate in _open_sides:
		if side.exit and side.plane.distance_to(_last) < _radius * size:
			crossing = side
	for mesh: MeshInstance3D in _clones:
		mesh.layers = maxi(space.layer, 0)
		_clones[mesh].visible = crossing != null and mesh.is_visible_in_tree()
		if crossing:
			_clones[mesh].transform = crossing.warp * mesh.global_transform
			_clones[mesh].layers = maxi(crossing.exit.space.layer, 0)


## Teleports the body, and resets it to size 1 and that space's gravity. Do not set its transform in any other way.
func place(home: LimenSpace, pose: Transform3D) -> void:
	space = home
	_body.global_transform = pose
	_last = pose.origin
	_exit_side = null
	_carries_gravity = false
	_resize(1.0 / size)
	_update_plugs()
	_apply_gravity()


func _cross_portal(side: LimenGate) -> void:
	var rotation := side.warp.basis.orthonormalized()
	var pose := (side.warp * _body.global_transform).orthonormalized()
	pose.origin = side.exit.in_front(pose.origin)
	_carried_gravity = rotation * gravity / size
	_carries_gravity = side.extras.flag("carry_gravity")
	var velocity := side.warp.basis * _velocity()
	_body.global_transform = pose
	_set_velocity(velocity)
	var rigid := _body as RigidBody3D
	if rigid:
		rigid.angular_velocity = rotation * rigid.angular_velocity
	_resize(side.warp_scale)
	_body.reset_physics_interpolation()
	space = side.exit.space
	_exit_side = side.exit
	crossings += 1
	crossed.emit(side)


func _resize(factor: float) -> void:
	if factor == 1.0:
		return
	size *= factor
	for child: Node3D in _body.find_children("*", "Node3D", false, false):
		var collider := child as CollisionShape3D
		if collider:
			collider.shape = _resized(collider.shape, factor)
			collider.position *= factor
		else:
			child.transform = child.transform.scaled(Vector3.ONE * factor)
	var rigid := _body as RigidBody3D
	if rigid:
		rigid.mass *= factor ** 3.0


## Returns a copy with scaled dimensions, because Jolt sweeps a scaled shape wrongly.
func _resized(shape: Shape3D, factor: float) -> Shape3D:
	var copy: Shape3D = shape.duplicate()
	for property: StringName in [&"radius", &"height", &"size"]:
		if property in shape:
			copy.set(property, shape.get(property) * factor)
	var hull := copy as ConvexPolygonShape3D
	if hull:
		hull.points = Transform3D.IDENTITY.scaled(Vector3.ONE * factor) * hull.points
	return copy


## Disables collisions with the plugs (pieces of wall behind an opening) of each portal that the body is in front of.
func _update_plugs() -> void:
	var sides: Array[LimenGate] = []
	for side: LimenGate in space.gates:
		if side == _exit_side or (side.plane.distance_to(_last) >= 0.0 and side.opens_for(size) and side.covers(_last)):
			sides.append(side)
	if sides == _open_sides:
		return
	for side: LimenGate in _open_sides:
		for plug: PhysicsBody3D in side.plugs:
			_body.remove_collision_exception_with(plug)
	for side: LimenGate in sides:
		for plug: PhysicsBody3D in side.plugs:
			_body.add_collision_exception_with(plug)
	_open_sides = sides


func _apply_gravity() -> void:
	var rigid := _body as RigidBody3D
	if not rigid:
		return
	var velocity := rigid.linear_velocity
	var acceleration := gravity
	if velocity.length() > FASTEST_FALL * size and velocity.dot(acceleration) > 0.0:
		acceleration = acceleration.slide(velocity.normalized())
	# Setting either property wakes the body.
	if rigid.gravity_scale != 0.0 or rigid.constant_force != acceleration * rigid.mass:
		rigid.gravity_scale = 0.0
		rigid.constant_force = acceleration * rigid.mass


func _velocity() -> Vector3:
	return _body.get(&"linear_velocity" if _body is RigidBody3D else &"velocity")


func _set_velocity(velocity: Vector3) -> void:
	_body.set(&"linear_velocity" if _body is RigidBody3D else &"velocity", velocity)
