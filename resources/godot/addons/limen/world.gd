class_name LimenWorld
extends Node3D
## Makes a level from Limen work: put its GLB under this node, at the origin and unturned.
##
## The portals show through the viewport's current camera, whose cull mask and environment this node sets.
## A [LimenTraveller] takes its body through them. The level's own rigid bodies are each given one.

const SCENERY_FRICTION := 0.6

## Paints every surface in exactly its colour, as `limen render --view=flat` does. It is read once, at the start.
@export var flat := false

var extras: LimenExtras
## By their ids in Limen.
var spaces: Dictionary[String, LimenSpace] = {}
var spawn: Node3D
var views: LimenViews
## Call its fit() on meshes that you add, or they may show on the wrong side of an exit.
var surfaces: LimenSurfaces
## The one that the camera is in. While it is null, the nearest is taken.
var camera_space: LimenSpace


static func above(node: Node) -> LimenWorld:
	while node and node is not LimenWorld:
		node = node.get_parent()
	return node


func _ready() -> void:
	# After whatever moves the camera.
	process_priority = 1000
	var level := _find_level(self)
	if not level:
		push_error("%s has no level from Limen under it." % get_path())
		set_process(false)
		return
	extras = LimenExtras.of(level)
	for node: Node3D in LimenExtras.children_of_kind(level, "space"):
		var space := LimenSpace.new(node, flat)
		spaces[space.id] = space
		for start: Node3D in LimenExtras.children_of_kind(node, "spawn"):
			spawn = start
	_link_gates()
	views = LimenViews.new(spaces.values(), extras.section("recursion"), flat)
	add_child(views)
	surfaces = LimenSurfaces.new(views.table, flat)
	surfaces.fit(self)
	for space: LimenSpace in spaces.values():
		_set_up_lamps(space)
		_set_up_bodies(space)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera:
		views.draw(camera, camera_space if camera_space else space_at(camera.global_position))


## Spaces stand a hundred metres apart in the world.
func space_at(point: Vector3) -> LimenSpace:
	var nearest: LimenSpace = null
	var least := INF
	for space: LimenSpace in spaces.values():
		var distance := point.distance_to(point.clamp(space.bounds.position, space.bounds.end))
		if distance < least:
			nearest = space
			least = distance
	return nearest


func _find_level(node: Node) -> Node:
	if LimenExtras.of(node).text("kind") == "level":
		return node
	for child: Node in node.get_children():
		var level := _find_level(child)
		if level:
			return level
	return null


func _link_gates() -> void:
	var by_side: Dictionary[Array, LimenGate] = {}
	for space: LimenSpace in spaces.values():
		for gate: LimenGate in space.gates:
			by_side[[gate.extras.text("id"), gate.is_back]] = gate
	for gate: LimenGate in by_side.values():
		if gate.extras.text("link"):
			gate.link(by_side[[gate.extras.text("link"), gate.is_back]])


## Godot's importer takes glTF's units as they are, and lets light fall off too slowly.
func _set_up_lamps(space: LimenSpace) -> void:
	for lamp: Light3D in LimenExtras.children_of_kind(space.node, "light"):
		var facts := LimenExtras.of(lamp)
		lamp.light_color = facts.color("color")
		lamp.light_energy = facts.number("intensity")
		lamp.set_param(Light3D.PARAM_RANGE, facts.number("range"))
		lamp.set_param(Light3D.PARAM_ATTENUATION, 2.0)


func _set_up_bodies(space: LimenSpace) -> void:
	for object: Node3D in LimenExtras.children_of_kind(space.node, "object"):
		var body := object as RigidBody3D
		if not body:
			continue
		var facts := LimenExtras.of(body).section("body")
		body.linear_velocity = facts.vector("velocity")
		body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		body.continuous_cd = true
		body.physics_material_override = PhysicsMaterial.new()
		# Godot takes the lesser of two frictions, and Limen their product.
		body.physics_material_override.friction = facts.number("friction") * SCENERY_FRICTION
		body.physics_material_override.bounce = facts.number("bounce")
		# Out from under its space, whose render layer it will not always share.
		body.reparent(self)
		var traveller := LimenTraveller.new()
		traveller.space = space
		body.add_child(traveller)
