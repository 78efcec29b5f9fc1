class_name LimenTriggers
extends RefCounted
## Detects the events of rules that depend on where travellers are, and on what the player sees.

## The largest gap under a traveller that still counts as standing, at size 1.
const STANDING_GAP := 0.02

var _world: LimenWorld


func _init(world: LimenWorld) -> void:
	_world = world


## How often the rule's event has happened in this tick.
func count(rule: LimenRule, checks_sight: bool) -> int:
	match rule.event:
		"enter", "leave":
			return _count_volume_events(rule)
		"cross":
			return _count_crossings(rule.trigger)
		"step-on", "step-off":
			var was_pressed := not rule.touching.is_empty()
			_update_plate(rule)
			var is_pressed := not rule.touching.is_empty()
			return int(is_pressed != was_pressed and is_pressed == (rule.event == "step-on"))
		"in-sight", "out-of-sight" when checks_sight:
			var was_visible := rule.is_target_visible
			rule.is_target_visible = _is_target_visible(rule.trigger, was_visible)
			return int(rule.is_target_visible != was_visible and rule.is_target_visible == (rule.event == "in-sight"))
	return 0


func _travellers_of(trigger: LimenExtras) -> Array[LimenTraveller]:
	var found: Array[LimenTraveller] = []
	var who := trigger.text("who")
	var named := _world.find_entry("object", trigger.text("body"))
	if who != "player" and not trigger.has("body"):
		found.assign(_world.travellers)
		found.erase(_world.player)
	elif who != "player" and named and named.traveller:
		found.append(named.traveller)
	if who != "body" and _world.player:
		found.append(_world.player)
	return found


func _count_volume_events(rule: LimenRule) -> int:
	var volume := _world.find_entry("volume", rule.trigger.text("volume"))
	var times := 0
	for traveller: LimenTraveller in _travellers_of(rule.trigger) if volume else []:
		var is_inside := volume.is_present and traveller.space == volume.space and _touches(traveller, volume)
		if is_inside == rule.touching.has(traveller.get_instance_id()):
			continue
		if is_inside:
			rule.touching[traveller.get_instance_id()] = true
		else:
			rule.touching.erase(traveller.get_instance_id())
		times += int(is_inside == (rule.event == "enter"))
	return times


## The area reports overlaps a tick late, and misses what is fast. So the path of the centre counts too.
func _touches(traveller: LimenTraveller, volume: LimenEntry) -> bool:
	var area: Area3D = volume.node
	var centre := traveller.body.global_position
	centre -= volume.space.lattice.offset_of(centre - area.global_position)
	var passes: Variant = volume.box.intersects_segment(area.to_local(centre - traveller.step), area.to_local(centre))
	return traveller.body.can_process() and (passes != null or area.overlaps_body(traveller.body))


func _count_crossings(trigger: LimenExtras) -> int:
	var times := 0
	for traveller: LimenTraveller in _travellers_of(trigger):
		var side := traveller.crossed_side
		if side and (_counts(trigger, side.portal, not side.is_back) or _counts(trigger, side.exit.portal, side.is_back)):
			times += 1
	return times


func _counts(trigger: LimenExtras, portal: LimenPortal, goes_in: bool) -> bool:
	return portal.id == trigger.text("portal") and trigger.text("direction") != ("out" if goes_in else "in")


func _update_plate(rule: LimenRule) -> void:
	var plate := _world.find_entry("object", rule.trigger.text("object"))
	var before := rule.touching
	rule.touching = {}
	if not plate or not plate.is_present:
		return
	var box := plate.world_box()
	for traveller: LimenTraveller in _travellers_of(rule.trigger):
		# A body that bounces still counts while it is directly above.
		var may_rebound := before.has(traveller.get_instance_id()) and traveller.body is RigidBody3D and not traveller.is_held
		var gap := traveller.body.global_position.distance_to(box.get_center()) if may_rebound else STANDING_GAP * traveller.size
		if (may_rebound or traveller.is_near(box)) and traveller.space == plate.space and _is_above(traveller, plate, gap):
			rule.touching[traveller.get_instance_id()] = true


func _is_above(traveller: LimenTraveller, plate: LimenEntry, gap: float) -> bool:
	var down := traveller.gravity.normalized()
	var contacts := traveller.contacts(down * gap)
	for index: int in contacts.get_collision_count():
		if LimenEntry.of(contacts.get_collider(index)) == plate and contacts.get_collision_normal(index).dot(down) <= -0.5:
			return true
	return false


## A target becomes visible when it is certainly on screen, and invisible when it certainly is not.
func _is_target_visible(trigger: LimenExtras, was_visible: bool) -> bool:
	var sight := LimenSight.new(_world, was_visible)
	for kind: String in ["object", "portal", "volume"]:
		var entry := _world.find_entry(kind, trigger.text(kind))
		if entry and entry.is_present and sight.sees(entry, entry.node.global_transform):
			return true
	return false
