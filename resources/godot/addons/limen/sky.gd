class_name LimenSky
extends RefCounted
## A space's sun, sky and ambient light, combined with the scene's own [WorldEnvironment] if it has one.

const SHADER: Shader = preload("sky.gdshader")
## What a portal's view takes from the scene's environment. Effects on the whole image apply once, to the main view.
const SCENERY: Array[String] = ["background_", "sky", "ambient_", "reflected_", "fog_"]

var sun := DirectionalLight3D.new()
## Per metre.
var fog_density := 0.0
var wraps_upward: bool

var _own := Environment.new()
## For portal views, and for the main view.
var _combined: Dictionary[bool, Environment] = {}


func _init(space: Node3D, up: Vector3, lattice: LimenLattice, flat: bool) -> void:
	var extras := LimenExtras.of(space)
	wraps_upward = up.abs().dot(lattice.size + lattice.shear.abs()) > 1e-6
	# At its `distance`, the fog is 95% opaque.
	if extras.has("fog"):
		fog_density = log(20.0) / extras.section("fog").number("distance")
	for imported: Node3D in LimenExtras.children_of_kind(space, "sun"):
		imported.hide()
	_make_sun(extras.section("sun"))
	space.add_child(sun)
	_make_environment(extras, up, flat)


## `scene` may be null. Its background replaces the sky unless it is the clear colour, and so does its ambient light.
func environment_with(scene: Environment, is_main_view: bool) -> Environment:
	if not scene:
		return _own
	if not _combined.has(is_main_view):
		_combined[is_main_view] = Environment.new()
	var combined := _combined[is_main_view]
	var has_background := scene.background_mode != Environment.BG_CLEAR_COLOR
	for property: Dictionary in scene.get_property_list():
		var key: String = property.name
		var usage: int = property.usage
		if usage & PROPERTY_USAGE_STORAGE == 0 or key.begins_with("resource_") or key == "script":
			continue
		var is_scenery := SCENERY.any(func(prefix: String) -> bool: return key.begins_with(prefix))
		var is_set := has_background or key.begins_with("fog_") or (key.begins_with("ambient_") and sets_ambient(scene))
		var source := scene if (is_set if is_scenery else is_main_view) else _own
		if combined.get(key) != source.get(key):
			combined.set(key, source.get(key))
	return combined


func sets_ambient(scene: Environment) -> bool:
	return scene != null and scene.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR


func _make_sun(metadata: LimenExtras) -> void:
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


func _make_environment(extras: LimenExtras, up: Vector3, flat: bool) -> void:
	var ambient := extras.section("ambient")
	var fog := extras.section("fog")
	var height := fog.number("height")
	var material := ShaderMaterial.new()
	material.shader = SHADER
	LimenSurfaces.set_parameters(material, {
		&"is_flat": flat,
		&"sky_color": LimenSurfaces.rgb_of(extras.color("sky")),
		&"wraps_upward": wraps_upward,
		&"up": up,
		&"sun": sun.basis.z,
		&"sun_color": LimenSurfaces.rgb_of(sun.light_color) * pow(sun.light_energy, 1.0 / 2.2),
		&"fog_color": LimenSurfaces.rgb_of(fog.color("color")),
		&"fog_column": fog_density * (height * exp(minf(fog.number("base") / height, 30.0)) if height > 0.0 else 1e9),
	})
	_own.background_mode = Environment.BG_SKY
	_own.sky = Sky.new()
	_own.sky.sky_material = material
	_own.sky.radiance_size = Sky.RADIANCE_SIZE_32
	# For your own shaders. Limen's surface shader gets its ambient light from LimenViews.
	_own.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_own.ambient_light_color = ambient.color("color")
	_own.ambient_light_energy = ambient.number("intensity")
	_own.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
