class_name LimenShapes
extends RefCounted
## Measures, scales and splits collision shapes.


static func bounds_of(shape: Shape3D) -> AABB:
	var points := _points_of(shape)
	if not points:
		return shape.get_debug_mesh().get_aabb()
	var box := AABB(points[0], Vector3.ZERO)
	for point: Vector3 in points:
		box = box.expand(point)
	return box


## Returns a copy with scaled dimensions, because Jolt sweeps a scaled shape wrongly.
static func resized(shape: Shape3D, factor: float) -> Shape3D:
	var copy: Shape3D = shape.duplicate()
	for property: StringName in [&"radius", &"height", &"size"]:
		if property in shape:
			copy.set(property, shape.get(property) * factor)
	var hull := copy as ConvexPolygonShape3D
	if hull:
		hull.points = Transform3D.IDENTITY.scaled(Vector3.ONE * factor) * hull.points
	return copy


## Splits a box, a hull or a mesh by the planes of a convex volume, which face out. The first of the result is the
## part inside, and the others make up the rest. It is empty if nothing is inside, or for any other shape.
static func split(shape: Shape3D, planes: Array[Plane]) -> Array[Shape3D]:
	if shape is ConcavePolygonShape3D:
		return _split_triangles(_points_of(shape), planes)
	var parts: Array[Shape3D] = []
	var inside := _points_of(shape)
	for plane: Plane in planes:
		var outside := _clip_hull(inside, -plane)
		inside = _clip_hull(inside, plane)
		if not inside:
			return []
		if outside:
			parts.append(_hull_of(outside))
	parts.push_front(_hull_of(inside))
	return parts


static func _points_of(shape: Shape3D) -> PackedVector3Array:
	var box := shape as BoxShape3D
	var hull := shape as ConvexPolygonShape3D
	var mesh := shape as ConcavePolygonShape3D
	var points := hull.points if hull else (mesh.get_faces() if mesh else PackedVector3Array())
	for corner: int in 8 if box else 0:
		points.append(AABB(-box.size / 2.0, box.size).get_endpoint(corner))
	return points


static func _hull_of(points: PackedVector3Array) -> ConvexPolygonShape3D:
	var hull := ConvexPolygonShape3D.new()
	hull.points = points
	return hull


## The vertices of what lies behind the plane. Empty if that is under a millimetre thick.
static func _clip_hull(points: PackedVector3Array, plane: Plane) -> PackedVector3Array:
	var kept := PackedVector3Array()
	var section := PackedVector2Array()
	var frame := Transform3D(Basis(Quaternion(Vector3.BACK, plane.normal)), plane.get_center())
	var depth := 0.0
	for point: Vector3 in points:
		var height := plane.distance_to(point)
		if height > 0.0:
			continue
		depth = maxf(depth, -height)
		kept.append(point)
		for other: Vector3 in points:
			var other_height := plane.distance_to(other)
			if other_height > 0.0:
				var crossing := point.lerp(other, height / (height - other_height)) * frame
				section.append(Vector2(crossing.x, crossing.y))
	for corner: Vector2 in Geometry2D.convex_hull(section) if section else section:
		kept.append(frame * Vector3(corner.x, corner.y, 0.0))
	return kept if depth > 1e-3 else PackedVector3Array()


static func _split_triangles(faces: PackedVector3Array, planes: Array[Plane]) -> Array[Shape3D]:
	var inside := PackedVector3Array()
	var outside := PackedVector3Array()
	for first: int in range(0, faces.size(), 3):
		var polygon := faces.slice(first, first + 3)
		for plane: Plane in planes:
			outside.append_array(fan_of(Geometry3D.clip_polygon(polygon, -plane)))
			polygon = Geometry3D.clip_polygon(polygon, plane)
		inside.append_array(fan_of(polygon))
	var parts: Array[Shape3D] = []
	for triangles: PackedVector3Array in [inside, outside]:
		if inside and triangles:
			var mesh := ConcavePolygonShape3D.new()
			mesh.set_faces(triangles)
			parts.append(mesh)
	return parts


## The triangles of a convex polygon, three vertices each.
static func fan_of(polygon: PackedVector3Array) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	for last: int in range(2, polygon.size()):
		triangles.append_array([polygon[0], polygon[last - 1], polygon[last]])
	return triangles
