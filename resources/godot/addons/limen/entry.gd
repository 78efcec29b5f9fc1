class_name LimenEntry
extends RefCounted
## An object, a portal, a light, a volume, an entity or a group of the level, as it is in play.

var id: String
var kind: String
var extras: LimenExtras
## A volume's is an [Area3D], a body's a [RigidBody3D], and a group has none.
var node: Node3D
## Its pose in the level.
var rest: Transform3D
## Around its meshes and colliders, in its node's frame.
var box := AABB()
## From `rest` to where it is now, and how that has changed in the latest physics tick.
var displacement := Transform3D.IDENTITY
var motion := Transform3D.IDENTITY
## The displacement of what it follows.
var inherited := Transform3D.IDENTITY
## The entries that move with it.
var followers: Array[LimenEntry] = []
## Of a group: all that it holds, at any depth, but groups.
var members: Array[LimenEntry] = []
## Null until it first moves by itself.
var mover: LimenMover
var portal: LimenPortal
## Of a rigid body.
var traveller: LimenTraveller
## Its colliders and lights in other cells of a space that wraps, with their offsets.
var copies: Dictionary[Node3D, Vector3] = {}
## Its shapes, if they are part of the rigid body that it follows.
var body_colliders: Array[Node] = []
var is_present := true:
	set(value):
		is_present = value
		for collider: CollisionShape3D in body_colliders:
			collider.disabled = not value
		for one: Node3D in nodes():
			one.visible = value
			one.process_mode = Node.PROCESS_MODE_INHERIT if value else Node.PROCESS_MODE_DISABLED
var space: LimenSpace:
	get:
		return traveller.space if traveller else _space.get_ref()

var _space: WeakRef
var _is_kinematic := false


func _init(data: LimenExtras, own_node: Node3D, home: LimenSpace) -> void:
	extras = data
	id = data.text("id")
	kind = data.text("kind")
	node = own_node
	_space = weakref(home)
	if not node:
		rest = Transform3D(data.pose().basis, home.node.global_position + data.vector("pivot"))
		return
	rest = node.global_transform
	node.set_meta(&"limen_entry", weakref(self))
	var boxes: Array[AABB] = []
	for part: Node in [node] + Array(node.find_children("*", "", true, false)):
		var mesh := part as MeshInstance3D
		var collider := part as CollisionShape3D
		if mesh:
			boxes.append(rest.affine_inverse() * mesh.global_transform * mesh.get_aabb())
		elif collider:
			boxes.append(rest.affine_inverse() * collider.global_transform * LimenShapes.bounds_of(collider.shape))
	box = boxes[0] if boxes else AABB(-data.vector("size") / 2.0, data.vector("size"))
	for part_box: AABB in boxes:
		box = box.merge(part_box)


## The entry that a collider, or any other node, is part of. Null if it is none of the level's.
static func of(part: Object) -> LimenEntry:
	var holder := part as Node
	while holder and not holder.has_meta(&"limen_entry"):
		holder = holder.get_parent()
	if not holder:
		return null
	var found: WeakRef = holder.get_meta(&"limen_entry")
	return found.get_ref()


## Its node and its copies.
func nodes() -> Array[Node3D]:
	var all: Array[Node3D] = copies.keys()
	if node:
		all.append(node)
	return all


## What an action on it acts on: itself, or a group's members.
func parts() -> Array[LimenEntry]:
	if kind == "group":
		return members
	return [self]


## Itself, and all that follow it at any remove.
func with_followers() -> Array[LimenEntry]:
	var all: Array[LimenEntry] = [self]
	for follower: LimenEntry in followers:
		all.append_array(follower.with_followers())
	return all


func colliders() -> Array[Node]:
	if body_colliders:
		return body_colliders
	return node.find_children("*", "CollisionShape3D", true, false) if node else ([] as Array[Node])


func world_box() -> AABB:
	return node.global_transform * box


func ensure_mover() -> LimenMover:
	if not mover:
		mover = LimenMover.new(extras, rest.translated_local(extras.vector("pivot")) if node else rest)
	return mover


## Puts it and its followers where their movers say. A jump gives no velocity to what touches them.
func displace(is_jump: bool) -> void:
	var next := inherited * mover.displacement() if mover else inherited
	motion = Transform3D.IDENTITY if is_jump else next * displacement.affine_inverse()
	displacement = next
	if node:
		_set_kinematic(not is_jump)
		node.global_transform = next * rest
		for copy: Node3D in copies:
			copy.global_transform = node.global_transform.translated(copies[copy])
		if is_jump:
			node.reset_physics_interpolation()
	if portal:
		portal.follow_node(is_jump)
	for follower: LimenEntry in followers:
		follower.inherited = next
		follower.displace(is_jump)


## Call it when it has not moved in this tick, but did in the one before.
func come_to_rest() -> void:
	motion = Transform3D.IDENTITY
	if portal:
		portal.follow_node()


## The physics server gives a kinematic body the velocity of its steps, so that friction carries its load.
func _set_kinematic(is_kinematic: bool) -> void:
	if _is_kinematic == is_kinematic:
		return
	_is_kinematic = is_kinematic
	for holder: Node3D in nodes():
		for body: StaticBody3D in holder.find_children("*", "StaticBody3D", true, false):
			PhysicsServer3D.body_set_mode(body.get_rid(), PhysicsServer3D.BODY_MODE_KINEMATIC if is_kinematic else PhysicsServer3D.BODY_MODE_STATIC)
