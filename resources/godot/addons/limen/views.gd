class_name LimenViews
extends Node3D
## Draws the portal views of a camera. Each is a viewport whose pixels lie exactly on the screen's.
##
## Render layer 1 is seen from everywhere. The next seven are lent to the spaces in sight, and each of the rest is one
## view's: it holds that view's windows, and tells the shaders which row of the table of views to read.

const MOST_VIEWS := 23
const MOST_SPACES := 7
const FIRST_VIEW_BIT := 8
const WINDOW_SHADER: Shader = preload("window.gdshader")
const CLOSE_WINDOW_SHADER: Shader = preload("close_window.gdshader")
## A viewport's sides are whole multiples of this, so that it is seldom made anew.
const GRAIN := 32

var views: Array[LimenView] = []

var _spaces: Array[LimenSpace]
var _budget: LimenExtras
var _flat: bool
var _rows := Image.create_empty(5, MOST_VIEWS + 1, false, Image.FORMAT_RGBAF)
var _viewports: Array[SubViewport] = []
var _windows: Array[MeshInstance3D] = []

## What view.gdshaderinc reads.
var table := ImageTexture.create_from_image(_rows)


func _init(spaces: Array[LimenSpace], budget: LimenExtras, flat: bool) -> void:
	_spaces = spaces
	_budget = budget
	_flat = flat
	for space: LimenSpace in spaces:
		for gate: LimenGate in space.gates:
			if gate.exists:
				_dress(_add_window(space.node), gate, 1.0)


func draw(camera: Camera3D, home: LimenSpace) -> void:
	views = LimenView.plan(home, camera, _budget, MOST_VIEWS, MOST_SPACES)
	_lend_layers()
	while _viewports.size() < views.size() - 1:
		_add_viewport(camera.get_viewport())
	var boxes: Array[Rect2] = [views[0].box]
	_aim(camera, 0)
	for index: int in _viewports.size():
		var is_used := index + 1 < views.size()
		_viewports[index].render_target_update_mode = SubViewport.UPDATE_ALWAYS if is_used else SubViewport.UPDATE_DISABLED
		_windows[index].visible = is_used
		if is_used:
			boxes.append(_frame(index + 1, camera))
			_show_window(index + 1, boxes, camera.near)
	table.update(_rows)


## A space keeps its layer for as long as it stays in sight.
func _lend_layers() -> void:
	var taken := 1
	var seen := views.map(func(view: LimenView) -> LimenSpace: return view.space)
	for space: LimenSpace in _spaces:
		space.layer = maxi(space.layer, 0) if space in seen else 0
		taken |= space.layer
	for view: LimenView in views:
		if view.space.layer == 0:
			view.space.layer = ~taken & (taken + 1)
			taken |= view.space.layer


## Each is a child of the one before, because Godot draws a viewport before its parent.
func _add_viewport(screen: Viewport) -> void:
	var viewport := SubViewport.new()
	viewport.msaa_3d = screen.msaa_3d
	viewport.add_child(Camera3D.new())
	var parent: Node = self
	if _viewports:
		parent = _viewports[-1]
	parent.add_child(viewport)
	_viewports.append(viewport)
	_windows.append(_add_window(self))
	_material_of(_windows[-1]).set_shader_parameter(&"picture", viewport.get_texture())


func _add_window(parent: Node) -> MeshInstance3D:
	var window := MeshInstance3D.new()
	var material := ShaderMaterial.new()
	material.shader = WINDOW_SHADER
	material.set_shader_parameter(&"views", table)
	window.material_override = material
	window.top_level = true
	window.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# It is drawn even where it is nearer than the camera's near plane.
	window.extra_cull_margin = 4.0
	parent.add_child(window)
	return window


func _material_of(window: MeshInstance3D) -> ShaderMaterial:
	return window.material_override


func _dress(window: MeshInstance3D, gate: LimenGate, cover: float) -> void:
	window.mesh = gate.mesh
	window.transform = gate.pose
	var color := gate.extras.color("color")
	_material_of(window).set_shader_parameter(&"paint", Vector4(color.r, color.g, color.b, cover))


## Fits a view's viewport and camera to its window. Returns the part of the screen that they cover.
func _frame(number: int, main: Camera3D) -> Rect2:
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
	_aim(camera, number)
	return box


func _aim(camera: Camera3D, number: int) -> void:
	var view := views[number]
	camera.cull_mask = 1 | view.space.layer | 1 << (FIRST_VIEW_BIT + number)
	camera.environment = view.space.environment

	var start := view.frustum[0]
	var fog := view.space.extras.section("fog")
	var ambient := view.space.extras.section("ambient")
	var thinning := 1.0 / fog.number("height") if fog.number("height") > 0.0 else 0.0
	var up := view.space.up * view.eye.basis.orthonormalized()
	var height := (view.eye.origin - view.space.node.global_position).dot(view.space.up) - fog.number("base")
	_put(number, 0, -start.normal, start.d * view.eye.basis.x.length())
	_put(number, 1, LimenSurfaces.rgb_of(fog.color("color")), 0.0 if _flat else view.space.fog_density())
	_put(number, 2, up * thinning, height * thinning)
	var around := LimenSurfaces.rgb_of(ambient.color("color").srgb_to_linear()) * ambient.number("intensity")
	_put(number, 3, around, float(view.space.sun.shadow_enabled))
	_put(number, 4, up, 0.0)


func _put(row: int, column: int, vector: Vector3, fourth: float) -> void:
	_rows.set_pixel(column, row, Color(vector.x, vector.y, vector.z, fourth))


func _show_window(number: int, boxes: Array[Rect2], near: float) -> void:
	var view := views[number]
	var window := _windows[number - 1]
	var parent := views.find(view.parent)
	var fades := not _flat and _budget.text("at_limit") == "fade"
	var is_close := view.distance < 2.0 * near or view.gate.plane.distance_to(view.parent.eye.origin) < 0.02
	var shader := CLOSE_WINDOW_SHADER if is_close else WINDOW_SHADER
	if _material_of(window).shader != shader:
		_material_of(window).shader = shader
	window.layers = 1 << (FIRST_VIEW_BIT + parent)
	_dress(window, view.gate, view.fade(_budget.number("min_pixels")) if fades else 0.0)
	var stretch := boxes[parent].size / boxes[number].size
	var shift := (boxes[parent].position - boxes[number].position) / boxes[number].size
	_material_of(window).set_shader_parameter(&"to_picture", Vector4(stretch.x, stretch.y, shift.x, shift.y))
