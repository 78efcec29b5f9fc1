class_name LimenTraveller
extends Node
## Moves its parent, a [CharacterBody3D] or a [RigidBody3D] under a [LimenWorld], through portals.
##
## The body's origin must be its centre. Physics bodies cannot be scaled, so its children are. A rigid body falls with
## the gravity of its place, times its `gravity_scale`. A character gets that gravity from its `get_gravity()`.

signal crossed(gate: LimenGate)

## Terminal velocity in metres per second, at size 1. Gravity adds no speed beyond it.
const FASTEST_FALL := 60.0
## A longer move in one tick, in metres at size 1, counts as a teleport.
const MAX_STEP := 10.0
## In radians and seconds, for turning upright.
const ALIGN_ACCELERATION := 60.0
const ALIGN_GAIN := 10.0

## Whether rules count it as the player. Any other traveller counts as a body.
@export var is_player := false
## Whether it turns a character upright under its gravity, and sets its `up_direction`.
@export var keeps_upright := true

## Defaults to the nearest space, unless it is set before the node is ready.
var space: LimenSpace
var body: PhysicsBody3D
var size := 1.0
var crossings := 0
var gravity: Vector3:
	get:
		var volume := space.gravity_volume_at(body.global_position)
		if volume:
			return volume.node.global_basis.orthonormalized() * volume.extras.vector("gravity") * size
		return (_carried_gravity if _carries_gravity else space.gravity) * size
## How far it moved in the latest physics tick, and the portal side that it entered then, if any.
var step := Vector3.ZERO
var crossed_side: LimenGate
## The portal side that it came out of, while it may still be partly behind it.
var exit_side: LimenGate
## A portal side whose plugs stay solid for it.
var solid_side: LimenGate
## Whether the gravity that it carries lasts through every portal, as for a player who walks on walls.
var keeps_gravity := false
## Whether it goes round a space that wraps.
var wraps := true
var is_held := false
var rolling_resistance := 0.0
## Around its shapes, in the body's frame.
var box := AABB()
## The bodies that it passes through now.
var passed_plugs: Array[RID] = []

var _world: LimenWorld
var _last: Vector3
var _carried_gravity: Vector3
var _carries_gravity := false
var _open_sides: Array[LimenGate] = []
var _align_speed := 0.0
## Its own share of a rigid body's `constant_force`.
var _force := Vector3.ZERO
## A point at a character's centre, from which the physics server takes that character's gravity.
var _gravity_area: Area3D


func _ready() -> void:
	# Run after the body's own script has moved it.
	process_physics_priority = 1000
	body = get_parent() as PhysicsBody3D
	_world = LimenWorld.required_by(self)
	if not _world or not body:
		if _world:
			push_error("%s must be a child of a CharacterBody3D or a RigidBody3D." % get_path())
			process_mode = Node.PROCESS_MODE_DISABLED
		return
	if not _world.is_built:
		await _world.ready
	measure()
	add_child(LimenClones.new(self))
	if body is CharacterBody3D and body is not LimenWalker:
		_add_gravity_area()
	_join_world(space)
	tree_entered.connect(_enter_again, CONNECT_DEFERRED)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		crossed_side = null


func _exit_tree() -> void:
	set_physics_process(false)
	if is_instance_valid(_world):
		close_plugs()
		_world.travellers.erase(self)
		if _world.player == self:
			_world.player = null


func _physics_process(delta: float) -> void:
	var centre := body.global_position
	if centre.distance_to(_last) > MAX_STEP * size:
		place(_world.space_at(centre), body.global_transform, size)
	step = centre - _last
	crossed_side = null
	var side := _entered_side(centre)
	if side and side.opens_for(size):
		_cross_portal(side)
	elif side:
		body.global_position = side.in_front(centre)
		_set_velocity(_velocity().slide(side.plane.normal))
	var offset := space.lattice.offset_at(body.global_position)
	if offset and wraps:
		body.global_position -= offset
		body.reset_physics_interpolation()
	_last = body.global_position
	if exit_side and absf(exit_side.height_of(_last)) > radius():
		exit_side = null
	_update_plugs()
	_apply_gravity(delta)


## Teleports the body, and resets it to that space's gravity. Unlike setting its position, this enters no portal on the way.
func place(home: LimenSpace, pose: Transform3D, new_size := 1.0) -> void:
	space = home
	body.global_transform = pose
	body.reset_physics_interpolation()
	_last = pose.origin
	exit_side = null
	_carries_gravity = false
	_resize(new_size / size)
	_update_plugs()
	_apply_gravity(0.0)


## Puts it at the world's checkpoint, at rest.
func respawn() -> void:
	var checkpoint := _world.checkpoint
	var feet_to_centre := -box.position.y * checkpoint.size / size
	place(checkpoint.space, checkpoint.pose.translated_local(Vector3.UP * feet_to_centre), checkpoint.size)
	_set_velocity(Vector3.ZERO)


## The pose of the bottom of its shapes.
func footing() -> Transform3D:
	return body.global_transform.translated_local(Vector3.UP * box.position.y)


## Call it after you have changed the body's shapes.
func measure() -> void:
	box = AABB()
	for collider: CollisionShape3D in body.find_children("*", "CollisionShape3D", false, false):
		box = box.merge(collider.transform * LimenShapes.bounds_of(collider.shape))


## Gives it a gravity of its own, at size 1, in place of its space's.
func carry_gravity(acceleration: Vector3) -> void:
	_carried_gravity = acceleration
	_carries_gravity = acceleration.distance_to(space.gravity) > 1e-3


func radius() -> float:
	return box.position.abs().max(box.end.abs()).length()


## How far its shapes reach from its centre along a direction, at most.
func extent_along(direction: Vector3) -> float:
	return box.get_support(direction * body.global_basis).dot(direction * body.global_basis)


## Whether it may touch something in a box of the world.
func is_near(other: AABB) -> bool:
	var centre := body.global_position - space.lattice.offset_of(body.global_position - other.get_center())
	return body.can_process() and other.grow(radius()).has_point(centre)


## Whether it is part way through a portal.
func is_in(portal: LimenPortal) -> bool:
	for side: LimenGate in _open_sides:
		if side.portal == portal and body.can_process() and side.height_of(_last) < extent_along(-side.plane.normal):
			return true
	return false


## The portal side that it is part way through, or null.
func straddled_side() -> LimenGate:
	for side: LimenGate in _open_sides:
		if side.exit and side.height_of(_last) < radius():
			return side
	return null


## What it touches now, or would after a move.
func contacts(motion: Vector3) -> PhysicsTestMotionResult3D:
	var parameters := PhysicsTestMotionParameters3D.new()
	parameters.from = body.global_transform
	parameters.motion = motion
	parameters.max_collisions = 8
	parameters.recovery_as_collision = true
	var result := PhysicsTestMotionResult3D.new()
	PhysicsServer3D.body_test_motion(body.get_rid(), parameters, result)
	return result


## How deep it reaches into the shape of a query.
func depth_in(query: PhysicsShapeQueryParameters3D) -> float:
	var state := body.get_world_3d().direct_space_state
	var others: Array[RID] = []
	query.exclude = others
	for hit: Dictionary in state.intersect_shape(query, 256):
		if hit.collider != body:
			others.append(hit.rid)
	query.exclude = others
	var points := state.collide_shape(query)
	var depth := 0.0
	for first: int in range(0, points.size(), 2):
		depth = maxf(depth, points[first].distance_to(points[first + 1]))
	return depth


## Turns a character toward upright, by one tick's angle. `axis` is the one to roll about when it is upside down.
func align(delta: float, axis: Vector3) -> void:
	var up := body.global_basis.y
	var wanted := -gravity.normalized() if gravity.length() > 1e-6 else up
	var angle := up.angle_to(wanted)
	_align_speed = minf(_align_speed + ALIGN_ACCELERATION * delta, clampf(angle * ALIGN_GAIN, 0.3, 7.0))
	if angle < 1e-4:
		_align_speed = 0.0
		return
	var about := up.cross(wanted) if angle < 3.13 else axis
	body.global_basis = body.global_basis.rotated(about.normalized(), minf(angle, _align_speed * delta)).orthonormalized()


## Makes it forget the plugs that it passes through. Call it before they are replaced.
func close_plugs() -> void:
	for plug: RID in passed_plugs:
		PhysicsServer3D.body_remove_collision_exception(body.get_rid(), plug)
	passed_plugs.clear()
	_open_sides = []


## The body may have been taken to another level.
func _enter_again() -> void:
	var before: Variant = _world
	_world = LimenWorld.required_by(self) if is_inside_tree() else null
	if _world and self not in _world.travellers:
		_join_world(space if is_instance_valid(before) and before == _world else null)


func _join_world(home: LimenSpace) -> void:
	place(home if home else _world.space_at(body.global_position), body.global_transform, size)
	set_physics_process(true)
	_world.travellers.append(self)
	if is_player:
		_world.player = self


## A portal that moves may have swept over it.
func _entered_side(centre: Vector3) -> LimenGate:
	var first: LimenGate = null
	var min_fraction := INF
	for side: LimenGate in space.gates:
		if (side.exists or side == exit_side) and not body.is_ancestor_of(side.portal):
			var offset := side.offset_near(_last)
			var fraction := side.entered_after(side.motion * (_last - offset) + offset, centre)
			if fraction < min_fraction:
				first = side
				min_fraction = fraction
	return first


func _cross_portal(side: LimenGate) -> void:
	var centre := body.global_position - side.offset_near(body.global_position)
	var warp := side.warp_at(body.global_position)
	var rotation := warp.basis.orthonormalized()
	var pose := (warp * body.global_transform).orthonormalized()
	pose.origin = side.exit.in_front(pose.origin)
	var carries := side.extras.flag("carry_gravity")
	_carried_gravity = rotation * (gravity / size if carries else _carried_gravity)
	_carries_gravity = carries or (keeps_gravity and _carries_gravity)
	# It keeps its velocity relative to the opening.
	var entrance_velocity := (side.motion * centre - centre) * Engine.physics_ticks_per_second
	var exit_velocity := (side.exit.motion * pose.origin - pose.origin) * Engine.physics_ticks_per_second
	var velocity := warp.basis * (_velocity() - entrance_velocity) + exit_velocity
	body.global_transform = pose
	_set_velocity(velocity)
	var rigid := body as RigidBody3D
	if rigid:
		rigid.angular_velocity = rotation * rigid.angular_velocity
		rigid.sleeping = false
	_resize(side.warp_scale)
	body.reset_physics_interpolation()
	space = side.exit.space
	exit_side = side.exit
	crossed_side = side
	step = Vector3.ZERO
	crossings += 1
	crossed.emit(side)
	_world.crossed.emit(self, side)


func _resize(factor: float) -> void:
	if factor == 1.0:
		return
	size *= factor
	for child: Node3D in body.find_children("*", "Node3D", false, false):
		var collider := child as CollisionShape3D
		if collider:
			collider.shape = LimenShapes.resized(collider.shape, factor)
			collider.position *= factor
		elif not child.top_level:
			child.transform = child.transform.scaled(Vector3.ONE * factor)
	box = AABB(box.position * factor, box.size * factor)
	var rigid := body as RigidBody3D
	if rigid:
		rigid.mass *= factor ** 3.0


## Disables collisions with the plugs (pieces of wall behind an opening) of each portal that the body is in front of.
func _update_plugs() -> void:
	var sides: Array[LimenGate] = []
	for side: LimenGate in space.gates:
		if side == solid_side:
			continue
		if side == exit_side or (side.opens_for(size) and side.height_of(_last) >= 0.0 and side.covers(_last)):
			sides.append(side)
	if sides == _open_sides:
		return
	close_plugs()
	for side: LimenGate in sides:
		for plug: PhysicsBody3D in side.plugs:
			if plug != body:
				passed_plugs.append(plug.get_rid())
				body.add_collision_exception_with(plug)
	_open_sides = sides


func _add_gravity_area() -> void:
	var point := SphereShape3D.new()
	point.radius = 0.01
	var collider := CollisionShape3D.new()
	collider.shape = point
	_gravity_area = Area3D.new()
	_gravity_area.add_child(collider)
	_gravity_area.collision_layer = 0
	_gravity_area.collision_mask = body.collision_layer
	_gravity_area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	add_child(_gravity_area)


func _apply_gravity(delta: float) -> void:
	var acceleration := gravity
	var character := body as CharacterBody3D
	if _gravity_area:
		_gravity_area.global_position = body.global_position
		_gravity_area.gravity = acceleration.length()
		_gravity_area.gravity_direction = acceleration.normalized()
		if keeps_upright and acceleration:
			character.up_direction = -acceleration.normalized()
			align(delta, body.global_basis.z)
	var rigid := body as RigidBody3D
	if not rigid:
		return
	var velocity := rigid.linear_velocity
	if velocity.length() > FASTEST_FALL * size and velocity.dot(acceleration) > 0.0:
		acceleration = acceleration.slide(velocity.normalized())
	# Godot applies the project's gravity, so the force is what differs from that. Setting it wakes the body.
	var usual: Vector3 = ProjectSettings.get_setting("physics/3d/default_gravity_vector")
	usual *= ProjectSettings.get_setting("physics/3d/default_gravity")
	var force := (acceleration - usual) * rigid.gravity_scale * rigid.mass
	if force != _force:
		rigid.constant_force += force - _force
		_force = force
	if rolling_resistance > 0.0 and not rigid.sleeping and contacts(acceleration.normalized() * 0.01 * size).get_collision_count() > 0:
		var slowing := 2.5 * rolling_resistance * acceleration.length() / extent_along(rigid.global_basis.x)
		rigid.angular_velocity = rigid.angular_velocity.move_toward(Vector3.ZERO, slowing * delta)


func _velocity() -> Vector3:
	return body.get(&"linear_velocity" if body is RigidBody3D else &"velocity")


func _set_velocity(velocity: Vector3) -> void:
	body.set(&"linear_velocity" if body is RigidBody3D else &"velocity", velocity)
