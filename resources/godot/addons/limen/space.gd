class_name LimenSpace
extends RefCounted
## A part of the level that is seen from another only through portals.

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
## The render layer of all that is under its node; 0 while no view shows it.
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
	for shown: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		boxes.append(shown.global_transform * shown.get_aabb())
	for spawn: Node3D in LimenExtras.children_of_kind(root, "spawn"):
		boxes.append(AABB(spawn.global_position, Vector3.ZERO))
	bounds = boxes[0] if boxes else AABB(root.global_position, Vector3.ZERO)
	for box: AABB in boxes:
		bounds = bounds.merge(box)
	_find_plugs()
	_make_sun()
	_make_environment(flat)


static func put_on_layer(root: Node, mask: int) -> void:
	for shown: VisualInstance3D in root.find_children("*", "VisualInstance3D", true, false):
		shown.layers = mask


## The gate that a move goes in at first, or null.
func first_gate(from: Vector3, to: Vector3) -> LimenGate:
	var first: LimenGate = null
	var soonest := INF
	for gate: LimenGate in gates:
		var share := gate.entered_after(from, to) if gate.exists else INF
		if share < soonest:
			first = gate
			soonest = share
	return first


func _find_plugs() -> void:
	for object: Node3D in LimenExtras.children_of_kind(node, "object"):
		for solid: Node3D in LimenExtras.children_of_kind(object, "solid"):
			var plugs := LimenExtras.of(solid)
			for gate: LimenGate in gates:
				if gate.extras.text("id") in plugs.list("back_plugs" if gate.is_back else "plugs"):
					gate.plugs.append(solid)
	for gate: LimenGate in gates:
		if gate.exists and (gate.extras.text("link").is_empty() or not gate.extras.flag("passable", true)):
			gate.plugs.append(_add_panel(gate))


## It is solid from one side alone.
func _add_panel(gate: LimenGate) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = gate.mesh.create_trimesh_shape()
	var panel := StaticBody3D.new()
	panel.add_child(collider)
	node.add_child(panel)
	panel.global_transform = gate.pose
	return panel


func _make_sun() -> void:
	for imported: Node3D in LimenExtras.children_of_kind(node, "sun"):
		imported.hide()
	var facts := extras.section("sun")
	var toward := facts.vector("direction")
	sun.basis = Basis.looking_at(-toward, Vector3.RIGHT if absf(toward.y) > 0.99 else Vector3.UP)
	sun.light_color = facts.color("color")
	sun.light_energy = facts.number("intensity")
	sun.visible = sun.light_energy > 0.0
	sun.shadow_enabled = facts.flag("shadows")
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
	# For materials of your own. Limen's surfaces work theirs out.
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = ambient.color("color")
	environment.ambient_light_energy = ambient.number("intensity")
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED


## For each metre. At its distance, a fog hides 95%.
func fog_density() -> float:
	return log(20.0) / extras.section("fog").number("distance") if extras.data.has("fog") else 0.0
