class_name LimenSpace
extends RefCounted
## A part of the level that is visible from other spaces only through portals.

const SKY_SHADER: Shader = preload("sky.gdshader")

var id: String
var node: Node3D
var extras: LimenExtras
var gravity: Vector3
var up := Vector3.UP
var bounds: AABB
var gates: Array[LimenGate] = []
var environment := Environment.new()
var sun := DirectionalLight3D.new()
## The render layer mask of everything under its node; 0 while no view shows it.
var layer := -1:
	set(value):
		if layer != value:
			layer = value
			LimenSpace.put_on_layer(node, value)


func _init(root: Node3D, flat: bool) -> void:
	node = root
	extras = LimenExtras.of(root)
	id = extras.text("id")
	gravity = extras.vector("gravity")
	if not gravity.is_zero_approx():
		up = -gravity.normalized()
	var boxes: Array[AABB] = []
	for portal: Node3D in LimenExtras.children_of_kind(root, "portal"):
		gates.append_array([LimenGate.new(portal, self, false), LimenGate.new(portal, self, true)])
		boxes.append(AABB(portal.global_position, Vector3.ZERO).grow(gates[-1].radius))
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		boxes.append(mesh.global_transform * mesh.get_aabb())
	for spawn: Node3D in LimenExtras.children_of_kind(root, "spawn"):
		boxes.append(AABB(spawn.global_position, Vector3.ZERO))
	bounds = boxes[0] if boxes else AABB(root.global_position, Vector3.ZERO)
	for box: AABB in boxes:
		bounds = bounds.merge(box)
	_find_plugs()
	_make_sun()
	_make_environment(flat)


static func put_on_layer(root: Node, mask: int) -> void:
	for instance: VisualInstance3D in root.find_children("*", "VisualInstance3D", true, false):
		instance.layers = mask


## The first portal side that a move enters, or null.
func first_gate(from: Vector3, to: Vector3) -> LimenGate:
	var first: LimenGate = null
	var min_fraction := INF
	for side: LimenGate in gates:
		var fraction := side.entered_after(from, to) if side.exists else INF
		if fraction < min_fraction:
			first = side
			min_fraction = fraction
	return first


func _find_plugs() -> void:
	for object: Node3D in LimenExtras.children_of_kind(node, "object"):
		for solid: Node3D in LimenExtras.children_of_kind(object, "solid"):
			var plugs := LimenExtras.of(solid)
			for side: LimenGate in gates:
				if side.extras.text("id") in plugs.list("back_plugs" if side.is_back else "plugs"):
					side.plugs.append(solid)
	for side: LimenGate in gates:
		if side.exists and (side.extras.text("link").is_empty() or not side.extras.flag("passable", true)):
			side.plugs.append(_add_panel(side))


## Adds a one-sided collider that fills the opening.
func _add_panel(side: LimenGate) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = side.mesh.create_trimesh_shape()
	var panel := StaticBody3D.new()
	panel.add_child(collider)
	node.add_child(panel)
	panel.global_transform = side.pose
	return panel


func _make_sun() -> void:
	for imported: Node3D in LimenExtras.children_of_kind(node, "sun"):
		imported.hide()
	var metadata := extras.section("sun")
	var to_sun := metadata.vector("direction")
	sun.basis = Basis.looking_at(-to_sun, Vector3.RIGHT if absf(to_sun.y) > 0.99 else Vector3.UP)
	sun.light_color = metadata.color("color")
	sun.light_energy = metadata.number("intensity")
	sun.visible = sun.light_energy > 0.0
	sun.shadow_enabled = metadata.flag("shadows")
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	sun.directional_shadow_max_distance = 50.0
	sun.directional_shadow_split_1 = 0.25
	sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	node.add_child(sun)


func _make_environment(flat: bool) -> void:
	var ambient := extras.section("ambient")
	var fog := extras.section("fog")
	var height := fog.number("height")
	var sky := ShaderMaterial.new()
	sky.shader = SKY_SHADER
	var parameters: Dictionary[StringName, Variant] = {
		&"is_flat": flat,
		&"sky_color": LimenSurfaces.rgb_of(extras.color("sky")),
		&"up": up,
		&"sun": sun.basis.z,
		&"sun_color": LimenSurfaces.rgb_of(sun.light_color) * pow(sun.light_energy, 1.0 / 2.2),
		&"fog_color": LimenSurfaces.rgb_of(fog.color("color")),
		&"fog_column": fog_density() * (height * exp(minf(fog.number("base") / height, 30.0)) if height > 0.0 else 1e9),
	}
	for key: StringName in parameters:
		sky.set_shader_parameter(key, parameters[key])
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	# For your own materials. Limen's surface shader computes its own ambient light.
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = ambient.color("color")
	environment.ambient_light_energy = ambient.number("intensity")
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED


## Per metre. At its `distance`, the fog is 95% opaque.
func fog_density() -> float:
	return log(20.0) / extras.section("fog").number("distance") if extras.data.has("fog") else 0.0
