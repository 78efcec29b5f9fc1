class_name LimenPlayer
extends LimenWalker
## A [LimenWalker] with a first-person camera and keyboard and mouse input.
##
## W A S D walk, Space jumps, Shift runs, C or Ctrl crouches, E uses and R restarts. A click throws, or fires the
## portal gun, whose other end is the right button. Esc releases the mouse, and a click captures it.

const RADIANS_PER_PIXEL := 0.002
const RADIANS_PER_SECOND := 2.1

## If false, your own script sets [member walking] and the other inputs.
@export var takes_input := true
## Whether it shows the crosshair, the level's messages and its ending.
@export var shows_hud := true

var camera: Camera3D
## The body that it sees in mirrors and through portals.
var figure: MeshInstance3D

var _hud: LimenHud


func _init() -> void:
	super()
	traveller.is_player = true


func _ready() -> void:
	await super()
	if not world:
		return
	camera = Camera3D.new()
	camera.fov = 70.0
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	camera.top_level = true
	add_child(camera)
	_add_figure()
	if takes_input:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	if shows_hud:
		_hud = LimenHud.new(self)
		add_child(_hud)


## Returns why the shot was refused, or an empty text.
func fire(end: LimenGun.End) -> String:
	var viewpoint := eye()
	var up := viewpoint.pose.basis * (global_basis.y * eye_pose().basis)
	return world.gun.fire(end, viewpoint, up, [get_rid()]) if world.gun else "This level has no portal gun"


func _unhandled_input(event: InputEvent) -> void:
	if not takes_input:
		return
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(-motion.screen_relative * RADIANS_PER_PIXEL)
	var click := event as InputEventMouseButton
	if click and click.pressed:
		if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
			_on_click(click.button_index)
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	var key := event as InputEventKey
	if not key or not key.pressed or key.echo:
		return
	match key.physical_keycode:
		KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		KEY_SPACE:
			wants_jump = true
		KEY_E:
			hands.use()
		KEY_R:
			restart()
		KEY_ENTER when world.is_finished:
			get_tree().reload_current_scene()


func _process(delta: float) -> void:
	if takes_input:
		walking = Vector2(_axis(KEY_D, KEY_A), _axis(KEY_W, KEY_S))
		runs = Input.is_physical_key_pressed(KEY_SHIFT)
		crouches = Input.is_physical_key_pressed(KEY_C) or Input.is_physical_key_pressed(KEY_CTRL)
		_look(Vector2(_axis(KEY_LEFT, KEY_RIGHT), _axis(KEY_UP, KEY_DOWN)) * RADIANS_PER_SECOND * delta)
	var since_tick := Engine.get_physics_interpolation_fraction() / Engine.physics_ticks_per_second
	var viewpoint := LimenViewpoint.new(traveller.space, eye_pose().translated(total_velocity() * since_tick), traveller.size)
	viewpoint.follow_from(global_position)
	viewpoint.place_camera(camera, world)
	figure.scale = Vector3(1.0, height / measures.number("height"), 1.0) * traveller.size


func _on_click(button: MouseButton) -> void:
	if button == MOUSE_BUTTON_LEFT and hands.held:
		hands.throw()
	elif world.gun and button in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		var refusal := fire(LimenGun.End.BLUE if button == MOUSE_BUTTON_LEFT else LimenGun.End.ORANGE)
		if refusal and _hud:
			_hud.show_message(refusal)
	elif button == MOUSE_BUTTON_LEFT:
		hands.use()


## The camera is inside it, and so does not see it.
func _add_figure() -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = measures.number("radius")
	capsule.height = measures.number("height")
	var material := StandardMaterial3D.new()
	material.albedo_color = Color("#e8e2d4")
	capsule.material = material
	figure = MeshInstance3D.new()
	figure.mesh = capsule
	add_child(figure)
	world.surfaces.fit(figure)


func _look(angles: Vector2) -> void:
	yaw += angles.x
	pitch = clampf(pitch + angles.y, -PI / 2.0, PI / 2.0)


func _axis(positive: Key, negative: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
