class_name LimenHands
extends RefCounted
## What a [LimenWalker] does with the Use key: it presses buttons, carries and throws bodies, and steps onto walls.

## In player heights.
const USE_RANGE := 1.4
const HOLD_DISTANCE := 0.8
const HOLD_BELOW_EYE := 0.3
const MAX_HOLD_PITCH := PI / 3.0
## In metres, radians and seconds.
const MAX_YAW_RATE := 3.0 * PI
const MAX_ORBIT_SPEED := 9.0
const MAX_DROP_SPEED := 1.5
const MAX_ACCELERATION := 160.0
const ERROR_DECAY_RATE := 14.0
const SECONDS_TO_LOSE_HOLD := 0.5

## Null if it holds nothing.
var held: LimenTraveller

var _walker: LimenWalker
## From the walker's space to the held body's.
var _warp: Transform3D
var _yaw := 0.0
var _grab_rotation: Basis
var _target: Vector3
var _seconds_lost := 0.0


func _init(walker: LimenWalker) -> void:
	_walker = walker


## Presses the button, drops or picks up the body, or steps onto the wall that it aims at.
func use() -> void:
	var button := _aimed_button(USE_RANGE)
	if button:
		_walker.world.press(button.id)
	elif held:
		drop()
	elif _aimed_body():
		_pick_up()
	elif _aimed_wall():
		_walker.traveller.carry_gravity(-_aimed_wall() * _walker.traveller.gravity.length() / _walker.traveller.size)


## What use() would do, or why it would not. Empty if it aims at nothing of the kind.
func prompt() -> String:
	var button := _aimed_button(USE_RANGE)
	var body := _aimed_body()
	if button:
		return "E: " + button.extras.data.get("label", "Press")
	if held:
		return "E: Drop"
	if body:
		return "Too heavy" if _is_too_heavy(body) else "E: " + LimenExtras.of(body.body).data.get("label", "Pick up")
	if _aimed_button(4.0 * USE_RANGE):
		return "Out of reach"
	return "E: Walk on this" if _aimed_wall() else ""


func drop() -> void:
	if _is_holding():
		var own := _warp.basis * _walker.total_velocity()
		_release(own + (_body().linear_velocity - own).limit_length(MAX_DROP_SPEED * _scale()))


func throw() -> void:
	if _is_holding():
		var speed := _walker.measures.number("throw_speed") * _walker.traveller.size
		_release(_warp.basis * (_walker.total_velocity() - _walker.eye_pose().basis.z * speed))


## Call it when the walker has crossed a portal.
func follow_holder(side: LimenGate) -> void:
	_warp *= side.warp.affine_inverse()


## Call it once in each physics tick.
func steer_held(delta: float) -> void:
	if not _is_holding():
		return
	var body := _body()
	var arm := (_hold_point() - _walker.global_position).slide(_walker.global_basis.y).length() / _walker.traveller.size
	_yaw = rotate_toward(_yaw, _walker.yaw, minf(MAX_YAW_RATE, MAX_ORBIT_SPEED / arm) * delta)
	# Either of them may have gone round a space that wraps.
	var lattice := held.space.lattice
	var target := _warp * _hold_point()
	target -= lattice.offset_of(target - body.global_position)
	_target -= lattice.offset_of(_target - body.global_position)
	var error := _target - body.global_position
	var is_lost := error.length() > _walker.measures.number("height") * _scale()
	_seconds_lost = _seconds_lost + delta if is_lost else 0.0
	if _seconds_lost > SECONDS_TO_LOSE_HOLD:
		drop()
		return
	var wanted := (target - _target) / delta + error * ERROR_DECAY_RATE
	_target = target
	var change := (wanted - body.linear_velocity).limit_length(MAX_ACCELERATION * _scale() * delta)
	body.linear_velocity += change - held.gravity * body.gravity_scale * delta
	var turn := (_heading() * _grab_rotation * body.global_basis.transposed()).get_rotation_quaternion()
	body.angular_velocity = (Vector3(turn.x, turn.y, turn.z) * signf(turn.w) * 2.0 * ERROR_DECAY_RATE).limit_length(ERROR_DECAY_RATE)
	body.sleeping = false


## A ray from the eye that is this many player heights long. Its warp starts in the space of the walker's centre.
func aim(heights: float, ignores: Callable, ignored_portals: Array[LimenPortal] = []) -> LimenRay:
	var eye := _walker.eye()
	var ray := LimenRay.new()
	ray.exclude = [_walker.get_rid()]
	ray.collision_mask |= LimenRay.AIM_LAYER
	ray.ignores = ignores
	ray.ignored_portals = ignored_portals
	ray.cast(eye.space, eye.pose.origin, eye.pose * (Vector3.FORWARD * heights * _walker.measures.number("height") * eye.size))
	ray.warp *= eye.pose.scaled_local(Vector3.ONE * eye.size / _walker.traveller.size) * _walker.eye_pose().affine_inverse()
	return ray


## Buttons and the gun are aimed through bodies and invisible objects.
static func is_no_obstacle(collider: Node) -> bool:
	var entry := LimenEntry.of(collider)
	return collider is RigidBody3D or (entry != null and not entry.extras.flag("visible", true))


func _aimed_button(heights: float) -> LimenEntry:
	var entry := aim(heights, is_no_obstacle).entry if _walker.world.rules.buttons else null
	return entry if entry and entry.kind == "object" and entry.id in _walker.world.rules.buttons else null


func _aimed_body() -> LimenTraveller:
	var body := aim(USE_RANGE, Callable()).collider as RigidBody3D
	for traveller: LimenTraveller in _walker.world.travellers:
		if traveller.body == body and not LimenExtras.of(body).has("hinge"):
			return traveller
	return null


## The normal of a surface that it may step onto, in its own space. Zero if there is none.
func _aimed_wall() -> Vector3:
	var traveller := _walker.traveller
	if not _walker.measures.flag("wall_walk") or not traveller.gravity or traveller.space.gravity_volume_at(_walker.global_position):
		return Vector3.ZERO
	var ray := aim(USE_RANGE, is_no_obstacle)
	var normal := (ray.normal * ray.warp.basis).normalized()
	return normal if ray.collider is StaticBody3D and normal.dot(_walker.up_direction) < cos(_walker.floor_max_angle) else Vector3.ZERO


func _is_too_heavy(traveller: LimenTraveller) -> bool:
	var body: RigidBody3D = traveller.body
	var scale := aim(USE_RANGE, Callable()).warp.basis.x.length() * _walker.traveller.size
	return body.mass / scale ** 3.0 > _walker.measures.number("carry_mass") * 1.0001


func _pick_up() -> void:
	if _is_too_heavy(_aimed_body()):
		return
	held = _aimed_body()
	held.is_held = true
	held.crossed.connect(_follow_held)
	_warp = aim(USE_RANGE, Callable()).warp
	_yaw = _walker.yaw
	_grab_rotation = _heading().transposed() * held.body.global_basis
	_target = _warp * _hold_point()
	_seconds_lost = 0.0


func _follow_held(side: LimenGate) -> void:
	var warp := side.warp_at(_target)
	_warp = warp * _warp
	_target = warp * _target


## A rule may have taken the body away.
func _is_holding() -> bool:
	if not is_instance_valid(held):
		held = null
	elif not held.is_held or not held.can_process():
		_release(_body().linear_velocity)
	return held != null


func _release(velocity: Vector3) -> void:
	_body().linear_velocity = velocity
	held.is_held = false
	held.crossed.disconnect(_follow_held)
	held = null


func _body() -> RigidBody3D:
	return held.body


## The walker's size, as it appears in the held body's space.
func _scale() -> float:
	return _warp.basis.x.length() * _walker.traveller.size


func _heading() -> Basis:
	return _warp.basis.orthonormalized() * _walker.global_basis * Basis(Vector3.UP, _yaw)


## In the walker's space.
func _hold_point() -> Vector3:
	var full_height := _walker.measures.number("height")
	var radius := held.box.size.x / 2.0 if LimenExtras.of(held.body).text("shape") == "sphere" else held.radius()
	var least := radius / _scale() + 1.5 * _walker.measures.number("radius")
	var distance := maxf(HOLD_DISTANCE * full_height, least)
	var pitch := clampf(_walker.pitch, -MAX_HOLD_PITCH, MAX_HOLD_PITCH)
	var offset := Vector3(0.0, distance * sin(pitch) - HOLD_BELOW_EYE * full_height, -maxf(distance * cos(pitch), least))
	return _walker.eye_pose().origin + _walker.global_basis * offset.rotated(Vector3.UP, _yaw) * _walker.traveller.size
