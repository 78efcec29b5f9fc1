class_name LimenWorld
extends Node3D
## Runs a level exported from Limen. Put its GLB under this node, at the origin and unrotated.
##
## Portals are rendered for the viewport's current camera, whose cull mask and environment this node sets.
## A [LimenTraveller] moves its body through them. Each of the level's own rigid bodies is given one.

const SCENERY_FRICTION := 0.6

## Draws every surface unlit, in exactly its colour, as `limen render --view=flat` does. Read once, at the start.
@export var flat := false

var extras: LimenExtras
## Keyed by their ids in Limen.
var spaces: Dictionary[String, LimenSpace] = {}
var spawn: Node3D
var views: LimenViews
## Call its fit() on meshes that you add, or they may show on the wrong side of an exit.
var surfaces: LimenSurfaces
## The space that the camera is in. While it is null, the nearest space is used.
var camera_space: LimenSpace


static func above(node: Node) -> LimenWorld:
	while node and node is not LimenWorld:
		node = node.get_parent()
	return node


func _ready() -> void:
	# Run after whatever moves the camera.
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
	_link_sides()
	views = LimenViews.new(spaces.values(), extras.section("recursion"), flat)
	add_child(views)
	surfaces = LimenSurfaces.new(views.table, flat)
	surfaces.fit(self)
	for space: LimenSpace in spaces.values():
		_set_up_lights(space)
		_set_up_bodies(space)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera:
		views.draw(camera, camera_space if camera_space else space_at(camera.global_position))


## The space nearest to a point. Spaces are at least 100 m apart in the world.
func space_at(point: Vector3) -> LimenSpace:
	var nearest: LimenSpace = null
	var min_distance := INF
	for space: LimenSpace in spaces.values():
		var distance := point.distance_to(point.clamp(space.bounds.position, space.bounds.end))
		if distance < min_distance:
			nearest = space
			min_distance = distance
	return nearest


func _find_level(node: Node) -> Node:
	if LimenExtras.of(node).text("kind") == "level":
		return node
	for child: Node in node.get_children():
		var level := _find_level(child)
		if level:
			return level
	return null


func _link_sides() -> void:
	var by_side: Dictionary[Array, LimenGate] = {}
	for space: LimenSpace in spaces.values():
		for side: LimenGate in space.gates:
			by_side[[side.extras.text("id"), side.is_back]] = side
	for side: LimenGate in by_side.values():
		if side.extras.text("link"):
			side.link(by_side[[side.extras.text("link"), side.is_back]])


## Godot's importer does not convert glTF's light units, and its attenuation is too weak.
func _set_up_lights(space: LimenSpace) -> void:
	for light: Light3D in LimenExtras.children_of_kind(space.node, "light"):
		var metadata := LimenExtras.of(light)
		light.light_color = metadata.color("color")
		light.light_energy = metadata.number("intensity")
		light.set_param(Light3D.PARAM_RANGE, metadata.number("range"))
		light.set_param(Light3D.PARAM_ATTENUATION, 2.0)


func _set_up_bodies(space: LimenSpace) -> void:
	for object: Node3D in LimenExtras.children_of_kind(space.node, "object"):
		var body := object as RigidBody3D
		if not body:
			continue
		var metadata := LimenExtras.of(body).section("body")
		body.linear_velocity = metadata.vector("velocity")
		body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		body.continuous_cd = true
		body.physics_material_override = PhysicsMaterial.new()
		# Godot combines two frictions by their minimum, and Limen by their product.
		body.physics_material_override.friction = metadata.number("friction") * SCENERY_FRICTION
		body.physics_material_override.bounce = metadata.number("bounce")
		# Move it out of its space's node, whose render layer it will not always share.
		body.reparent(self)
		var traveller := LimenTraveller.new()
		traveller.space = space
		body.add_child(traveller)
