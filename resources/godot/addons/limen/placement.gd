class_name LimenPlacement
extends RefCounted
## Finds the pose nearest to a hit at which a portal lies wholly on faces that take portals, and clear of obstacles.

## Grid steps tried in each direction, and the largest offset as a fraction of the portal's size.
const SEARCH_STEPS := 12
const MAX_OFFSET := 0.6
## What lies within this fraction of the portal's height in front of it is an obstacle.
const CLEARANCE := 0.04
const SAMPLES := 6

## Valid after fit() has returned true.
var pose: Transform3D

var _hit: LimenRay
var _size: Vector2
var _replaced: LimenPortal
## The triangles in the plane of the hit that take portals, in world coordinates.
var _supports := PackedVector3Array()


func _init(world: LimenWorld, hit: LimenRay, size: Vector2, replaced: LimenPortal) -> void:
	_hit = hit
	_size = size
	_replaced = replaced
	var sphere := SphereShape3D.new()
	sphere.radius = size.length() * 1.2
	var entries: Dictionary[LimenEntry, bool] = {}
	for found: Dictionary in _overlaps(sphere, Transform3D(Basis.IDENTITY, hit.position), 256):
		var collider: Object = found.collider
		entries[LimenEntry.of(collider)] = true
	for entry: LimenEntry in entries:
		if entry and hit.entry and entry.node is MeshInstance3D and entry.displacement == hit.entry.displacement and not world.rules.may_remove(entry):
			_add_supports(entry)


func takes_portal() -> bool:
	pose = Transform3D(Basis(Quaternion(Vector3.BACK, _hit.normal)), _hit.position)
	return _hit.entry != null and _hit.entry.kind == "object" and _is_supported(_supports * pose, Vector2.ZERO)


## It tries the aimed orientation first, then the nearest one that is aligned with the object's axes.
func fit(up: Vector3) -> bool:
	var aimed := up.slide(_hit.normal)
	var axes := _hit.entry.node.global_basis
	var local := aimed * axes
	var nearest := local.abs().max_axis_index()
	for candidate: Vector3 in [aimed, axes[nearest] * signf(local[nearest])]:
		var right := candidate.cross(_hit.normal)
		if right.length() > 1e-4:
			pose = Transform3D(right.normalized(), _hit.normal.cross(right.normalized()), _hit.normal, _hit.position)
			if _slide_to_fit():
				return true
	return false


func _add_supports(entry: LimenEntry) -> void:
	var mesh: MeshInstance3D = entry.node
	var plane := Plane(_hit.normal, _hit.position)
	var to_world := mesh.global_transform.translated(entry.space.lattice.offset_of(_hit.position - mesh.global_position))
	for surface: int in mesh.mesh.get_surface_count():
		if not LimenExtras.of(mesh.mesh.surface_get_material(surface)).flag("takes_portals"):
			continue
		var arrays := mesh.mesh.surface_get_arrays(surface)
		var local: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		var vertices := to_world * local
		for first: int in range(0, indices.size(), 3):
			var triangle: Array[Vector3] = [vertices[indices[first]], vertices[indices[first + 1]], vertices[indices[first + 2]]]
			if triangle.all(plane.has_point.bind(LimenRay.FLUSH)):
				_supports.append_array(triangle)


func _slide_to_fit() -> bool:
	var triangles := _supports * pose
	var offsets: Array[Vector2] = []
	for y: int in range(-SEARCH_STEPS, SEARCH_STEPS + 1):
		for x: int in range(-SEARCH_STEPS, SEARCH_STEPS + 1):
			offsets.append(Vector2(x, y) * _size * (MAX_OFFSET / SEARCH_STEPS))
	offsets.sort_custom(func(a: Vector2, b: Vector2) -> bool: return a.length_squared() < b.length_squared())
	var index := offsets.find_custom(_fits.bind(triangles))
	if index < 0:
		return false
	# Bisect back toward the hit, until the portal touches the obstacle.
	var offset := offsets[index]
	for axis: int in 2:
		var step := Vector2.ZERO
		step[axis] = offset[axis] / 2.0
		for halving: int in 12 if step else 0:
			offset -= step if _fits(offset - step, triangles) else Vector2.ZERO
			step /= 2.0
	pose = pose.translated_local(Vector3(offset.x, offset.y, 0.0))
	return true


func _fits(centre: Vector2, triangles: PackedVector3Array) -> bool:
	var inner := _size - Vector2.ONE * 1e-3
	for y: int in SAMPLES + 1:
		for x: int in SAMPLES + 1:
			if not _is_supported(triangles, centre + (Vector2(x, y) / SAMPLES - Vector2(0.5, 0.5)) * inner):
				return false
	for side: LimenGate in _hit.space.gates:
		var outline := side.corners * pose
		var box := AABB(outline[0], Vector3.ZERO)
		for corner: Vector3 in outline:
			box = box.expand(corner)
		var covered := AABB(Vector3(centre.x - inner.x / 2.0, centre.y - inner.y / 2.0, -LimenRay.FLUSH), Vector3(inner.x, inner.y, CLEARANCE * _size.y))
		if side.exists and side.portal != _replaced and box.grow(1e-4).intersects(covered):
			return false
	var slab := BoxShape3D.new()
	slab.margin = 0.0
	slab.size = Vector3(inner.x, inner.y, CLEARANCE * _size.y)
	var in_front := pose.translated_local(Vector3(centre.x, centre.y, slab.size.z / 2.0 + 2.0 * LimenRay.FLUSH))
	return not _overlaps(slab, in_front, 16).any(func(found: Dictionary) -> bool: return found.collider is StaticBody3D)


func _is_supported(triangles: PackedVector3Array, point: Vector2) -> bool:
	for first: int in range(0, triangles.size(), 3):
		var sides := Vector3.ZERO
		for corner: int in 3:
			var from := triangles[first + corner]
			var along := triangles[first + (corner + 1) % 3] - from
			sides[corner] = Vector2(along.x, along.y).normalized().cross(point - Vector2(from.x, from.y))
		# Godot's front faces are clockwise.
		if sides[sides.max_axis_index()] <= 1e-4:
			return true
	return false


func _overlaps(shape: Shape3D, at: Transform3D, most: int) -> Array[Dictionary]:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.transform = at
	return _hit.space.node.get_world_3d().direct_space_state.intersect_shape(query, most)
