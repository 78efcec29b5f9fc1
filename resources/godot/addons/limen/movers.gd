class_name LimenMovers
extends Node
## Advances what moves, spins, follows a path or dims, once in each physics tick.

## After the movers have taken their step. Riders follow here.
signal advanced

## A traveller that stays this deep in a mover, in metres at size 1, is being crushed.
const CRUSH_DEPTH := 0.02

var portals_on_bodies: Array[LimenPortal] = []

var _world: LimenWorld
var _active: Array[LimenEntry] = []
var _moved: Array[LimenEntry] = []
## The x of each is what multiplies its light's intensity.
var _dimmers: Dictionary[LimenEntry, LimenInterpolation] = {}


func _init(world: LimenWorld) -> void:
	_world = world
	# After characters have moved, and before travellers cross.
	process_physics_priority = 900


func _physics_process(delta: float) -> void:
	var ticked: Array[LimenEntry] = []
	var followers: Dictionary[LimenEntry, bool] = {}
	_active.assign(_active.filter(func(entry: LimenEntry) -> bool: return entry.mover.is_active()))
	for entry: LimenEntry in _active:
		if not _would_crush(entry):
			entry.mover.tick(delta)
			ticked.append(entry)
			for follower: LimenEntry in entry.with_followers().slice(1):
				followers[follower] = true
	# An entry that follows another mover is displaced with that one, and only once.
	var moved := followers.duplicate()
	for entry: LimenEntry in ticked:
		moved[entry] = true
		if not followers.has(entry):
			entry.displace(false)
	for entry: LimenEntry in _moved:
		if not moved.has(entry):
			entry.come_to_rest()
	_moved.assign(moved.keys())
	for portal: LimenPortal in portals_on_bodies:
		portal.follow_node()
	for entry: LimenEntry in _dimmers:
		_dimmers[entry].tick()
		for light: Light3D in entry.nodes():
			light.light_energy = entry.extras.number("intensity") * _dimmers[entry].value.x
	advanced.emit()


## Call it after a change to an entry's mover.
func start(entry: LimenEntry) -> void:
	if entry.ensure_mover().is_active() and entry not in _active:
		_active.append(entry)


## A light that is off comes on from darkness.
func dim(light: LimenEntry, brightness: float, seconds: float) -> void:
	if not _dimmers.has(light) or not light.is_present:
		_dimmers[light] = LimenInterpolation.new(Vector3.ONE if light.is_present else Vector3.ZERO)
	_dimmers[light].go_to(Vector3.ONE * brightness, seconds)
	light.is_present = true


## Whether a traveller is caught between the mover and something else, on the side toward which it last moved.
func _would_crush(entry: LimenEntry) -> bool:
	for part: LimenEntry in entry.with_followers():
		if part.kind != "object" or not part.is_present:
			continue
		var box := part.world_box()
		for traveller: LimenTraveller in _world.travellers:
			if traveller.is_near(box) and _is_crushed(traveller, part, entry.mover):
				return true
	return false


func _is_crushed(traveller: LimenTraveller, part: LimenEntry, mover: LimenMover) -> bool:
	var contacts := traveller.contacts(Vector3.ZERO)
	for index: int in contacts.get_collision_count():
		if LimenEntry.of(contacts.get_collider(index)) != part:
			continue
		var normal := contacts.get_collision_normal(index)
		if mover.step_at(contacts.get_collision_point(index)).dot(normal) <= 0.0:
			continue
		for other: int in contacts.get_collision_count():
			var depth := contacts.get_collision_depth(index) + contacts.get_collision_depth(other)
			var is_opposed := contacts.get_collision_normal(other).dot(normal) < -0.7
			if is_opposed and contacts.get_collider(other) is not RigidBody3D and depth > CRUSH_DEPTH * traveller.size:
				return true
	return false
