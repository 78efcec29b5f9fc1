class_name LimenWalker
extends CharacterBody3D
## A character controller that moves as Limen's player does. Its origin is its centre. It reads no input itself.
##
## It starts at the spawn if it is the player or has not been moved, and otherwise with its feet where it was put.

signal respawned

const SECONDS_TO_REVERSE := 0.09
const AIR_SPEED_SHARE := 0.35
const SECONDS_TO_AIR_SPEED := 0.15
const PUSH_NEWTONS := 600.0
const FALL_BEFORE_RESTART := 30.0
const DRIFT_BEFORE_RESTART := 100.0
const SECONDS_TO_CROUCH := 0.15
## Out of a floor portal, it rises its own height in this time.
const SECONDS_TO_CLIMB_OUT := 0.9
## Fractions of the step height to try. The smaller ones get over a sill under a low lintel.
const LIFTS: Array[float] = [1.0, 0.4, 0.12]
const FOOTHOLD_PROBES := 6

## Right and forward, each from -1 to 1.
var walking := Vector2.ZERO
var runs := false
var crouches := false
var wants_jump := false
## In radians; positive is left and up.
var yaw := 0.0
var pitch := 0.0
## The eye's vertical offset, which smooths steps, at size 1.
var eye_lag := 0.0
## Its height now, at size 1.
var height: float
var traveller := LimenTraveller.new()
## Presses, carries and throws.
var hands: LimenHands
var world: LimenWorld
var measures: LimenExtras

## The mover that it stands on, and that one's velocity under its feet. [member velocity] is relative to that.
var _ground: LimenEntry
var _ground_velocity := Vector3.ZERO
## The floor portal that it is being helped out of.
var _climbed_side: LimenGate
var _colliders: Array[CollisionShape3D] = []


func _init() -> void:
	traveller.name = "Traveller"


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(traveller) and not traveller.get_parent():
		traveller.free()


func _ready() -> void:
	world = LimenWorld.required_by(self)
	if not world:
		return
	if not world.is_built:
		await world.ready
	measures = world.extras.section("player")
	floor_max_angle = deg_to_rad(50.0)
	floor_constant_speed = false
	wall_min_slide_angle = 0.0
	platform_floor_layers = 0
	height = measures.number("height")
	_add_shapes()
	traveller.keeps_gravity = measures.flag("wall_walk")
	add_child(traveller)
	traveller.crossed.connect(_on_crossed)
	world.movers.advanced.connect(_ride)
	hands = LimenHands.new(self)
	if traveller.is_player or global_transform == Transform3D.IDENTITY:
		restart()
	else:
		stand_at(LimenViewpoint.new(traveller.space, global_transform))


func _physics_process(delta: float) -> void:
	var gravity := traveller.gravity
	var was_up := up_direction
	up_direction = -gravity.normalized() if gravity.length() > 1e-6 else global_basis.y
	var grounded := is_on_floor() and was_up.dot(up_direction) > 0.99
	floor_snap_length = measures.number("step_height") * traveller.size if grounded else 0.0
	safe_margin = 0.001 * traveller.size
	# Upside down, a roll keeps the view on what lies ahead.
	traveller.align(delta, global_basis * Vector3.BACK.rotated(Vector3.UP, yaw))
	_update_crouch(delta)
	_update_base(grounded)
	_follow_ground(grounded)
	_apply_input(delta, grounded)
	if grounded and wants_jump:
		var speed := sqrt(2.0 * gravity.length() * measures.number("jump_height") * traveller.size)
		velocity += up_direction * (speed - gravity.length() * delta / 2.0) + _leave_ground()
	elif not grounded:
		var limit := maxf(LimenTraveller.FASTEST_FALL * traveller.size, velocity.length())
		velocity = (velocity + gravity * delta).limit_length(limit)
	var is_lifted := _climb_out()
	_move(delta, grounded and not wants_jump and not is_lifted)
	wants_jump = false
	hands.steer_held(delta)
	if _has_left_level():
		respawn()


## Returns to the spawn.
func restart() -> void:
	stand_at(LimenViewpoint.new(world.spaces[LimenExtras.of(world.spawn).text("space")], world.spawn.global_transform))


## Returns to the latest checkpoint.
func respawn() -> void:
	stand_at(world.checkpoint)
	respawned.emit()


## Teleports it. The pose is that of its feet and its view.
func stand_at(place: LimenViewpoint) -> void:
	var space := place.space
	var view := place.pose.basis
	var angles := view.get_euler()
	var frame := view * Basis.from_euler(Vector3(angles.x, angles.y, 0.0)).transposed()
	# Pitch tilts the view only, unless tilting the capsule stands it more upright under this space's gravity.
	if (view.y - frame.y).dot(space.gravity) < -1e-4:
		frame = view
		angles = Vector3.ZERO
	pitch = angles.x
	yaw = angles.y
	velocity = Vector3.ZERO
	eye_lag = 0.0
	hands.drop()
	_leave_ground()
	_stop_climbing()
	traveller.place(space, Transform3D(frame, place.pose.origin + frame.y * height * place.size / 2.0), place.size)
	up_direction = frame.y
	floor_snap_length = 0.02 * place.size
	apply_floor_snap()


func feet() -> Vector3:
	return global_position - global_basis.y * (height * traveller.size / 2.0)


## The pose of its feet, facing the way that it looks.
func footing() -> Transform3D:
	return Transform3D(global_basis * Basis(Vector3.UP, yaw), feet())


## The pose of its eye, in the space of its centre.
func eye_pose() -> Transform3D:
	var above_centre := height * (measures.number("eye_height") / measures.number("height") - 0.5) + eye_lag
	return global_transform * Transform3D(Basis.from_euler(Vector3(pitch, yaw, 0.0)), Vector3.UP * above_centre * traveller.size)


## The eye may be beyond a portal that its centre has not crossed.
func eye() -> LimenViewpoint:
	var viewpoint := LimenViewpoint.new(traveller.space, eye_pose(), traveller.size)
	viewpoint.follow_from(global_position)
	return viewpoint


## With the velocity of what it stands on.
func total_velocity() -> Vector3:
	return velocity + _ground_velocity


## A capsule with a flat cylinder as its base, so that it can stand on the edge of a step.
func _add_shapes() -> void:
	for index: int in 2:
		_colliders.append(CollisionShape3D.new())
		add_child(_colliders[-1])
	_fit_shapes()


func _fit_shapes() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = minf(measures.number("radius"), height / 2.0) * traveller.size
	capsule.height = height * traveller.size
	var base := CylinderShape3D.new()
	base.radius = capsule.radius * 0.95
	base.height = capsule.radius
	_colliders[0].shape = capsule
	_colliders[1].shape = base
	_colliders[1].position.y = (base.height - capsule.height) / 2.0


## Over a drop it does without its flat base, and so rolls off the edge as a capsule does.
func _update_base(grounded: bool) -> void:
	var query := PhysicsRayQueryParameters3D.create(global_position, feet() - up_direction * floor_snap_length * 1.05, collision_mask)
	query.exclude = traveller.passed_plugs + ([get_rid()] as Array[RID])
	var is_unused := not grounded or not get_world_3d().direct_space_state.intersect_ray(query)
	if _colliders[1].disabled != is_unused:
		_colliders[1].disabled = is_unused


## It stands up only where there is room.
func _update_crouch(delta: float) -> void:
	var full := measures.number("height")
	var least := clampf(measures.number("crouch_height"), 2.0 * measures.number("radius"), full)
	var growth := move_toward(height, least if crouches else full, (full - least) * delta / SECONDS_TO_CROUCH) - height
	var rise := global_basis.y * growth * traveller.size
	if growth == 0.0 or (growth > 0.0 and test_move(global_transform, rise, null, safe_margin)):
		return
	height += growth
	global_position += rise / 2.0
	_fit_shapes()
	traveller.measure()


## Keeps its velocity in the world when it steps on or off a mover, and weighs on a body that it stands on.
func _follow_ground(grounded: bool) -> void:
	var ground: LimenEntry = null
	var below := KinematicCollision3D.new()
	if grounded and test_move(global_transform, -up_direction * 0.02 * traveller.size, below, safe_margin, true):
		ground = LimenEntry.of(below.get_collider())
		var body := below.get_collider() as RigidBody3D
		if body and not (ground and ground.traveller and ground.traveller.is_held):
			var weight := traveller.gravity * minf(measures.number("mass") * traveller.size ** 3.0, 10.0 * body.mass)
			body.apply_force(weight, below.get_position() - body.global_position)
	if ground != _ground:
		velocity += _leave_ground()
		_ground = ground
		_ground_velocity = _velocity_of_ground()
		velocity -= _ground_velocity


func _velocity_of_ground() -> Vector3:
	var body := _ground.node as RigidBody3D if _ground else null
	if body:
		return (body.linear_velocity + body.angular_velocity.cross(feet() - body.global_position)).slide(up_direction)
	return (_ground.motion * feet() - feet()) * Engine.physics_ticks_per_second if _ground else Vector3.ZERO


## Returns the velocity that the ground had.
func _leave_ground() -> Vector3:
	var had := _ground_velocity
	_ground = null
	_ground_velocity = Vector3.ZERO
	return had


func _ride() -> void:
	_ground_velocity = _velocity_of_ground()
	if not _ground or not can_process():
		return
	global_position += _ground_velocity / Engine.physics_ticks_per_second
	var ahead := global_basis.z.slide(up_direction)
	var turn := ahead.signed_angle_to((_ground.motion.basis * ahead).slide(up_direction), up_direction)
	if absf(turn) > 1e-6:
		global_basis = global_basis.rotated(up_direction, turn).orthonormalized()
		velocity = velocity.rotated(up_direction, turn)


func _on_crossed(side: LimenGate) -> void:
	velocity += side.warp.basis * _leave_ground()
	hands.follow_holder(side)
	_stop_climbing()
	var up := -traveller.gravity.normalized()
	var from_wall := absf(side.plane.normal.dot(up_direction)) < cos(floor_max_angle)
	var top_speed := 1.1 * maxf(measures.number("run_speed"), measures.number("walk_speed")) * traveller.size
	var is_slow := velocity.dot(side.exit.plane.normal) <= top_speed
	if measures.flag("climb_out") and from_wall and is_slow and side.exit.plane.normal.dot(up) >= cos(floor_max_angle):
		_climbed_side = side.exit
	# If this is no longer up, what it stood on is no longer the ground.
	up_direction = (side.warp.basis * up_direction).normalized()


## Lifts it clear of a floor portal that it has walked into from a wall, and then lets it stand there. Returns whether it rises.
func _climb_out() -> bool:
	if not _climbed_side:
		return false
	var is_clear := _climbed_side.height_of(global_position) > traveller.extent_along(-_climbed_side.plane.normal)
	if not _climbed_side.covers(global_position) or (crouches and traveller.solid_side):
		_stop_climbing()
	elif is_clear:
		traveller.solid_side = _climbed_side
	elif not traveller.solid_side:
		var normal := _climbed_side.plane.normal
		velocity += normal * maxf(0.0, height * traveller.size / SECONDS_TO_CLIMB_OUT - velocity.dot(normal))
		return true
	return false


func _stop_climbing() -> void:
	_climbed_side = null
	traveller.solid_side = null


## Whether it is past everything in its space, and cannot come back. Nothing leaves along an axis that wraps.
func _has_left_level() -> bool:
	var space := traveller.space
	var bounded := Vector3.ONE - space.lattice.size.sign()
	var outside := (global_position - global_position.clamp(space.bounds.position, space.bounds.end)) * bounded
	var down := (traveller.gravity * bounded).normalized()
	if not down:
		return outside.length() > DRIFT_BEFORE_RESTART * traveller.size
	return outside.dot(down) > FALL_BEFORE_RESTART * traveller.size and velocity.dot(down) > 0.0 and not space.gravity_volume_at(global_position)


func _apply_input(delta: float, grounded: bool) -> void:
	var heading := global_basis * Vector3(walking.x, 0.0, -walking.y).limit_length().rotated(Vector3.UP, yaw)
	var wish := heading.slide(up_direction).normalized() * heading.length()
	var horizontal := velocity.slide(up_direction)
	var speed := measures.number("walk_speed") * traveller.size
	var air_speed := AIR_SPEED_SHARE * speed
	if grounded:
		speed = maxf(speed, measures.number("run_speed") * traveller.size if runs else 0.0)
		var wanted := measures.number("crouch_speed") * traveller.size if crouches or height < measures.number("height") else speed
		velocity = horizontal.move_toward(wish * wanted, 2.0 * speed / SECONDS_TO_REVERSE * delta)
	elif walking and horizontal.length() <= air_speed * 1.001:
		velocity += horizontal.move_toward(wish * air_speed, air_speed / SECONDS_TO_AIR_SPEED * delta) - horizontal


func _move(delta: float, grounded: bool) -> void:
	var wanted := velocity
	var start := global_position
	var ahead := KinematicCollision3D.new()
	var is_blocked := grounded and test_move(global_transform, wanted * delta, ahead, safe_margin)
	if not (is_blocked and not _is_walkable(ahead) and _step_up(wanted * delta)):
		move_and_slide()
		_push_bodies(wanted, delta)
	var rise := (global_position - start).dot(up_direction) / traveller.size if grounded else 0.0
	var headroom := maxf(0.0, measures.number("height") - measures.number("eye_height")) / 2.0
	eye_lag = clampf((eye_lag - rise) * exp(-16.0 * delta), -measures.number("step_height"), headroom)


## Sweeps up, forward and down. Returns whether that ended on a step.
func _step_up(step: Vector3) -> bool:
	var start := global_transform
	var probe := step.normalized() * maxf(step.length(), measures.number("radius") * traveller.size * 0.2)
	for fraction: float in LIFTS:
		move_and_collide(up_direction * (floor_snap_length * fraction + 2.0 * safe_margin), false, safe_margin)
		var raised := global_transform
		var ground := KinematicCollision3D.new()
		var drop := start.origin - raised.origin
		# The side of a pipe or a bevel is too steep to stand on, so search further ahead for a walkable top.
		for count: int in range(1, FOOTHOLD_PROBES + 1):
			var offset := probe * float(count)
			if test_move(raised, offset, null, safe_margin) or not test_move(raised.translated(offset), drop, ground, safe_margin):
				break
			if _is_walkable(ground):
				global_position += (step if count == 1 else offset) + ground.get_travel()
				return true
		global_transform = start
	return false


func _is_walkable(hit: KinematicCollision3D) -> bool:
	return hit.get_normal().dot(up_direction) >= cos(floor_max_angle)


func _push_bodies(wanted: Vector3, delta: float) -> void:
	for index: int in get_slide_collision_count():
		var hit := get_slide_collision(index)
		var body := hit.get_collider() as RigidBody3D
		var away := -hit.get_normal().slide(up_direction).normalized()
		if not body or _is_walkable(hit):
			continue
		var limit := PUSH_NEWTONS * traveller.size ** 4.0 * delta
		body.apply_central_impulse(away * clampf((wanted - body.linear_velocity).dot(away) * body.mass, 0.0, limit))
		# Keep up with a body that moves away.
		velocity += away * maxf(0.0, minf(body.linear_velocity.dot(away), wanted.dot(away)) - velocity.dot(away))
