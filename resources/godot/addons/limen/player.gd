class_name LimenPlayer
extends LimenWalker
## A [LimenWalker] with a first-person camera and keyboard and mouse input.
##
## W A S D walk, Space jumps, Shift runs and R restarts. Esc releases the mouse, and a click captures it.

const RADIANS_PER_PIXEL := 0.002
const RADIANS_PER_SECOND := 2.1

## If false, your own script sets [member walking] and the other inputs.
@export var takes_input := true

var camera := Camera3D.new()


func _ready() -> void:
	camera.fov = 70.0
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	world = LimenWorld.above(self)
	world.add_child.call_deferred(camera)
	if takes_input:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	await super()


func _unhandled_input(event: InputEvent) -> void:
	if not takes_input:
		return
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(-motion.screen_relative * RADIANS_PER_PIXEL)
	if event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	var key := event as InputEventKey
	if not key or not key.pressed or key.echo:
		return
	match key.physical_keycode:
		KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		KEY_SPACE:
			wants_jump = true
		KEY_R:
			restart()


func _process(delta: float) -> void:
	if takes_input:
		walking = Vector2(_axis(KEY_D, KEY_A), _axis(KEY_W, KEY_S))
		runs = Input.is_physical_key_pressed(KEY_SHIFT)
		_look(Vector2(_axis(KEY_LEFT, KEY_RIGHT), _axis(KEY_UP, KEY_DOWN)) * RADIANS_PER_SECOND * delta)
	if camera.is_inside_tree():
		_place_camera()


## The eye may be beyond a portal that the body's centre has not crossed.
func _place_camera() -> void:
	var size := traveller.size
	var space := traveller.space
	var since_tick := Engine.get_physics_interpolation_fraction() / Engine.physics_ticks_per_second
	var height := (measures.number("eye_height") - measures.number("height") / 2.0 + eye_lag) * size
	var eye := global_transform * Transform3D(Basis.from_euler(Vector3(pitch, yaw, 0.0)), Vector3.UP * height)
	eye.origin += velocity * since_tick
	var side := space.first_gate(global_position, eye.origin)
	if side and side.opens_for(size):
		eye = (side.warp * eye).orthonormalized()
		eye.origin = side.exit.in_front(eye.origin)
		space = side.exit.space
		size *= side.warp_scale
	# Nudge the eye off portal planes, where half the image would belong to neither side.
	for near: LimenGate in space.gates:
		if near.exists and near.plane.distance_to(eye.origin) >= 0.0 and near.covers(eye.origin):
			eye.origin = near.in_front(eye.origin, 0.002 * size)
	camera.global_transform = eye
	camera.near = 0.04 * size
	camera.far = camera.near + space.bounds.get_center().distance_to(eye.origin) + space.bounds.size.length()
	world.camera_space = space


func _look(angles: Vector2) -> void:
	yaw += angles.x
	pitch = clampf(pitch + angles.y, -PI / 2.0, PI / 2.0)


func _axis(positive: Key, negative: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
