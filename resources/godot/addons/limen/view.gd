class_name LimenView
extends RefCounted
## The camera's own view, or one through a portal, and the planning of a frame's views.

var space: LimenSpace
## The camera's, carried through the portals, and so scaled by them.
var eye: Transform3D
var parent: LimenView
## The gate that it is seen through, in its parent's space.
var gate: LimenGate
var depth := 0
## Of its window, in the camera's frame. They are the same in every view.
var corners := PackedVector3Array()
## In pixels.
var box: Rect2
var pixels := 0.0
## Of the nearest part of its window, along the camera's axis.
var distance := INF
## In the camera's frame, facing outward: first the exit, or the camera's own plane; then the window's sides.
var frustum: Array[Plane] = []


## The camera's own view first, and parents before their children. The largest portal in sight opens first.
static func plan(home: LimenSpace, camera: Camera3D, budget: LimenExtras, most: int, most_spaces: int) -> Array[LimenView]:
	var root := LimenView.new()
	root.space = home
	root.eye = camera.global_transform.orthonormalized()
	root.box = Rect2(Vector2.ZERO, size_of(camera.get_viewport()))
	var focal := camera.get_camera_projection().y.y * root.box.size.y / 2.0
	var half := root.box.size / 2.0 / focal
	for corner: Vector2 in [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]:
		root.corners.append(Vector3(corner.x, corner.y, -1.0))
	root._set_frustum(Plane(Vector3.BACK, 0.0))

	var views: Array[LimenView] = [root]
	var spaces: Dictionary[LimenSpace, bool] = {home: true}
	var waiting := root._look(focal, root.box.size, budget.number("min_pixels"))
	while waiting and views.size() <= mini(most, int(budget.number("max_views"))):
		waiting.sort_custom(func(a: LimenView, b: LimenView) -> bool: return a.pixels < b.pixels)
		var view: LimenView = waiting.pop_back()
		if spaces.size() == most_spaces and not spaces.has(view.space):
			continue
		spaces[view.space] = true
		view.eye = view.gate.warp * view.parent.eye
		view._set_frustum(view.eye.affine_inverse() * -view.gate.exit.plane)
		views.append(view)
		waiting.append_array(view._look(focal, root.box.size, budget.number("min_pixels")))
	return views


## In the pixels that it really has, whatever its 2D content is stretched to.
static func size_of(viewport: Viewport) -> Vector2:
	return (viewport.get_visible_rect().size * viewport.get_stretch_transform().get_scale()).round()


## How much of its portal's colour covers it: a small view fades, and so do the last five of an endless row.
func fade(smallest: float) -> float:
	var by_size := 1.0 - smoothstep(smallest, smallest * 3.0, pixels)
	var way: Array[LimenView] = [self]
	while way[0].depth > 1:
		way.push_front(way[0].parent)
	if not way.any(func(outer: LimenView) -> bool: return outer != self and outer.gate == gate):
		return by_size
	# Counting only the part of the way that is left to the first portal makes the fade run on as one passes it.
	var first := way[0].frustum[0].d / way[0].frustum[0].normal.dot(corners[0])
	var second := way[1].frustum[0].d / way[1].frustum[0].normal.dot(corners[0])
	var limit := minf(gate.extras.number("max_depth"), LimenViews.MOST_VIEWS)
	var start := maxf(limit - 5.0, maxf(1.0, limit / 2.0))
	var late := inverse_lerp(start, limit, depth - 1 + clampf(first / maxf(second - first, 1e-9), 0.0, 1.0))
	return maxf(by_size, clampf(late, 0.0, 1.0) ** 2.0)


func _set_frustum(front: Plane) -> void:
	frustum = [front]
	for index: int in corners.size():
		var normal := corners[index - 1].normalized().cross(corners[index].normalized())
		if normal.length() > 1e-5:
			frustum.append(Plane(normal.normalized(), 0.0))


## The views that could open from this one.
func _look(focal: float, screen: Vector2, smallest: float) -> Array[LimenView]:
	var found: Array[LimenView] = []
	var to_camera := eye.affine_inverse()
	for seen: LimenGate in space.gates:
		if not seen.exists or not seen.exit or depth >= seen.extras.number("max_depth"):
			continue
		if seen.plane.distance_to(eye.origin) <= 0.0 or (gate and seen.pose == gate.exit.pose):
			continue
		var view := LimenView.new()
		view.corners = _clipped(to_camera * seen.corners, to_camera * seen.pose.origin, seen.radius / eye.basis.x.length())
		view._measure(focal, screen)
		if view.pixels < maxf(smallest, 1e-3):
			continue
		view.space = seen.exit.space
		view.parent = self
		view.gate = seen
		view.depth = depth + 1
		found.append(view)
	return found


func _clipped(outline: PackedVector3Array, centre: Vector3, radius: float) -> PackedVector3Array:
	for plane: Plane in frustum:
		if plane.distance_to(centre) > radius:
			return PackedVector3Array()
	# In millimetres, because Godot takes a corner within 0.00001 of a plane to lie in it.
	var large := Transform3D.IDENTITY.scaled(Vector3.ONE * 1000.0) * outline
	for plane: Plane in frustum:
		large = Geometry3D.clip_polygon(large, Plane(plane.normal, plane.d * 1000.0))
	return Transform3D.IDENTITY.scaled(Vector3.ONE / 1000.0) * large


func _measure(focal: float, screen: Vector2) -> void:
	var window := PackedVector2Array()
	for corner: Vector3 in corners:
		distance = minf(distance, -corner.z)
		window.append(screen / 2.0 + Vector2(corner.x, -corner.y) * (focal / maxf(-corner.z, 1e-9)))
	for index: int in window.size():
		box = box.expand(window[index]) if index > 0 else Rect2(window[0], Vector2.ZERO)
		pixels += (window[index] - window[0]).cross(window[index - 1] - window[0]) / 2.0
	box = box.intersection(Rect2(Vector2.ZERO, screen))
