class_name LimenReshaper
extends Node
## Subtracts cuts that change in play from one object's mesh and colliders, whenever one of them has changed.

## Further than any face of a cut reaches, in metres.
const FAR := 1000.0

var cuts: Array[LimenEntry] = []

var _entry: LimenEntry
var _world: LimenWorld
var _whole: Mesh
## The faces that the cuts lay bare.
var _exposed := MeshInstance3D.new()
var _originals: Array[Node]
var _pieces: Array[CollisionShape3D] = []
## Of the cuts that touched it at the last change, in its frame.
var _poses: Dictionary[LimenEntry, Transform3D] = {}


func _init(entry: LimenEntry, world: LimenWorld) -> void:
	_entry = entry
	_world = world
	_originals = entry.colliders()
	var mesh := entry.node as MeshInstance3D
	_whole = mesh.mesh if mesh else null
	entry.node.add_child(_exposed)
	world.surfaces.fit(_exposed)
	# After rules have run.
	process_physics_priority = 1200


func _physics_process(_delta: float) -> void:
	update()


## An entry's convex solids, each as an array of planes that face out.
static func solids_of(entry: LimenEntry, pose: Transform3D) -> Array[Array]:
	var solids: Array[Array] = []
	for faces: Array in entry.extras.list("solids"):
		var planes: Array[Plane] = []
		for numbers: Array in faces:
			planes.append(pose * Plane(LimenExtras.vector_of(numbers), PackedFloat64Array(numbers)[3]))
		solids.append(planes)
	return solids


func update() -> void:
	var poses: Dictionary[LimenEntry, Transform3D] = {}
	for cut: LimenEntry in cuts:
		if cut.is_present and cut.world_box().intersects(_entry.world_box()):
			poses[cut] = _entry.node.global_transform.affine_inverse() * cut.node.global_transform
	var is_unmoved := func(cut: LimenEntry) -> bool: return _poses.has(cut) and _poses[cut].is_equal_approx(poses[cut])
	if poses.size() == _poses.size() and poses.keys().all(is_unmoved):
		return
	_poses = poses
	var holes: Array[Array] = []
	for cut: LimenEntry in poses:
		holes.append_array(LimenReshaper.solids_of(cut, poses[cut]))
	_cut_colliders(holes)
	if _whole:
		_cut_mesh(holes)
		_expose_faces(holes)
	_world.copies.remove(_entry)
	_world.copies.repeat(_entry)


func _cut_colliders(holes: Array[Array]) -> void:
	for piece: CollisionShape3D in _pieces:
		piece.free()
	_pieces.clear()
	for original: CollisionShape3D in _originals:
		var shapes: Array[Shape3D] = [original.shape]
		for hole: Array[Plane] in holes:
			var planes: Array[Plane] = []
			planes.assign(hole.map(func(plane: Plane) -> Plane: return original.transform.affine_inverse() * plane))
			var rest: Array[Shape3D] = []
			for shape: Shape3D in shapes:
				var parts := LimenShapes.split(shape, planes)
				rest.append_array(parts.slice(1) if parts else [shape])
			shapes = rest
		original.disabled = shapes.size() != 1 or shapes[0] != original.shape
		for shape: Shape3D in shapes if original.disabled else []:
			_pieces.append(CollisionShape3D.new())
			_pieces[-1].shape = shape
			_pieces[-1].transform = original.transform
			original.add_sibling(_pieces[-1])


## The parts of a polygon that lie outside all the holes.
func _outside(polygon: PackedVector3Array, holes: Array[Array]) -> Array[PackedVector3Array]:
	var parts: Array[PackedVector3Array] = [polygon]
	for hole: Array[Plane] in holes:
		var rest: Array[PackedVector3Array] = []
		for part: PackedVector3Array in parts:
			for plane: Plane in hole:
				# A face that lies in a hole's side stays only if the hole is in front of it.
				if Array(part).all(plane.has_point.bind(1e-4)):
					if part.size() > 2 and Plane(part[0], part[1], part[2]).normal.dot(plane.normal) < 0.0:
						rest.append(part)
						break
					continue
				rest.append(Geometry3D.clip_polygon(part, -plane))
				part = Geometry3D.clip_polygon(part, plane)
		parts.assign(rest.filter(func(part: PackedVector3Array) -> bool: return part.size() > 2))
	return parts


func _cut_mesh(holes: Array[Array]) -> void:
	var mesh := ArrayMesh.new()
	for surface: int in _whole.get_surface_count():
		var source := MeshDataTool.new()
		source.create_from_surface(_whole as ArrayMesh, surface)
		var tool := SurfaceTool.new()
		tool.begin(Mesh.PRIMITIVE_TRIANGLES)
		tool.set_material(source.get_material())
		for face: int in source.get_face_count():
			var at := Vector3i(source.get_face_vertex(face, 0), source.get_face_vertex(face, 1), source.get_face_vertex(face, 2))
			var triangle: PackedVector3Array = [source.get_vertex(at.x), source.get_vertex(at.y), source.get_vertex(at.z)]
			for part: PackedVector3Array in _outside(triangle, holes):
				for point: Vector3 in LimenShapes.fan_of(part):
					var weights := Geometry3D.get_triangle_barycentric_coords(point, triangle[0], triangle[1], triangle[2])
					tool.set_normal(Basis(source.get_vertex_normal(at.x), source.get_vertex_normal(at.y), source.get_vertex_normal(at.z)) * weights)
					tool.set_uv(source.get_vertex_uv(at.x) * weights.x + source.get_vertex_uv(at.y) * weights.y + source.get_vertex_uv(at.z) * weights.z)
					tool.add_vertex(point)
		tool.commit(mesh)
	var node: MeshInstance3D = _entry.node
	node.mesh = mesh
	_world.surfaces.watch(node)


func _expose_faces(holes: Array[Array]) -> void:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_material(_whole.surface_get_material(0))
	for hole: Array[Plane] in holes:
		var others: Array[Array] = holes.filter(func(other: Array) -> bool: return other != hole)
		for plane: Plane in hole:
			var frame := Transform3D(Basis(Quaternion(Vector3.BACK, plane.normal)), plane.get_center())
			var face := frame * PackedVector3Array([Vector3(-FAR, -FAR, 0), Vector3(FAR, -FAR, 0), Vector3(FAR, FAR, 0), Vector3(-FAR, FAR, 0)])
			for solid: Array[Plane] in LimenReshaper.solids_of(_entry, Transform3D.IDENTITY):
				for part: PackedVector3Array in _outside(_within(face, plane, hole + solid), others):
					for point: Vector3 in LimenShapes.fan_of(part):
						tool.set_normal(-plane.normal)
						tool.set_uv(Vector2((point * frame).x, -(point * frame).y))
						tool.add_vertex(point)
	_exposed.mesh = tool.commit()


## The part of a hole's face that is behind all the other planes. Nothing if it lies in the object's own surface.
func _within(face: PackedVector3Array, own: Plane, planes: Array) -> PackedVector3Array:
	var coplanar := 0
	for plane: Plane in planes:
		if plane.normal.distance_to(own.normal) < 1e-4 and absf(plane.d - own.d) < 1e-3:
			coplanar += 1
		else:
			face = Geometry3D.clip_polygon(face, plane)
	return face if coplanar == 1 else PackedVector3Array()
