class_name LimenViews
extends Node3D
## Renders a camera's portal views. Each is a SubViewport whose pixels are aligned with the screen's.
##
## Render layer 1 is visible from every space. The next seven are assigned to the visible spaces. Each of the rest
## belongs to one view: it holds that view's portal surfaces, and tells the shaders which row of [member table] to read.

## With the cameras of this frame, once they are placed.
signal drawn(cameras: Array[Camera3D])

const MOST_VIEWS := 23
const MOST_SPACES := 7
const FIRST_VIEW_BIT := 8
const WINDOW_SHADER: Shader = preload("window.gdshader")
const CLOSE_WINDOW_SHADER: Shader = preload("close_window.gdshader")
const EFFECTS_WINDOW_SHADER: Shader = preload("effects_window.gdshader")
## Must match window.gdshaderinc.
const MOST_EDGES := 64
## Viewport sizes are rounded up to multiples of this, so that render targets are seldom reallocated.
const GRAIN := 32

var views: Array[LimenView] = []

var _spaces: Array[LimenSpace]
var _limits: LimenExtras
var _images: LimenImages
var _flat: bool
var _image := Image.create_empty(9, MOST_VIEWS + 1, false, Image.FORMAT_RGBAF)
var _viewports: Array[SubViewport] = []
var _surfaces: Array[MeshInstance3D] = []

## The per-view parameters that view.gdshaderinc reads, one row for each view.
var table := ImageTexture.create_from_image(_image)


func _init(spaces: Array[LimenSpace], budget: LimenExtras, images: LimenImages, flat: bool) -> void:
	_spaces = spaces
	_limits = budget
	_images = images
	_flat = flat


## Adds the surface that shows a side's colour wherever no view is drawn over it.
func add_panel(portal: LimenPortal, side: LimenGate) -> MeshInstance3D:
	var surface := _add_surface(portal)
	_set_portal(surface, side, 1.0)
	return surface


func draw(camera: Camera3D, home: LimenSpace) -> void:
	views = LimenView.plan(home, camera, _limits, MOST_VIEWS, MOST_SPACES)
	_assign_layers()
	while _viewports.size() < views.size() - 1:
		_add_viewport(camera.get_viewport())
	var boxes: Array[Rect2] = [views[0].box]
	_set_view(camera, 0)
	for index: int in _viewports.size():
		var is_used := index + 1 < views.size()
		_viewports[index].render_target_update_mode = SubViewport.UPDATE_ALWAYS if is_used else SubViewport.UPDATE_DISABLED
		_surfaces[index].visible = is_used
		if is_used:
			boxes.append(_fit_viewport(index + 1, camera))
			_show_surface(index + 1, boxes, camera.near)
	table.update(_image)
	var cameras: Array[Camera3D] = [camera]
	for index: int in views.size() - 1:
		cameras.append(_viewports[index].get_camera_3d())
	drawn.emit(cameras)


## A space keeps its layer for as long as it stays visible.
func _assign_layers() -> void:
	var used := 1
	var visible_spaces := views.map(func(view: LimenView) -> LimenSpace: return view.space)
	for space: LimenSpace in _spaces:
		space.layer = maxi(space.layer, 0) if space in visible_spaces else 0
		used |= space.layer
	for view: LimenView in views:
		if view.space.layer == 0:
			view.space.layer = ~used & (used + 1)
			used |= view.space.layer


## Each viewport is a child of the previous one, because Godot renders a viewport before its parent.
func _add_viewport(screen: Viewport) -> void:
	var viewport := SubViewport.new()
	viewport.msaa_3d = screen.msaa_3d
	viewport.add_child(Camera3D.new())
	var parent: Node = self
	if _viewports:
		parent = _viewports[-1]
	parent.add_child(viewport)
	_viewports.append(viewport)
	_surfaces.append(_add_surface(self))


func _add_surface(parent: Node) -> MeshInstance3D:
	var surface := MeshInstance3D.new()
	var material := ShaderMaterial.new()
	material.shader = WINDOW_SHADER
	material.set_shader_parameter(&"views", table)
	surface.material_override = material
	surface.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# It must be drawn even when it is nearer than the camera's near plane.
	surface.extra_cull_margin = 4.0
	parent.add_child(surface)
	return surface


func _material_of(surface: MeshInstance3D) -> ShaderMaterial:
	return surface.material_override


func _set_portal(surface: MeshInstance3D, side: LimenGate, opacity: float) -> void:
	surface.mesh = side.mesh
	var color := side.extras.color("color")
	_material_of(surface).set_shader_parameter(&"paint", Vector4(color.r, color.g, color.b, opacity))


## Fits a view's viewport and camera to its screen bounds. Returns the part of the screen that they cover.
func _fit_viewport(number: int, main: Camera3D) -> Rect2:
	var view := views[number]
	var viewport := _viewports[number - 1]
	var corner := view.box.position.floor() - Vector2.ONE
	var needed := Vector2i(((view.box.end + Vector2.ONE - corner) / GRAIN).ceil()) * GRAIN
	if viewport.size.max(needed) != viewport.size or viewport.size.x * viewport.size.y > 2 * needed.x * needed.y:
		viewport.size = needed
	var box := Rect2(corner, viewport.size)

	var near := maxf(main.near, view.distance * 0.9) * view.eye.basis.x.length()
	var far := near + view.space.far_distance(view.eye.origin)
	var pixel := 2.0 * near / (main.get_camera_projection().y.y * views[0].box.size.y)
	var offset := (box.get_center() - views[0].box.get_center()) * Vector2(pixel, -pixel)
	var camera := viewport.get_camera_3d()
	# A camera cannot be mirrored, so it draws the image flipped, and the surface that shows it flips it back.
	var flip := Vector3(-1.0 if view.is_mirrored() else 1.0, 1.0, 1.0)
	camera.global_transform = view.eye.scaled_local(flip).orthonormalized()
	camera.set_frustum(box.size.y * pixel, offset * Vector2(flip.x, 1.0), near, far)
	_set_view(camera, number)
	return box


func _set_view(camera: Camera3D, number: int) -> void:
	var view := views[number]
	camera.cull_mask = 1 | view.space.layer | 1 << (FIRST_VIEW_BIT + number)
	var space := view.space
	var scene := get_world_3d().environment
	camera.environment = space.sky.environment_with(scene, number == 0)

	var frame := camera.global_transform.orthonormalized()
	var exit_plane := frame.inverse() * view.gate.exit.plane if view.gate else Plane(Vector3.FORWARD, 0.0)
	var fog := space.extras.section("fog")
	var falloff := 1.0 / fog.number("height") if fog.number("height") > 0.0 else 0.0
	var up := space.up * frame.basis
	var height := (0.0 if space.sky.wraps_upward else (frame.origin - space.lattice.origin).dot(space.up)) - fog.number("base")
	_set_texel(number, 0, exit_plane.normal, -exit_plane.d)
	_set_texel(number, 1, LimenSurfaces.rgb_of(fog.color("color")), 0.0 if _flat else space.sky.fog_density)
	_set_texel(number, 2, up * falloff, height * falloff)
	if scene and scene.fog_enabled and not _flat:
		_set_texel(number, 1, LimenSurfaces.rgb_of(scene.fog_light_color), scene.fog_density)
		_set_texel(number, 2, Vector3.ZERO, 0.0)
	var lighting := scene if space.sky.sets_ambient(scene) else space.sky.environment_with(null, false)
	var ambient_light := LimenSurfaces.rgb_of(lighting.ambient_light_color.srgb_to_linear()) * lighting.ambient_light_energy
	_set_texel(number, 3, ambient_light, float(space.sky.sun.shadow_enabled))
	_set_texel(number, 4, up, float(space.sky.wraps_upward))
	var fades := space.lattice.is_periodic and space.lattice.repeats > 0 and not _flat
	_set_texel(number, 5, LimenSurfaces.rgb_of(space.extras.color("sky")), float(fades))
	if fades:
		_set_fade(number, frame, space.lattice, view.gate.exit.pose.origin if view.gate else frame.origin)


## The fade ends inside the drawn cells, wherever the viewer is in its own. So nothing pops when it goes round.
func _set_fade(number: int, frame: Transform3D, lattice: LimenLattice, viewer: Vector3) -> void:
	var axes := Basis(lattice.in_periods(frame.basis.x), lattice.in_periods(frame.basis.y), lattice.in_periods(frame.basis.z))
	var start := lattice.in_periods(frame.origin - viewer)
	var radius := maxf(lattice.repeats - 0.25, 0.5)
	for row: int in 3:
		_set_texel(number, 6 + row, axes.transposed()[row] / radius, start[row] / radius)


func _set_texel(row: int, column: int, vector: Vector3, alpha: float) -> void:
	_image.set_pixel(column, row, Color(vector.x, vector.y, vector.z, alpha))


func _show_surface(number: int, boxes: Array[Rect2], near: float) -> void:
	var view := views[number]
	var surface := _surfaces[number - 1]
	var parent := views.find(view.parent)
	var fades := not _flat and _limits.text("at_limit") == "fade"
	var is_close := view.distance < 2.0 * near or view.gate.plane.distance_to(view.parent.eye.origin - view.offset) < 0.02
	var has_effects := not _flat and _has_effects(view.gate.portal)
	var shader := EFFECTS_WINDOW_SHADER if has_effects else (CLOSE_WINDOW_SHADER if is_close else WINDOW_SHADER)
	if _material_of(surface).shader != shader:
		_material_of(surface).shader = shader
	LimenSpace.put_on_layer(surface, 1 << (FIRST_VIEW_BIT + parent))
	surface.transform = view.gate.pose.translated(view.offset)
	_set_portal(surface, view.gate, view.fade(_limits.number("min_pixels")) if fades else 0.0)
	var stretch := boxes[parent].size / boxes[number].size
	var shift := (boxes[parent].position - boxes[number].position) / boxes[number].size
	if view.parent.is_mirrored():
		shift.x += stretch.x
		stretch.x = -stretch.x
	if view.is_mirrored():
		shift.x = 1.0 - shift.x
		stretch.x = -stretch.x
	var look := LimenExtras.new() if _flat else view.gate.extras.section("view")
	var tint := look.color("tint") if look.has("tint") else Color.WHITE
	LimenSurfaces.set_parameters(_material_of(surface), {
		&"picture": _viewports[number - 1].get_texture(),
		&"to_picture": Vector4(stretch.x, stretch.y, shift.x, shift.y),
		&"view_tint": Vector4(tint.r, tint.g, tint.b, look.number("greyscale")),
	})
	if has_effects:
		_set_effects(_material_of(surface), view.gate.extras, _viewports[number - 1].get_texture())


func _has_effects(portal: LimenPortal) -> bool:
	var look := portal.extras.section("view")
	return portal.has_soft_edge() or portal.extras.has("rim") or look.number("blur") > 0.0 or look.number("ripple") > 0.0


func _set_effects(material: ShaderMaterial, portal: LimenExtras, picture: Texture2D) -> void:
	var half := portal.pair("size") / 2.0
	var corners := portal.vectors("outline")
	var edges := PackedVector3Array()
	for index: int in range(0, corners.size(), ceili(corners.size() / float(MOST_EDGES))):
		var from := Vector2(corners[index - 1].x, corners[index - 1].y) / half
		var inward := -(Vector2(corners[index].x, corners[index].y) / half - from).normalized().orthogonal()
		edges.append(Vector3(inward.x, inward.y, -inward.dot(from)))
	var look := portal.section("view")
	var rim := portal.section("rim")
	LimenSurfaces.set_parameters(material, {
		&"smooth_picture": picture,
		&"mask": _images.named(portal.section("edge").text("mask")),
		&"edges": edges,
		&"edge_count": edges.size(),
		&"half_size": half,
		&"effects": Vector4(portal.section("edge").number("softness"), rim.number("width"), look.number("blur"), look.number("ripple")),
		&"rim_color": LimenSurfaces.rgb_of(rim.color("color")),
	})
