class_name LimenViews
extends Node3D
## Renders a camera's portal views. Each is a SubViewport whose pixels are aligned with the screen's.
##
## Render layer 1 is visible from every space. The next seven are assigned to the visible spaces. Each of the rest
## belongs to one view: it holds that view's portal surfaces, and tells the shaders which row of [member table] to read.

const MOST_VIEWS := 23
const MOST_SPACES := 7
const FIRST_VIEW_BIT := 8
const WINDOW_SHADER: Shader = preload("window.gdshader")
const CLOSE_WINDOW_SHADER: Shader = preload("close_window.gdshader")
## Viewport sizes are rounded up to multiples of this, so that render targets are seldom reallocated.
const GRAIN := 32

var views: Array[LimenView] = []

var _spaces: Array[LimenSpace]
var _limits: LimenExtras
var _flat: bool
var _image := Image.create_empty(5, MOST_VIEWS + 1, false, Image.FORMAT_RGBAF)
var _viewports: Array[SubViewport] = []
var _surfaces: Array[MeshInstance3D] = []

## The per-view parameters that view.gdshaderinc reads, one row for each view.
var table := ImageTexture.create_from_image(_image)


func _init(spaces: Array[LimenSpace], budget: LimenExtras, flat: bool) -> void:
	_spaces = spaces
	_limits = budget
	_flat = flat
	for space: LimenSpace in spaces:
		for side: LimenGate in space.gates:
			if side.exists:
				_set_portal(_add_surface(space.node), side, 1.0)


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
	_material_of(_surfaces[-1]).set_shader_parameter(&"picture", viewport.get_texture())


func _add_surface(parent: Node) -> MeshInstance3D:
	var surface := MeshInstance3D.new()
	var material := ShaderMaterial.new()
	material.shader = WINDOW_SHADER
	material.set_shader_parameter(&"views", table)
	surface.material_override = material
	surface.top_level = true
	surface.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# It must be drawn even when it is nearer than the camera's near plane.
	surface.extra_cull_margin = 4.0
	parent.add_child(surface)
	return surface


func _material_of(surface: MeshInstance3D) -> ShaderMaterial:
	return surface.material_override


func _set_portal(surface: MeshInstance3D, side: LimenGate, opacity: float) -> void:
	surface.mesh = side.mesh
	surface.transform = side.pose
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
	var far := near + view.space.bounds.get_center().distance_to(view.eye.origin) + view.space.bounds.size.length()
	var pixel := 2.0 * near / (main.get_camera_projection().y.y * views[0].box.size.y)
	var offset := (box.get_center() - views[0].box.get_center()) * Vector2(pixel, -pixel)
	var camera := viewport.get_camera_3d()
	camera.global_transform = view.eye.orthonormalized()
	camera.set_frustum(box.size.y * pixel, offset, near, far)
	_set_view(camera, number)
	return box


func _set_view(camera: Camera3D, number: int) -> void:
	var view := views[number]
	camera.cull_mask = 1 | view.space.layer | 1 << (FIRST_VIEW_BIT + number)
	camera.environment = view.space.environment

	var exit_plane := view.frustum[0]
	var fog := view.space.extras.section("fog")
	var ambient := view.space.extras.section("ambient")
	var falloff := 1.0 / fog.number("height") if fog.number("height") > 0.0 else 0.0
	var up := view.space.up * view.eye.basis.orthonormalized()
	var height := (view.eye.origin - view.space.node.global_position).dot(view.space.up) - fog.number("base")
	_set_texel(number, 0, -exit_plane.normal, exit_plane.d * view.eye.basis.x.length())
	_set_texel(number, 1, LimenSurfaces.rgb_of(fog.color("color")), 0.0 if _flat else view.space.fog_density())
	_set_texel(number, 2, up * falloff, height * falloff)
	var ambient_light := LimenSurfaces.rgb_of(ambient.color("color").srgb_to_linear()) * ambient.number("intensity")
	_set_texel(number, 3, ambient_light, float(view.space.sun.shadow_enabled))
	_set_texel(number, 4, up, 0.0)


func _set_texel(row: int, column: int, vector: Vector3, alpha: float) -> void:
	_image.set_pixel(column, row, Color(vector.x, vector.y, vector.z, alpha))


func _show_surface(number: int, boxes: Array[Rect2], near: float) -> void:
	var view := views[number]
	var surface := _surfaces[number - 1]
	var parent := views.find(view.parent)
	var fades := not _flat and _limits.text("at_limit") == "fade"
	var is_close := view.distance < 2.0 * near or view.gate.plane.distance_to(view.parent.eye.origin) < 0.02
	var shader := CLOSE_WINDOW_SHADER if is_close else WINDOW_SHADER
	if _material_of(surface).shader != shader:
		_material_of(surface).shader = shader
	surface.layers = 1 << (FIRST_VIEW_BIT + parent)
	_set_portal(surface, view.gate, view.fade(_limits.number("min_pixels")) if fades else 0.0)
	var stretch := boxes[parent].size / boxes[number].size
	var shift := (boxes[parent].position - boxes[number].position) / boxes[number].size
	_material_of(surface).set_shader_parameter(&"to_picture", Vector4(stretch.x, stretch.y, shift.x, shift.y))
