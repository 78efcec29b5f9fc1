class_name LimenSpace
extends RefCounted
## A part of the level that is visible from other spaces only through portals.

var id: String
var node: Node3D
var extras: LimenExtras
var gravity: Vector3
## Against its gravity at the start. The sky and the fog keep to it.
var up := Vector3.UP
var bounds: AABB
var lattice: LimenLattice
var gates: Array[LimenGate] = []
## The volumes that have a gravity of their own, smallest first.
var gravity_volumes: Array[LimenEntry] = []
var sky: LimenSky
## The render layer mask of everything under its node; 0 while no view shows it.
var layer := -1:
	set(value):
		if layer != value:
			layer = value
			LimenSpace.put_on_layer(node, value)


func _init(root: Node3D, flat: bool) -> void:
	node = root
	extras = LimenExtras.of(root)
	id = extras.text("id")
	gravity = extras.vector("gravity")
	if not gravity.is_zero_approx():
		up = -gravity.normalized()
	lattice = LimenLattice.new(extras.section("wrap"), root.global_position)
	sky = LimenSky.new(root, up, lattice, flat)
	var boxes: Array[AABB] = []
	for portal: Node3D in LimenExtras.children_of_kind(root, "portal"):
		boxes.append(AABB(portal.global_position, Vector3.ZERO).grow(LimenExtras.of(portal).pair("size").length() / 2.0))
	for mesh: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		boxes.append(mesh.global_transform * mesh.get_aabb())
	for spawn: Node3D in LimenExtras.children_of_kind(root, "spawn"):
		boxes.append(AABB(spawn.global_position, Vector3.ZERO))
	if lattice.is_periodic:
		boxes.append(AABB(lattice.origin - lattice.size / 2.0, lattice.size))
	bounds = boxes[0] if boxes else AABB(root.global_position, Vector3.ZERO)
	for box: AABB in boxes:
		bounds = bounds.merge(box)


## Sets the render layers of a node and of everything under it.
static func put_on_layer(root: Node, mask: int) -> void:
	for found: Node in [root] + Array(root.find_children("*", "VisualInstance3D", true, false)):
		var instance := found as VisualInstance3D
		if instance and instance.layers != mask:
			# Forward+ loses track of which lights reach an instance whose layers change while it is visible.
			RenderingServer.instance_set_visible(instance.get_instance(), false)
			instance.layers = mask
			RenderingServer.instance_set_visible(instance.get_instance(), instance.is_visible_in_tree())


## The first portal side that a move enters, or null.
func first_gate(from: Vector3, to: Vector3) -> LimenGate:
	var first: LimenGate = null
	var min_fraction := INF
	for side: LimenGate in gates:
		var fraction := side.entered_after(from, to) if side.exists else INF
		if fraction < min_fraction:
			first = side
			min_fraction = fraction
	return first


## The smallest volume with a gravity of its own that holds the point, or null.
func gravity_volume_at(point: Vector3) -> LimenEntry:
	for volume: LimenEntry in gravity_volumes:
		var near := point - lattice.offset_of(point - volume.node.global_position)
		if volume.is_present and volume.box.has_point(volume.node.to_local(near)):
			return volume
	return null


## A distance beyond which a camera at this point sees nothing.
func far_distance(eye: Vector3) -> float:
	return bounds.get_center().distance_to(eye) + bounds.size.length() + lattice.size.length() * lattice.repeats
