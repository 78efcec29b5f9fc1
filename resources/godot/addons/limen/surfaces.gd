class_name LimenSurfaces
extends RefCounted
## Replaces materials with shaders that clip at a view's exit plane, which Godot's standard materials cannot do.

const SOURCE: ShaderInclude = preload("surface.gdshaderinc")

var _mipmapped: Dictionary[Texture2D, Texture2D] = {}
var _views: Texture2D
var _flat: bool
var _shaders: Dictionary[String, Shader] = {}
var _materials: Dictionary[BaseMaterial3D, ShaderMaterial] = {}


func _init(views: Texture2D, flat: bool) -> void:
	_views = views
	_flat = flat


## A colour as a Vector3, so that Godot passes it to a shader without colour space conversion.
static func rgb_of(color: Color) -> Vector3:
	return Vector3(color.r, color.g, color.b)


## Replaces the materials of every mesh under a node. Shader materials are left as they are.
func fit(root: Node) -> void:
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		for surface: int in mesh.get_surface_override_material_count():
			var source := mesh.get_active_material(surface) as BaseMaterial3D
			if not source:
				continue
			if not _materials.has(source):
				_materials[source] = _material_for(source)
			mesh.set_surface_override_material(surface, _materials[source])


func _material_for(source: BaseMaterial3D) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = _shader_for(source)
	var tint := source.albedo_color.srgb_to_linear()
	var emission := Vector3.ZERO
	if source.emission_enabled:
		# The importer leaves the emission colour black if there is an emission texture.
		var color := Color.WHITE if source.emission_texture and source.emission == Color.BLACK else source.emission
		emission = rgb_of(color.srgb_to_linear()) * source.emission_energy_multiplier
	var parameters: Dictionary[StringName, Variant] = {
		&"views": _views,
		&"tint": Vector4(tint.r, tint.g, tint.b, tint.a),
		&"glow": emission,
		&"finish": Vector3(source.roughness, source.metallic, source.alpha_scissor_threshold),
		&"is_bumpy": source.normal_enabled,
		&"color_map": _with_mipmaps(source.albedo_texture),
		&"finish_map": _with_mipmaps(source.roughness_texture),
		&"glow_map": _with_mipmaps(source.emission_texture),
		&"normal_map": _with_mipmaps(source.normal_texture),
		&"occlusion_map": _with_mipmaps(source.ao_texture),
		&"occlusion_on_uv2": source.ao_on_uv2 or LimenExtras.of(source).flag("occlusion_on_uv2"),
	}
	for key: StringName in parameters:
		material.set_shader_parameter(key, parameters[key])
	return material


func _shader_for(source: BaseMaterial3D) -> Shader:
	var modes: PackedStringArray = ["fog_disabled", "ambient_light_disabled"]
	var is_nearest := source.texture_filter % 2 == 0
	var defines: PackedStringArray = [
		"FILTER " + ("filter_nearest_mipmap" if is_nearest else "filter_linear_mipmap_anisotropic"),
		"REPEAT " + ("repeat_enable" if source.texture_repeat else "repeat_disable"),
	]
	if source.cull_mode == BaseMaterial3D.CULL_DISABLED:
		modes.append("cull_disabled")
	if _flat or source.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED:
		modes.append("unshaded")
		defines.append("FLAT" if _flat else "UNLIT")
	if source.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		defines.append("CUTOUT")
	elif source.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED and not _flat:
		defines.append("BLENDED")
		if LimenExtras.of(source).text("blend") == "additive" or source.blend_mode == BaseMaterial3D.BLEND_MODE_ADD:
			modes.append("blend_add")
			defines.append("ADDITIVE")
	var parts := [", ".join(modes), "\n#define ".join(defines), SOURCE.resource_path]
	var code := 'shader_type spatial;\nrender_mode %s;\n#define %s\n#include "%s"\n' % parts
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]


## Godot imports a GLB's embedded textures without mipmaps.
func _with_mipmaps(texture: Texture2D) -> Texture2D:
	if texture and not _mipmapped.has(texture):
		var image := texture.get_image()
		var is_new := image and not image.has_mipmaps() and not image.is_compressed() and image.generate_mipmaps() == OK
		_mipmapped[texture] = ImageTexture.create_from_image(image) if is_new else texture
	return _mipmapped[texture] if texture else null
