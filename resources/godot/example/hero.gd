class_name ExampleHero
extends CharacterBody3D
## A stock character with a weapon. Its [LimenTraveller] takes it through portals, and keeps it upright.

const SPEED := 4.0
const TURN_RATE := 2.5
const WEAPON_RANGE := 100.0

@onready var _traveller: LimenTraveller = $Traveller
@onready var _world := LimenWorld.above(self)
@onready var _status: Label = $"../Status"


func _ready() -> void:
	_world.message_shown.connect(_status.set_text)


func _physics_process(delta: float) -> void:
	rotate_object_local(Vector3.UP, Input.get_axis(&"ui_right", &"ui_left") * TURN_RATE * delta)
	if is_on_floor():
		velocity = global_basis.z * Input.get_axis(&"ui_up", &"ui_down") * SPEED * _traveller.size
	else:
		velocity += get_gravity() * delta
	move_and_slide()
	if Input.is_action_just_pressed(&"ui_accept"):
		shoot()


func shoot() -> void:
	var hit := _world.cast_ray(global_position, global_position - global_basis.z * WEAPON_RANGE, [get_rid()], _traveller.space)
	var guard := hit.collider as ExampleGuard if hit else null
	if guard:
		guard.take_hit()
