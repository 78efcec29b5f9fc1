class_name LimenActions
extends RefCounted
## Carries out the actions of rules on the world, and tells whether one would be seen or must wait.

const ON_OBJECTS: Array[String] = ["show", "hide", "move", "turn", "pause", "resume"]
## An action replaces a waiting one of its own family on the same target.
const FAMILIES: Dictionary[String, String] = {"close": "open", "hide": "show", "resume": "pause", "switch-off": "switch-on"}
## A traveller is in the way if it reaches this far into a shape, in metres.
const OVERLAP := 0.03

var _world: LimenWorld


func _init(world: LimenWorld) -> void:
	_world = world


## The object, the light, the portal or the group that it names. Null if there is none.
func target_of(action: LimenExtras) -> LimenEntry:
	for kind: String in ["group", "object", "portal"]:
		if action.has(kind):
			return _world.find_entry(kind, action.text(kind))
	return _world.find_entry("light", action.text("light"), action.text("space"))


func is_on_object(action: LimenExtras) -> bool:
	return action.text("do") in ON_OBJECTS


func supersedes(newer: LimenExtras, older: LimenExtras) -> bool:
	if FAMILIES.get(newer.text("do"), newer.text("do")) != FAMILIES.get(older.text("do"), older.text("do")):
		return false
	var target := target_of(older)
	return target != null and (target.portal in _portals_of(newer) if older.has("portal") else target == target_of(newer))


func run(action: LimenExtras, animates: bool) -> void:
	var target := target_of(action)
	var type := action.text("do")
	var seconds := action.number("seconds") if animates else 0.0
	match type:
		"relink", "open", "close":
			_change_portals(action)
		"move", "turn" when target:
			_send(target, action, seconds)
		"checkpoint":
			_world.set_checkpoint(_world.find_entry("volume", action.text("volume")))
		"message" when action.text("text"):
			_world.message_shown.emit(action.text("text"))
		"finish":
			_world.finish(action.text("text"))
		"signal":
			_world.entities.send(action.text("entity"), action.text("name"))
		"gravity":
			var space: LimenSpace = _world.spaces.get(action.text("space"), _world.player.space if _world.player else null)
			if space:
				space.gravity = action.vector("gravity")
		_ when target:
			for entry: LimenEntry in target.parts():
				_change(entry, type, action, seconds)


## Whether a traveller is part way through a portal that it changes, or is where it would put an object at once.
func is_blocked(action: LimenExtras, animates: bool) -> bool:
	for portal: LimenPortal in _changed_portals_of(action):
		if _world.is_traveller_in(portal):
			return true
	var poses := _poses_after(action, animates)
	for entry: LimenEntry in poses:
		if entry.portal and _world.is_traveller_in(entry.portal):
			return true
		# When a cut moves or is hidden, its old hole becomes solid.
		if entry.extras.has("cut_targets") and action.text("do") != "show" and _is_traveller_in_hole(entry):
			return true
		if entry.kind == "object" and action.text("do") != "hide" and _overlaps_traveller(entry, poses[entry]):
			return true
	return false


func would_be_seen(action: LimenExtras, sight: LimenSight) -> bool:
	for portal: LimenPortal in _changed_portals_of(action):
		if portal.is_present and sight.sees(LimenEntry.of(portal), portal.global_transform):
			return true
	var poses := _poses_after(action, false)
	for entry: LimenEntry in poses:
		if entry.kind in ["object", "portal"] and (sight.sees(entry, entry.node.global_transform) or sight.sees(entry, poses[entry])):
			return true
	return false


func _change(entry: LimenEntry, type: String, action: LimenExtras, seconds: float) -> void:
	match type:
		"show", "hide":
			_world.set_present(entry, type == "show")
		"switch-on", "switch-off" when entry.kind == "light":
			entry.is_present = type == "switch-on"
		"dim" when entry.kind == "light":
			_world.movers.dim(entry, action.number("brightness"), seconds)
		"pause", "resume" when entry.mover:
			entry.mover.is_running = type == "resume"
			_world.movers.start(entry)


## The portal that it names, and the other end if it acts both ways.
func _portals_of(action: LimenExtras) -> Array[LimenPortal]:
	var entry := _world.find_entry("portal", action.text("portal"))
	var exit := _world.find_entry("portal", action.text("to"))
	if not entry or (action.text("do") == "relink" and not exit):
		return []
	var portal := entry.portal
	var other := exit.portal if exit else (portal.link if portal.link and portal.link.link == portal else null)
	if other and other != portal and action.flag("both_ways", true):
		return [portal, other]
	return [portal]


func _changed_portals_of(action: LimenExtras) -> Array[LimenPortal]:
	var all := _portals_of(action)
	var changed: Array[LimenPortal] = []
	for index: int in all.size():
		var is_relinked := action.has("to") and (all[index].is_mirror or all[index].link != _new_link(action, all, index))
		if is_relinked or (not action.has("to") and all[index].is_closed != (action.text("do") == "close")):
			changed.append(all[index])
	return changed


func _new_link(action: LimenExtras, portals: Array[LimenPortal], index: int) -> LimenPortal:
	return portals[0] if index == 1 else _world.find_entry("portal", action.text("to")).portal


func _change_portals(action: LimenExtras) -> void:
	var all := _portals_of(action)
	for index: int in all.size():
		if action.has("to"):
			all[index].link = _new_link(action, all, index)
			all[index].is_mirror = false
		else:
			all[index].is_closed = action.text("do") == "close"
		all[index].refresh()
		_world.wake_bodies()


func _goal_of(entry: LimenEntry, action: LimenExtras) -> Vector3:
	var is_move := action.text("do") == "move"
	var goal := action.vector("offset" if is_move else "angles")
	var last := entry.ensure_mover().offset.target if is_move else entry.ensure_mover().angles.target
	return Vector3.ZERO if action.flag("toggle") and goal == last else goal


func _send(entry: LimenEntry, action: LimenExtras, seconds: float) -> void:
	var goal := _goal_of(entry, action)
	var value := entry.mover.offset if action.text("do") == "move" else entry.mover.angles
	value.go_to(goal, 0.0 if entry.traveller else seconds, action.text("ease"))
	if entry.traveller:
		var body: RigidBody3D = entry.node
		body.linear_velocity = Vector3.ZERO
		body.angular_velocity = Vector3.ZERO
		entry.traveller.is_held = false
		entry.traveller.place(_world.spaces[entry.extras.text("space")], entry.mover.displacement() * entry.rest)
	elif value.is_done():
		entry.displace(true)
	else:
		_world.movers.start(entry)
	_world.wake_bodies()


## The entries that it would show, hide or move at once, each with the pose that its node would have.
func _poses_after(action: LimenExtras, animates: bool) -> Dictionary[LimenEntry, Transform3D]:
	var poses: Dictionary[LimenEntry, Transform3D] = {}
	var target := target_of(action) if is_on_object(action) else null
	var type := action.text("do")
	if target and type in ["show", "hide"]:
		for entry: LimenEntry in target.parts():
			if entry.is_present != (type == "show"):
				poses[entry] = entry.node.global_transform
	elif target and type in ["move", "turn"] and (not animates or action.number("seconds") == 0.0 or target.traveller):
		var goal := _goal_of(target, action)
		var mover := target.mover
		var own := mover.displacement_at(goal, mover.angles.value) if type == "move" else mover.displacement_at(mover.offset.value, goal)
		var jump := target.inherited * own * target.displacement.affine_inverse()
		for entry: LimenEntry in target.with_followers():
			if entry.node and entry.is_present and (entry.traveller or not jump.is_equal_approx(Transform3D.IDENTITY)):
				poses[entry] = jump * (entry.rest if entry.traveller else entry.node.global_transform)
	return poses


func _is_traveller_in_hole(cut: LimenEntry) -> bool:
	for traveller: LimenTraveller in _world.travellers:
		var body_box := (traveller.body.global_transform * traveller.box).grow(-OVERLAP)
		for id: String in cut.extras.list("cut_targets"):
			if body_box.intersects(cut.world_box().intersection(_world.find_entry("object", id).world_box())):
				return true
	return false


func _overlaps_traveller(entry: LimenEntry, pose: Transform3D) -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	for collider: CollisionShape3D in entry.colliders():
		var size := LimenShapes.bounds_of(collider.shape).get_shortest_axis_size()
		query.shape = collider.shape
		query.transform = pose * entry.node.global_transform.affine_inverse() * collider.global_transform
		for traveller: LimenTraveller in _world.travellers:
			if traveller != entry.traveller and traveller.is_near(pose * entry.box) and traveller.depth_in(query) > minf(OVERLAP, size / 2.0):
				return true
	return false
