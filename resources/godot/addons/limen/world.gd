@tool
class_name LimenWorld
extends Node3D
## Plays a level exported from Limen. Put its GLB under this node, at the origin and unrotated.
##
## Portals are rendered for the viewport's current camera, whose cull mask and environment this node sets.
## A [LimenTraveller] moves its body through them. Each of the level's own rigid bodies is given one.
## The methods take the ids that the entries have in Limen.

# Its helpers emit most of these.
@warning_ignore_start("unused_signal")
signal rule_fired(rule: String)
signal message_shown(text: String)
signal counter_changed(counter: String, value: int)
signal crossed(traveller: LimenTraveller, gate: LimenGate)
signal finished(text: String)
signal entity_signalled(entity: String, signal_name: String)
@warning_ignore_restore("unused_signal")

## Draws every surface unlit, in exactly its colour, as `limen render --view=flat` does. Read once, at the start.
@export var flat := false
## The scene to instantiate for each entity of a type.
@export var entity_scenes: Dictionary[String, PackedScene] = {}

var extras: LimenExtras
## Keyed by their ids in Limen.
var spaces: Dictionary[String, LimenSpace] = {}
var spawn: Node3D
var views: LimenViews
## Call its fit() on meshes that you add, or they may show on the wrong side of an exit.
var surfaces: LimenSurfaces
var rules: LimenRules
var movers: LimenMovers
var copies: LimenCopies
var entities: LimenEntities
## Null if the level has none.
var gun: LimenGun
## The space that the current camera is in. Set it while that camera is current; for any other, the nearest space is used.
var camera_space: LimenSpace:
	get:
		var camera := get_viewport().get_camera_3d()
		if camera and (not camera_space or camera.get_instance_id() != _placed_camera):
			return space_at(camera.global_position)
		return camera_space
	set(value):
		camera_space = value
		var camera := get_viewport().get_camera_3d()
		_placed_camera = camera.get_instance_id() if camera else 0
## False during the `_ready` of the nodes under it. Those can `await world.ready` before they call its methods.
var is_built := false
var travellers: Array[LimenTraveller] = []
## The traveller whose `is_player` is set, or null.
var player: LimenTraveller
## Where the player respawns: its feet, and the way that it faces.
var checkpoint: LimenViewpoint:
	get:
		if not _checkpoint_volume:
			return checkpoint
		var floor_pose := _checkpoint_volume.node.global_transform.translated_local(Vector3.UP * _checkpoint_volume.box.position.y)
		return LimenViewpoint.new(_checkpoint_volume.space, floor_pose, checkpoint.size)
## The time played. It stops at the finish.
var seconds := 0.0
var is_finished := false

## By kind and id. A light is there with its space's id too.
var _entries: Dictionary[Array, LimenEntry] = {}
var _all_entries: Array[LimenEntry] = []
var _checkpoint_volume: LimenEntry
var _placed_camera := 0


## The world that a node is under, or null.
static func above(node: Node) -> LimenWorld:
	while node and node is not LimenWorld:
		node = node.get_parent()
	return node


## The same, for a node that needs one. If there is none, it reports that, and stops the node from processing.
static func required_by(node: Node) -> LimenWorld:
	var world := above(node)
	if not world:
		push_error("%s must be under a LimenWorld." % node.get_path())
		node.process_mode = Node.PROCESS_MODE_DISABLED
	return world


func _ready() -> void:
	# Run after whatever moves the camera.
	process_priority = 1000
	var level := LimenExtras.find_level(self)
	if not level or Engine.is_editor_hint():
		set_process(false)
		set_physics_process(false)
		if level:
			add_child(LimenEditorPreview.new(level))
		elif not Engine.is_editor_hint():
			push_error("%s has no level from Limen under it." % get_path())
		return
	extras = LimenExtras.of(level)
	for node: Node3D in LimenExtras.children_of_kind(level, "space"):
		var space := LimenSpace.new(node, flat)
		spaces[space.id] = space
		for start: Node3D in LimenExtras.children_of_kind(node, "spawn"):
			spawn = start
			checkpoint = LimenViewpoint.new(space, start.global_transform)
	_build(level)


func _physics_process(delta: float) -> void:
	seconds += 0.0 if is_finished else delta


func _process(_delta: float) -> void:
	surfaces.update()
	var camera := get_viewport().get_camera_3d()
	if camera:
		views.draw(camera, camera_space)


## The space nearest to a point. Spaces do not overlap in the world.
func space_at(point: Vector3) -> LimenSpace:
	var nearest: LimenSpace = null
	var min_distance := INF
	for space: LimenSpace in spaces.values():
		var distance := point.distance_to(point.clamp(space.bounds.position, space.bounds.end))
		if distance < min_distance:
			nearest = space
			min_distance = distance
	return nearest


## Casts a ray through portals. Returns null if it hits nothing. `space` is the one that it starts in, if that is known.
func cast_ray(from: Vector3, to: Vector3, exclude: Array[RID] = [], space: LimenSpace = null) -> LimenRay:
	var ray := LimenRay.new()
	ray.exclude = exclude
	return ray if ray.cast(space if space else space_at(from), from, to) else null


## `kind` is "object", "portal", "light", "volume", "entity" or "group". Null if there is none.
func find_entry(kind: String, id: String, space := "") -> LimenEntry:
	return _entries.get([kind, id, space] if space else [kind, id])


## An entity's instance, or else the node of an entry. A volume's is an [Area3D]. Null if there is none, or it was freed.
func find_node(id: String) -> Node:
	if entities.instances.has(id):
		return entities.instances[id] if is_instance_valid(entities.instances.get(id)) else null
	for kind: String in ["entity", "object", "portal", "volume", "light"]:
		if find_entry(kind, id):
			return find_entry(kind, id).node
	return null


func open_portal(portal: String, both_ways := true) -> void:
	_act({"do": "open", "portal": portal, "both_ways": both_ways})


func close_portal(portal: String, both_ways := true) -> void:
	_act({"do": "close", "portal": portal, "both_ways": both_ways})


func relink(portal: String, exit: String, both_ways := true) -> void:
	_act({"do": "relink", "portal": portal, "to": exit, "both_ways": both_ways})


## For an object or a group, as are the next three.
func show_entry(id: String) -> void:
	_act({"do": "show", _kind_of(id): id})


func hide_entry(id: String) -> void:
	_act({"do": "hide", _kind_of(id): id})


## To an offset from its position in the level. `easing` is "none", "in", "out" or "in-out".
func move_entry(id: String, offset: Vector3, duration := 0.0, easing := "none") -> void:
	_act({"do": "move", _kind_of(id): id, "offset": [offset.x, offset.y, offset.z], "seconds": duration, "ease": easing})


func turn_entry(id: String, degrees: Vector3, duration := 0.0, easing := "none") -> void:
	_act({"do": "turn", _kind_of(id): id, "angles": [degrees.x, degrees.y, degrees.z], "seconds": duration, "ease": easing})


## Presses a button, as the player would.
func press(button: String) -> void:
	if not find_entry("object", button):
		push_error("The level has no object '%s'." % button)
	rules.press(button)


func counter(counter_name: String) -> int:
	return rules.counters.get(counter_name, 0)


func set_counter(counter_name: String, value: int) -> void:
	rules.set_counter(counter_name, value)


## Only the first call counts.
func finish(text := "") -> void:
	if is_finished:
		return
	is_finished = true
	if text:
		message_shown.emit(text)
	finished.emit(text)


## On the floor of a volume; or, for null, where the player is.
func set_checkpoint(volume: LimenEntry) -> void:
	_checkpoint_volume = null
	if player:
		var walker := player.body as LimenWalker
		checkpoint = LimenViewpoint.new(player.space, walker.footing() if walker else player.footing(), player.size)
	_checkpoint_volume = volume


## What the rules see from: a walker's eye, or else the current camera. Null if there is neither.
func viewer() -> LimenViewpoint:
	var walker := player.body as LimenWalker if player else null
	var camera := get_viewport().get_camera_3d()
	if walker:
		return walker.eye()
	return LimenViewpoint.new(camera_space, camera.global_transform) if camera else null


func add_entry(entry: LimenEntry) -> void:
	_all_entries.append(entry)
	if not _entries.has([entry.kind, entry.id]):
		_entries[[entry.kind, entry.id]] = entry
	if entry.kind == "light":
		_entries[[entry.kind, entry.id, entry.space.id]] = entry


func set_present(entry: LimenEntry, is_present: bool) -> void:
	entry.is_present = is_present
	wake_bodies()
	if entry.portal:
		entry.portal.is_present = is_present
		for other: LimenEntry in _all_entries:
			if other == entry or (other.portal and other.portal.link == entry.portal):
				other.portal.refresh()


func wake_bodies() -> void:
	for traveller: LimenTraveller in travellers:
		var body := traveller.body as RigidBody3D
		if body:
			body.sleeping = false


## Whether the player or a body is part way through the portal.
func is_traveller_in(portal: LimenPortal) -> bool:
	return travellers.any(func(traveller: LimenTraveller) -> bool: return traveller.is_in(portal))


func _build(level: Node3D) -> void:
	var images := LimenImages.new(extras)
	views = LimenViews.new(spaces.values(), extras.section("recursion"), images, flat)
	surfaces = LimenSurfaces.new(views.table, images, flat)
	rules = LimenRules.new(self)
	movers = LimenMovers.new(self)
	copies = LimenCopies.new(self)
	entities = LimenEntities.new(self)
	surfaces.fit_level(level)
	surfaces.fit(self)
	for helper: Node in [views, rules, movers, copies]:
		add_child(helper)
	is_built = true
	var builder := LimenLevelBuilder.new(self)
	builder.build()
	var effects := LimenEffects.new(self, images)
	add_child(effects)
	for entry: LimenEntry in _all_entries:
		effects.add(entry)
		copies.repeat(entry)
	for entry: LimenEntry in _all_entries:
		for part: LimenEntry in entry.parts() if entry.extras.flag("absent") else []:
			set_present(part, false)
	builder.add_reshapers()
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		add_child(LimenSharedShadows.new())
	if extras.has("gun"):
		gun = LimenGun.new(self)
	entities.instantiate(_all_entries)


func _kind_of(id: String) -> String:
	return "object" if find_entry("object", id) else "group"


func _act(keys: Dictionary) -> void:
	var action := LimenExtras.new(keys)
	for key: String in ["portal", "to", "group"]:
		if action.has(key) and not find_entry("group" if key == "group" else "portal", action.text(key)):
			push_error("The level has no %s '%s'." % ["object or group" if key == "group" else "portal", action.text(key)])
			return
	rules.run(action)
