class_name LimenSurfaces
extends RefCounted
## Draws standard materials with shaders that clip at a view's exit plane, which they cannot do themselves.
##
## The nodes keep their own materials, and changes to those show. The replacement is made in the rendering server.

const SOURCE: ShaderInclude = preload("surface.gdshaderinc")
## The properties of a material that its replacement depends on.
const WATCHED: Array[StringName] = [
	&"albedo_color", &"albedo_texture", &"roughness", &"roughness_texture", &"metallic", &"emission_enabled", &"emission",
	&"emission_energy_multiplier", &"emission_texture", &"normal_enabled", &"normal_texture", &"ao_texture", &"transparency",
	&"alpha_scissor_threshold", &"blend_mode", &"cull_mode", &"shading_mode", &"uv1_scale", &"uv1_offset",
]


class Replacement:
	var source: WeakRef
	var material := ShaderMaterial.new()
	## The values of WATCHED that it was made for.
	var values: Array = []
	var has_lightmap := false


var _mipmapped: Dictionary[Texture2D, Texture2D] = {}
var _views: Texture2D
var _images: LimenImages
var _flat: bool
var _is_fitting_level := false
var _shaders: Dictionary[String, Shader] = {}
## By the source's instance id, the lightmap's page, and the mesh's bounds if its vertices move.
var _replacements: Dictionary[Array, Replacement] = {}
## For each of your meshes, by its instance id: the mesh and the materials that it was fitted with.
var _fitted: Dictionary[int, Array] = {}


func _init(views: Texture2D, images: LimenImages, flat: bool) -> void:
	_views = views
	_images = images
	_flat = flat


## A colour as a Vector3, so that Godot passes it to a shader without colour space conversion.
static func rgb_of(color: Color) -> Vector3:
	return Vector3(color.r, color.g, color.b)


static func set_parameters(material: ShaderMaterial, parameters: Dictionary[StringName, Variant]) -> void:
	for key: StringName in parameters:
		material.set_shader_parameter(key, parameters[key])


## A node and everything under it that is a mesh.
static func meshes_of(root: Node) -> Array[MeshInstance3D]:
	var meshes: Array[MeshInstance3D] = []
	meshes.assign(root.find_children("*", "MeshInstance3D", true, false))
	if root is MeshInstance3D:
		meshes.append(root)
	return meshes


## Fits a node and every mesh under it, and keeps up with changes to their materials. Shader materials are left as they are.
func fit(root: Node) -> void:
	for mesh: MeshInstance3D in LimenSurfaces.meshes_of(root):
		if not mesh.has_meta(&"limen_fitted"):
			watch(mesh)


## Fits one mesh, even if it is the level's own.
func watch(mesh: MeshInstance3D) -> void:
	_fitted[mesh.get_instance_id()] = _replace(mesh)


## The same for the level's own meshes, which are too many to watch. Changes to their materials' properties still show.
func fit_level(level: Node) -> void:
	_is_fitting_level = true
	for mesh: MeshInstance3D in LimenSurfaces.meshes_of(level):
		if mesh.owner == level.owner:
			mesh.set_meta(&"limen_fitted", true)
			_replace(mesh)
	_is_fitting_level = false


## Call it once in each frame.
func update() -> void:
	for id: int in _fitted.keys():
		var mesh: MeshInstance3D = instance_from_id(id)
		if not mesh:
			_fitted.erase(id)
		elif _state_of(mesh) != _fitted[id]:
			_fitted[id] = _replace(mesh)
	for key: Array in _replacements.keys():
		var source: BaseMaterial3D = _replacements[key].source.get_ref()
		if not source:
			_replacements.erase(key)
		elif WATCHED.map(source.get) != _replacements[key].values:
			_refresh(_replacements[key], source)


## What a surface of a mesh is drawn with. Null if it has no material.
func material_of(mesh: MeshInstance3D, surface: int) -> Material:
	var source := mesh.get_active_material(surface) as BaseMaterial3D
	return replacement_for(source, mesh) if source else mesh.get_active_material(surface)


func replacement_for(source: BaseMaterial3D, user: VisualInstance3D) -> ShaderMaterial:
	var extras := LimenExtras.of(user)
	var page := int(extras.number("lightmap")) if extras.has("lightmap") else -1
	var bounds := user.get_aabb() if LimenExtras.of(source).has("motion") else AABB()
	var key := [source.get_instance_id(), page, bounds]
	if not _replacements.has(key):
		var replacement := Replacement.new()
		replacement.source = weakref(source)
		replacement.has_lightmap = page >= 0
		_refresh(replacement, source)
		if page >= 0:
			LimenSurfaces.set_parameters(replacement.material, {&"lightmap": _images.lightmap(page), &"lightmap_intensity": extras.number("lightmap_intensity")})
		if bounds != AABB():
			_set_motion(replacement.material, LimenExtras.of(source).section("motion"), bounds)
		_replacements[key] = replacement
	return _replacements[key].material


## A copy of the node's mesh that has those materials itself, for a [MultiMesh].
func mesh_with_materials(mesh: MeshInstance3D) -> Mesh:
	var copy := ArrayMesh.new()
	for surface: int in mesh.mesh.get_surface_count():
		copy.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, mesh.mesh.surface_get_arrays(surface))
		copy.surface_set_material(surface, material_of(mesh, surface))
	return copy


## Whether nothing can be seen through the meshes at and under a node.
func is_opaque(root: Node) -> bool:
	for mesh: MeshInstance3D in LimenSurfaces.meshes_of(root):
		for surface: int in mesh.get_surface_override_material_count():
			var source := mesh.get_active_material(surface) as BaseMaterial3D
			if source and source.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
				return false
	return true


## Ids, since a reference would keep the resources alive.
func _state_of(mesh: MeshInstance3D) -> Array[int]:
	var state: Array[int] = [mesh.mesh.get_instance_id() if mesh.mesh else 0]
	for surface: int in mesh.get_surface_override_material_count():
		var material := mesh.get_active_material(surface)
		state.append(material.get_instance_id() if material else 0)
	return state


func _replace(mesh: MeshInstance3D) -> Array[int]:
	var used: Array[Material] = []
	for surface: int in mesh.get_surface_override_material_count():
		used.append(material_of(mesh, surface))
		if used[-1] and mesh.material_override:
			RenderingServer.instance_geometry_set_material_override(mesh.get_instance(), used[-1].get_rid())
		elif used[-1]:
			RenderingServer.instance_set_surface_override_material(mesh.get_instance(), surface, used[-1].get_rid())
	# The server holds no reference, and the mesh may outlive this object.
	mesh.set_meta(&"limen_materials", used)
	return _state_of(mesh)


func _set_motion(material: ShaderMaterial, motion: LimenExtras, bounds: AABB) -> void:
	LimenSurfaces.set_parameters(material, {
		&"motion_amount": motion.vector("amount"),
		&"motion_field": Vector4(1.0 / motion.number("size"), motion.number("speed"), bounds.position.y, maxf(bounds.size.y, 1e-6)),
		&"motion_is_waves": motion.text("kind") == "waves",
		&"motion_weight": ["none", "height", "uv", "color"].find(motion.text("weight")),
	})


func _refresh(replacement: Replacement, source: BaseMaterial3D) -> void:
	replacement.values = WATCHED.map(source.get)
	replacement.material.shader = _shader_for(source, replacement.has_lightmap)
	var tint := source.albedo_color.srgb_to_linear()
	var emission := Vector3.ZERO
	if source.emission_enabled:
		# The importer leaves the emission colour black if there is an emission texture.
		var color := Color.WHITE if source.emission_texture and source.emission == Color.BLACK else source.emission
		emission = rgb_of(color.srgb_to_linear()) * source.emission_energy_multiplier
	LimenSurfaces.set_parameters(replacement.material, {
		&"views": _views,
		&"tint": Vector4(tint.r, tint.g, tint.b, tint.a),
		&"glow": emission,
		&"finish": Vector3(source.roughness, source.metallic, source.alpha_scissor_threshold),
		&"uv_transform": Vector4(source.uv1_scale.x, source.uv1_scale.y, source.uv1_offset.x, source.uv1_offset.y),
		&"is_bumpy": source.normal_enabled,
		&"color_map": _with_mipmaps(source.albedo_texture),
		&"finish_map": _with_mipmaps(source.roughness_texture),
		&"glow_map": _with_mipmaps(source.emission_texture),
		&"normal_map": _with_mipmaps(source.normal_texture),
		&"occlusion_map": _with_mipmaps(source.ao_texture),
		&"occlusion_on_uv2": source.ao_on_uv2 or LimenExtras.of(source).flag("occlusion_on_uv2"),
	})


func _shader_for(source: BaseMaterial3D, has_lightmap: bool) -> Shader:
	var modes: PackedStringArray = ["fog_disabled", "ambient_light_disabled"]
	var is_nearest := source.texture_filter % 2 == 0
	var defines: PackedStringArray = [
		"FILTER " + ("filter_nearest_mipmap" if is_nearest else "filter_linear_mipmap_anisotropic"),
		"REPEAT " + ("repeat_enable" if source.texture_repeat else "repeat_disable"),
	]
	if has_lightmap:
		defines.append("LIGHTMAP")
	if LimenExtras.of(source).has("motion"):
		defines.append("MOTION")
	if source.billboard_mode != BaseMaterial3D.BILLBOARD_DISABLED:
		defines.append("BILLBOARD")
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


## Godot imports a GLB's embedded textures without mipmaps. Your own textures are used as they are, since they may change.
func _with_mipmaps(texture: Texture2D) -> Texture2D:
	if texture and _is_fitting_level and not _mipmapped.has(texture):
		var image := texture.get_image()
		var is_new := image and not image.has_mipmaps() and not image.is_compressed() and image.generate_mipmaps() == OK
		_mipmapped[texture] = ImageTexture.create_from_image(image) if is_new else texture
	return _mipmapped.get(texture, texture) if texture else null
