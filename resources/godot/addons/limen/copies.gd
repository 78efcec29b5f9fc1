class_name LimenCopies
extends Node
## Repeats a space that wraps: its meshes in every cell that is seen, and the colliders and lights that reach the home cell.

## How far beyond a face of the cell a traveller can touch things, in metres.
const REACH := 3.0

var _world: LimenWorld
## The basis for which each has its offsets.
var _bases: Dictionary[MultiMeshInstance3D, Basis] = {}
var _offsets: Dictionary[MultiMeshInstance3D, PackedVector3Array] = {}


func _init(world: LimenWorld) -> void:
	_world = world
	process_priority = 999


func _process(_delta: float) -> void:
	for copies: MultiMeshInstance3D in _bases.keys():
		if copies.global_basis != _bases[copies]:
			_place(copies)


## Adds the copies of an entry, if its space wraps.
func repeat(entry: LimenEntry) -> void:
	var lattice := entry.space.lattice
	if not entry.node or not lattice.is_periodic:
		return
	var light := entry.node as Light3D
	var is_on_body := entry.traveller != null or entry.node.get_parent() is RigidBody3D
	var box := entry.world_box().grow(light.get_param(Light3D.PARAM_RANGE) if light else REACH)
	var may_move := entry.mover != null or entry.extras.has("parent") or _world.rules.moves(entry)
	for offset: Vector3 in lattice.offsets(1) if may_move else lattice.offsets_into_cell(box):
		if not is_on_body:
			_add_copy(entry, offset)
	var offsets := lattice.offsets(lattice.repeats)
	for part: Node in [entry.node] + Array(entry.node.find_children("*", "MeshInstance3D", true, false)):
		var mesh := part as MeshInstance3D
		if mesh and mesh.mesh and offsets and LimenEntry.of(mesh) == entry:
			_repeat_mesh(mesh, offsets)


func remove(entry: LimenEntry) -> void:
	if not entry.space.lattice.is_periodic:
		return
	for traveller: LimenTraveller in _world.travellers:
		traveller.close_plugs()
	for copy: Node3D in entry.copies.keys():
		for side: LimenGate in entry.space.gates:
			side.plugs.assign(side.plugs.filter(func(plug: PhysicsBody3D) -> bool: return plug.get_parent() != copy))
		copy.free()
	entry.copies.clear()
	for copies: MultiMeshInstance3D in entry.node.find_children("*", "MultiMeshInstance3D", true, false):
		if _offsets.erase(copies):
			copies.free()


func _add_copy(entry: LimenEntry, offset: Vector3) -> void:
	if entry.kind == "volume":
		var collider := CollisionShape3D.new()
		var original: CollisionShape3D = entry.node.get_child(0)
		collider.shape = original.shape
		collider.position = offset * entry.node.global_basis
		entry.node.add_child(collider)
		return
	var copy: Node3D = entry.node.duplicate(0) if entry.kind == "light" else Node3D.new()
	copy.set_meta(&"limen_entry", weakref(entry))
	for solid: StaticBody3D in entry.node.find_children("*", "StaticBody3D", false, false):
		var solid_copy: StaticBody3D = solid.duplicate(0)
		copy.add_child(solid_copy)
		for side: LimenGate in entry.space.gates:
			if solid in side.plugs:
				side.plugs.append(solid_copy)
	copy.transform = entry.node.transform.translated(offset)
	copy.process_mode = entry.node.process_mode
	entry.space.node.add_child(copy)
	entry.copies[copy] = offset


func _repeat_mesh(mesh: MeshInstance3D, offsets: PackedVector3Array) -> void:
	var copies := MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.instance_count = offsets.size()
	copies.multimesh.mesh = _world.surfaces.mesh_with_materials(mesh)
	copies.cast_shadow = mesh.cast_shadow
	copies.layers = mesh.layers
	mesh.add_child(copies)
	_offsets[copies] = offsets
	_place(copies)
	copies.tree_exiting.connect(func() -> void: _bases.erase(copies))


func _place(copies: MultiMeshInstance3D) -> void:
	_bases[copies] = copies.global_basis
	var to_local := copies.global_basis.inverse()
	var offsets := _offsets[copies]
	for index: int in offsets.size():
		copies.multimesh.set_instance_transform(index, Transform3D(Basis.IDENTITY, to_local * offsets[index]))
