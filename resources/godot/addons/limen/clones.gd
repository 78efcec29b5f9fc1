class_name LimenClones
extends Node
## Draws a traveller in its space, and a copy of its meshes beyond the portal that it is part way through.

var _traveller: LimenTraveller
## By the instance id of the mesh that each copies.
var _clones: Dictionary[int, MeshInstance3D] = {}


func _init(traveller: LimenTraveller) -> void:
	_traveller = traveller
	# Run after the world has assigned render layers.
	process_priority = 1001


func _process(_delta: float) -> void:
	if not _traveller.is_physics_processing():
		return
	var body := _traveller.body
	var side := _traveller.straddled_side()
	var unused := _clones.duplicate()
	for visual: VisualInstance3D in body.find_children("*", "VisualInstance3D", true, false):
		if is_ancestor_of(visual):
			continue
		LimenSpace.put_on_layer(visual, maxi(_traveller.space.layer, 0))
		var mesh := visual as MeshInstance3D
		if side and mesh and mesh.mesh and mesh.is_visible_in_tree():
			unused.erase(mesh.get_instance_id())
			var clone := _clone_of(mesh)
			clone.transform = side.warp_at(body.global_position) * mesh.global_transform
			LimenSpace.put_on_layer(clone, maxi(side.exit.space.layer, 0))
	for id: int in unused:
		_clones[id].free()
		_clones.erase(id)


func _clone_of(mesh: MeshInstance3D) -> MeshInstance3D:
	if not _clones.has(mesh.get_instance_id()):
		var clone := MeshInstance3D.new()
		clone.mesh = mesh.mesh
		clone.skin = mesh.skin
		clone.cast_shadow = mesh.cast_shadow
		add_child(clone)
		if mesh.skin and mesh.has_node(mesh.skeleton):
			clone.skeleton = mesh.get_node(mesh.skeleton).get_path()
		for surface: int in mesh.mesh.get_surface_count():
			clone.set_surface_override_material(surface, LimenWorld.above(self).surfaces.material_of(mesh, surface))
		_clones[mesh.get_instance_id()] = clone
	return _clones[mesh.get_instance_id()]
