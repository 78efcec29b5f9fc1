class_name ExampleGuard
extends CharacterBody3D
## An enemy that follows a stock [NavigationAgent3D]. The level's entity sets its properties, and a rule wakes it.

enum Mood { CALM, VERY_ANGRY }

@export var speed := 2.0
@export var health := 3
@export var tint := Color.WHITE
@export var mood := Mood.CALM
@export var treasure: Node3D

var is_awake := false

@onready var _agent: NavigationAgent3D = $Agent
@onready var _mesh: MeshInstance3D = $Mesh
@onready var _world := LimenWorld.above(self)


func _ready() -> void:
	_paint(tint)


func _physics_process(delta: float) -> void:
	var fall := Vector3.ZERO if is_on_floor() else velocity.project(up_direction) + get_gravity() * delta
	velocity = fall
	if is_awake and _world.player:
		_agent.target_position = _world.player.body.global_position
		if not _agent.is_navigation_finished():
			velocity += (_agent.get_next_path_position() - global_position).slide(up_direction).normalized() * speed * (1.25 if mood == Mood.VERY_ANGRY else 1.0)
	move_and_slide()


## The signal `wake` of a rule calls this.
func wake() -> void:
	is_awake = true


func take_hit() -> void:
	health -= 1
	_paint(tint.darkened(0.6 / maxi(health, 1)))
	if health == 0:
		_world.set_counter("defeated", _world.counter("defeated") + 1)
		queue_free()


func _paint(color: Color) -> void:
	var material: StandardMaterial3D = _mesh.material_override
	material.albedo_color = color
