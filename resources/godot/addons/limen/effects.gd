class_name LimenEffects
extends Node
## Adds an object's particles, ground fog and animation, and turns heads toward the viewer.

const GROUND_FOG: Shader = preload("ground_fog.gdshader")

var _world: LimenWorld
var _images: LimenImages
## What each head looks at.
var _targets: Dictionary[LimenEntry, Node3D] = {}


func _init(world: LimenWorld, images: LimenImages) -> void:
	_world = world
	_images = images
	# Run after the world has planned its views.
	process_priority = 1001


func _process(_delta: float) -> void:
	for entry: LimenEntry in _targets:
		var index := _world.views.views.find_custom(func(view: LimenView) -> bool: return view.space == entry.space)
		if index >= 0:
			_targets[entry].global_position = _world.views.views[index].eye.origin


func add(entry: LimenEntry) -> void:
	if _world.flat:
		return
	if entry.extras.has("emitter"):
		_add_emitter(entry, entry.extras.section("emitter"))
	if entry.extras.has("ground_fog"):
		_add_ground_fog(entry, entry.extras.section("ground_fog"))
	if entry.extras.has("animation_name"):
		_play_animation(entry)
	if entry.extras.has("look_at_bone"):
		_add_look_at(entry)


func _add_emitter(entry: LimenEntry, emitter: LimenExtras) -> void:
	var source := StandardMaterial3D.new()
	source.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	source.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	source.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	source.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	source.albedo_color = Color(emitter.color("color"), emitter.number("opacity"))
	source.albedo_texture = _images.named(emitter.text("picture")) if emitter.has("picture") else _soft_disc()
	var quad := QuadMesh.new()
	quad.size = emitter.pair("size")
	quad.material = source
	var life := emitter.number("life")
	var speed := Vector2(emitter.number("wobble"), emitter.number("rise")) / life
	var particles := CPUParticles3D.new()
	particles.mesh = quad
	particles.material_override = _world.surfaces.replacement_for(source, particles)
	particles.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	particles.amount = int(emitter.number("count"))
	particles.lifetime = life
	particles.preprocess = life
	particles.local_coords = true
	particles.emission_shape = CPUParticles3D.EMISSION_SHAPE_BOX
	particles.emission_box_extents = entry.extras.vector("size") / 2.0
	particles.gravity = Vector3.ZERO
	particles.direction = Vector3.UP if speed.y >= 0.0 else Vector3.DOWN
	particles.spread = rad_to_deg(atan2(speed.x, absf(speed.y)))
	particles.initial_velocity_min = speed.length()
	particles.initial_velocity_max = speed.length()
	particles.color_ramp = _fade([0.0, 0.2, 0.5, 1.0], [0.0, 1.0, 1.0, 0.0])
	entry.node.add_child(particles)


func _fade(offsets: PackedFloat32Array, opacities: Array[float]) -> Gradient:
	var gradient := Gradient.new()
	gradient.offsets = offsets
	gradient.colors = PackedColorArray(opacities.map(func(opacity: float) -> Color: return Color(Color.WHITE, opacity)))
	return gradient


func _soft_disc() -> Texture2D:
	var disc := GradientTexture2D.new()
	disc.gradient = _fade([0.0, 0.5, 1.0], [1.0, 0.4, 0.0])
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2(0.5, 0.5)
	disc.fill_to = Vector2(1.0, 0.5)
	return disc


func _add_ground_fog(entry: LimenEntry, fog: LimenExtras) -> void:
	var size := entry.extras.vector("size")
	var plane := PlaneMesh.new()
	plane.size = Vector2(size.x, size.z)
	var ambient := entry.space.extras.section("ambient")
	var sun := entry.space.sky.sun
	var light := ambient.color("color").srgb_to_linear() * ambient.number("intensity") + sun.light_color.srgb_to_linear() * sun.light_energy * 0.5
	var color := fog.color("color").srgb_to_linear() * (Color.WHITE if fog.has("light_map") else light)
	var count := int(fog.number("layers"))
	for layer: int in count:
		# The layers thin out upward, and together have the fog's opacity.
		var share := 2.0 * (count - layer) / (count * (count + 1.0))
		var material := ShaderMaterial.new()
		material.shader = GROUND_FOG
		LimenSurfaces.set_parameters(material, {
			&"views": _world.views.table,
			&"light_map": _images.named(fog.text("light_map")),
			&"tint": Vector4(color.r, color.g, color.b, 1.0 - pow(1.0 - minf(fog.number("opacity"), 0.99), share)),
			&"size": plane.size,
			&"flow": Vector4(fog.pair("drift").x, fog.pair("drift").y, fog.number("size"), fog.number("border")),
			&"layer": layer,
		})
		var mesh := MeshInstance3D.new()
		mesh.mesh = plane
		mesh.material_override = material
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		mesh.position.y = size.y * ((layer + 0.5) / count - 0.5)
		entry.node.add_child(mesh)


## The importer puts all clips into one player, which can play only one of them.
func _play_animation(entry: LimenEntry) -> void:
	var clip := entry.extras.text("animation_name")
	for imported: AnimationPlayer in _world.find_children("*", "AnimationPlayer", true, true):
		if not imported.has_animation(clip):
			continue
		var animation: Animation = imported.get_animation(clip).duplicate()
		animation.loop_mode = Animation.LOOP_LINEAR
		var skeleton := _skeleton_of(entry)
		for track: int in range(animation.get_track_count() - 1, -1, -1):
			var bone := String(animation.track_get_path(track).get_concatenated_subnames())
			if skeleton.find_bone(bone) < 0:
				animation.remove_track(track)
			else:
				animation.track_set_path(track, ".:" + bone)
		var library := AnimationLibrary.new()
		library.add_animation(clip, animation)
		var player := AnimationPlayer.new()
		player.add_animation_library(&"", library)
		skeleton.add_child(player)
		player.play(clip, -1.0, entry.extras.section("animation").number("speed"))


func _add_look_at(entry: LimenEntry) -> void:
	var skeleton := _skeleton_of(entry)
	var bone := skeleton.find_bone(entry.extras.text("look_at_bone"))
	var target := Node3D.new()
	add_child(target)
	_targets[entry] = target
	# The model faces +Z, whichever of the bone's axes that is.
	var rest := skeleton.get_bone_global_rest(bone).basis.orthonormalized()
	var forward := Vector3.BACK * rest
	var modifier := LookAtModifier3D.new()
	skeleton.add_child(modifier)
	modifier.bone = bone
	modifier.forward_axis = (2 * forward.abs().max_axis_index() + int(forward[forward.abs().max_axis_index()] < 0.0)) as SkeletonModifier3D.BoneAxis
	modifier.primary_rotation_axis = (Vector3.UP * rest).abs().max_axis_index() as Vector3.Axis
	modifier.use_angle_limitation = true
	modifier.symmetry_limitation = true
	modifier.primary_limit_angle = 2.0 * deg_to_rad(entry.extras.section("look_at").number("limit"))
	modifier.secondary_limit_angle = modifier.primary_limit_angle
	modifier.target_node = target.get_path()


func _skeleton_of(entry: LimenEntry) -> Skeleton3D:
	return entry.node.find_children("*", "Skeleton3D", true, false)[0]
