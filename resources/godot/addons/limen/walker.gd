class_name LimenWalker
extends CharacterBody3D
## A character controller that moves as Limen's player does. Its origin is its centre. It reads no input itself.

const SECONDS_TO_REVERSE := 0.09
const AIR_SPEED_SHARE := 0.35
const SECONDS_TO_AIR_SPEED := 0.15
const PUSH_NEWTONS := 600.0
const FALL_BEFORE_RESTART := 30.0
## Fractions of the step height to try. The smaller ones get over a sill under a low lintel.
const LIFTS: Array[float] = [1.0, 0.4, 0.12]
const FOOTHOLD_PROBES := 6

## Right and forward, each from -1 to 1.
var walking := Vector2.ZERO
var runs := false
var wants_jump := false
## In radians; positive is left and up.
var yaw := 0.0
var pitch := 0.0
## The eye's vertical offset, which smooths steps, at size 1.
var eye_lag := 0.0
var traveller := LimenTraveller.new()
var world: LimenWorld
var measures: LimenExtras


func _ready() -> void:
	world = LimenWorld.above(self)
	if not world.views:
		await world.ready
	measures = world.extras.section("player")
	floor_max_angle = deg_to_rad(50.0)
	floor_constant_speed = false
	wall_min_slide_angle = 0.0
	platform_floor_layers = 0
	_add_shapes()
	add_child(traveller)
	restart()


func _physics_process(delta: float) -> void:
	var gravity := traveller.gravity
	var was_up := up_direction
	up_direction = -gravity.normalized() if gravity.length() > 1e-6 else global_basis.y
	var grounded := is_on_floor() and was_up.dot(up_direction) > 0.99
	floor_snap_length = measures.number("step_height") * traveller.size if grounded else 0.0
	safe_margin = 0.001 * traveller.size
	_align_with_gravity(delta)
	_apply_input(delta, grounded)
	if grounded and wants_jump:
		velocity += up_direction * sqrt(2.0 * gravity.length() * measures.number("jump_height") * traveller.size)
	elif not grounded:
		var limit := maxf(LimenTraveller.FASTEST_FALL * traveller.size, velocity.length())
		velocity = (velocity + gravity * delta).limit_length(limit)
	_move(delta, grounded and not wants_jump)
	wants_jump = false
	var bounds := traveller.space.bounds
	var outside := global_position - global_position.clamp(bounds.position, bounds.end)
	if -outside.dot(up_direction) > FALL_BEFORE_RESTART * traveller.size and velocity.dot(up_direction) < 0.0:
		restart()


## Returns to the spawn.
func restart() -> void:
	var space := world.spaces[LimenExtras.of(world.spawn).text("space")]
	var view := world.spawn.global_basis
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
	traveller.place(space, Transform3D(frame, world.spawn.global_position + frame.y * measures.number("height") / 2.0))


func feet() -> Vector3:
	return global_position - global_basis.y * (measures.number("height") * traveller.size / 2.0)


## A capsule with a flat cylinder as its base, so that it can stand on the edge of a step.
func _add_shapes() -> void:
	var height := measures.number("height")
	var capsule := CapsuleShape3D.new()
	capsule.radius = minf(measures.number("radius"), height / 2.0)
	capsule.height = height
	var base := CylinderShape3D.new()
	base.radius = capsule.radius * 0.95
	base.height = capsule.radius
	for shape: Shape3D in [capsule, base]:
		var collider := CollisionShape3D.new()
		collider.shape = shape
		collider.position.y = (base.height - height) / 2.0 if shape == base else 0.0
		add_child(collider)


func _align_with_gravity(delta: float) -> void:
	var up := global_basis.y
	var angle := up.angle_to(up_direction)
	if angle < 1e-4:
		return
	# Upside down, a roll keeps the view on what lies ahead.
	var axis := up.cross(up_direction) if angle < 3.13 else global_basis * Vector3.BACK.rotated(Vector3.UP, yaw)
	var step := minf(angle, clampf(angle * 10.0, 0.3, 7.0) * delta)
	global_basis = global_basis.rotated(axis.normalized(), step).orthonormalized()


func _apply_input(delta: float, grounded: bool) -> void:
	var heading := global_basis * Vector3(walking.x, 0.0, -walking.y).limit_length().rotated(Vector3.UP, yaw)
	var wish := heading.slide(up_direction).normalized() * heading.length()
	var horizontal := velocity.slide(up_direction)
	var speed := measures.number("walk_speed") * traveller.size
	var air_speed := AIR_SPEED_SHARE * speed
	if grounded:
		speed = maxf(speed, measures.number("run_speed") * traveller.size if runs else 0.0)
		velocity = horizontal.move_toward(wish * speed, 2.0 * speed / SECONDS_TO_REVERSE * delta)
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
