class_name LimenView
extends RefCounted
## The root view or a view through a portal. [method plan] builds a frame's view tree.

var space: LimenSpace
## The camera's transform, warped (and so scaled) by the portals.
var eye: Transform3D
var parent: LimenView
## The portal side that it is seen through, in its parent's space.
var gate: LimenGate
## Of the copy of that portal that it is seen through, in a space that wraps.
var offset := Vector3.ZERO
var depth := 0
## The vertices of its clipped outline in the camera's frame, which all views share.
var corners := PackedVector3Array()
## Screen bounds, in pixels.
var box: Rect2
var pixels := 0.0
## To the outline's nearest vertex, along the view axis.
var distance := INF
## In the camera's frame, facing outward: the exit's plane (for the root, the camera's), then one per outline edge.
var frustum: Array[Plane] = []


## Returns the root first, and parents before their children. The largest visible portal opens first.
static func plan(home: LimenSpace, camera: Camera3D, budget: LimenExtras, most: int, most_spaces: int) -> Array[LimenView]:
	var root := LimenView.new()
	root.space = home
	root.eye = camera.global_transform.orthonormalized()
	root.box = Rect2(Vector2.ZERO, size_of(camera.get_viewport()))
	var focal_length := camera.get_camera_projection().y.y * root.box.size.y / 2.0
	var half := root.box.size / 2.0 / focal_length
	for corner: Vector2 in [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]:
		root.corners.append(Vector3(corner.x, corner.y, -1.0))
	root._set_frustum(Plane(Vector3.BACK, 0.0))

	var views: Array[LimenView] = [root]
	var spaces: Dictionary[LimenSpace, bool] = {home: true}
	var queue := root._find_children(focal_length, root.box.size, budget.number("min_pixels"))
	while queue and views.size() <= mini(most, int(budget.number("max_views"))):
		queue.sort_custom(func(a: LimenView, b: LimenView) -> bool: return a.pixels < b.pixels)
		var view: LimenView = queue.pop_back()
		if spaces.size() == most_spaces and not spaces.has(view.space):
			continue
		spaces[view.space] = true
		view.eye = view.gate.warp * view.parent.eye.translated(-view.offset)
		view._set_frustum(view.eye.affine_inverse() * -view.gate.exit.plane)
		views.append(view)
		queue.append_array(view._find_children(focal_length, root.box.size, budget.number("min_pixels")))
	return views


## The size in physical pixels, regardless of 2D content stretching.
static func size_of(viewport: Viewport) -> Vector2:
	return (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()


## Whether it is seen through an odd number of mirrors.
func is_mirrored() -> bool:
	return eye.basis.determinant() < 0.0


## The opacity of the portal's colour over the view. Small views fade, as do the last five of an endless recursion.
func fade(smallest: float) -> float:
	var by_size := 1.0 - smoothstep(smallest, smallest * 3.0, pixels)
	var path: Array[LimenView] = [self]
	while path[0].depth > 1:
		path.push_front(path[0].parent)
	if not path.any(func(outer: LimenView) -> bool: return outer != self and outer.gate == gate):
		return by_size
	# A fractional depth, from the distance that remains to the first portal, keeps the fade continuous across it.
	var first := path[0].frustum[0].d / path[0].frustum[0].normal.dot(corners[0])
	var second := path[1].frustum[0].d / path[1].frustum[0].normal.dot(corners[0])
	var limit := minf(gate.extras.number("max_depth"), LimenViews.MOST_VIEWS)
	var start := maxf(limit - 5.0, maxf(1.0, limit / 2.0))
	var progress := inverse_lerp(start, limit, depth - 1 + clampf(first / maxf(second - first, 1e-9), 0.0, 1.0))
	return maxf(by_size, clampf(progress, 0.0, 1.0) ** 2.0)


func _set_frustum(front: Plane) -> void:
	frustum = [front]
	for index: int in corners.size():
		var normal := corners[index - 1].normalized().cross(corners[index].normalized())
		if normal.length() > 1e-5:
			frustum.append(Plane(normal.normalized(), 0.0))


## Returns the candidate child views: one for each visible portal within the limits.
func _find_children(focal_length: float, screen: Vector2, smallest: float) -> Array[LimenView]:
	var children: Array[LimenView] = []
	for cell: Vector3 in PackedVector3Array([Vector3.ZERO]) + space.lattice.offsets(mini(space.lattice.repeats, 1)):
		children.append_array(_find_children_in(cell, focal_length, screen, smallest))
	return children


func _find_children_in(cell: Vector3, focal_length: float, screen: Vector2, smallest: float) -> Array[LimenView]:
	var children: Array[LimenView] = []
	var to_camera := eye.translated(-cell).affine_inverse()
	for side: LimenGate in space.gates:
		if not side.exists or not side.exit or depth >= side.extras.number("max_depth"):
			continue
		if side.plane.distance_to(eye.origin - cell) <= 0.0 or (gate and side.portal == gate.exit.portal and not cell):
			continue
		var view := LimenView.new()
		view.corners = _clip(to_camera * side.corners, to_camera * side.pose.origin, side.radius / eye.basis.x.length())
		if is_mirrored():
			view.corners.reverse()
		view._project(focal_length, screen)
		if view.pixels < maxf(smallest, 1e-3):
			continue
		view.space = side.exit.space
		view.parent = self
		view.gate = side
		view.offset = cell
		view.depth = depth + 1
		children.append(view)
	return children


func _clip(outline: PackedVector3Array, centre: Vector3, radius: float) -> PackedVector3Array:
	for plane: Plane in frustum:
		if plane.distance_to(centre) > radius:
			return PackedVector3Array()
	# Clip in millimetres, because Godot treats a vertex within 0.00001 of a plane as lying in it.
	var scaled := Transform3D.IDENTITY.scaled(Vector3.ONE * 1000.0) * outline
	for plane: Plane in frustum:
		scaled = Geometry3D.clip_polygon(scaled, Plane(plane.normal, plane.d * 1000.0))
	return Transform3D.IDENTITY.scaled(Vector3.ONE / 1000.0) * scaled


func _project(focal_length: float, screen: Vector2) -> void:
	var outline := PackedVector2Array()
	for vertex: Vector3 in corners:
		distance = minf(distance, -vertex.z)
		outline.append(screen / 2.0 + Vector2(vertex.x, -vertex.y) * (focal_length / maxf(-vertex.z, 1e-9)))
	for index: int in outline.size():
		box = box.expand(outline[index]) if index > 0 else Rect2(outline[0], Vector2.ZERO)
		pixels += (outline[index] - outline[0]).cross(outline[index - 1] - outline[0]) / 2.0
	box = box.intersection(Rect2(Vector2.ZERO, screen))
