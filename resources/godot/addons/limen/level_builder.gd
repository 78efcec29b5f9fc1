class_name LimenLevelBuilder
extends RefCounted
## Turns the imported nodes of a level into entries, portals, areas and bodies.

const SCENERY_FRICTION := 0.6
## Marks a light that casts shadows, for surface.gdshaderinc.
const SHADOWED_SPECULAR := 0.625

var _world: LimenWorld
var _all: Array[LimenEntry] = []


func _init(world: LimenWorld) -> void:
	_world = world


func build() -> void:
	for space: LimenSpace in _world.spaces.values():
		for kind: String in ["object", "portal", "light", "entity"]:
			for node: Node3D in LimenExtras.children_of_kind(space.node, kind):
				_add(LimenExtras.of(node), node)
	for data: LimenExtras in _world.extras.sections("volumes"):
		_add(data, _area_for(data))
	for data: LimenExtras in _world.extras.sections("groups"):
		_add(data, null)
	for entry: LimenEntry in _all:
		if entry.kind == "portal":
			entry.portal = LimenPortal.new(entry.node, entry.space, _world.views)
		elif entry.kind == "light":
			_set_up_light(entry)
		elif entry.extras.has("cut_targets"):
			for planes: Array[Plane] in LimenReshaper.solids_of(entry, Transform3D.IDENTITY):
				for point: Vector3 in Geometry3D.compute_convex_mesh_points(planes):
					entry.box = entry.box.expand(point)
		elif entry.id in _world.rules.buttons and entry.node is MeshInstance3D and not entry.colliders():
			_add_aim_collider(entry)
	for entry: LimenEntry in _all:
		_connect(entry)
	for entry: LimenEntry in _all:
		if entry.node is RigidBody3D:
			_set_up_body(entry)
		elif entry.kind == "group":
			_set_pivot(entry)
		elif entry.extras.has("path") or entry.extras.vector("spin"):
			_world.movers.start(entry)
	for space: LimenSpace in _world.spaces.values():
		space.gravity_volumes.sort_custom(func(a: LimenEntry, b: LimenEntry) -> bool: return a.box.get_volume() < b.box.get_volume())


## Call it once the entries that start absent are hidden.
func add_reshapers() -> void:
	var reshapers: Dictionary[LimenEntry, LimenReshaper] = {}
	for cut: LimenEntry in _all:
		for id: String in cut.extras.list("cut_targets"):
			var target := _world.find_entry("object", id)
			if not reshapers.has(target):
				reshapers[target] = LimenReshaper.new(target, _world)
				_world.add_child(reshapers[target])
			reshapers[target].cuts.append(cut)
	for reshaper: LimenReshaper in reshapers.values():
		reshaper.update()


func _add(data: LimenExtras, node: Node3D) -> void:
	# Entries of a space that does not exist are not exported, apart from those in the level's lists.
	if _world.spaces.has(data.text("space")):
		_all.append(LimenEntry.new(data, node, _world.spaces[data.text("space")]))
		_world.add_entry(_all[-1])


## The middle of the positions of its members, unless the level gives a pivot.
func _set_pivot(group: LimenEntry) -> void:
	if group.extras.has("pivot") or not group.members:
		return
	var box := AABB(group.members[0].rest.origin, Vector3.ZERO)
	for member: LimenEntry in group.members:
		box = box.expand(member.rest.origin)
	group.rest.origin = box.get_center()


func _area_for(data: LimenExtras) -> Area3D:
	var space := _world.spaces[data.text("space")]
	var shape := BoxShape3D.new()
	shape.size = data.vector("size")
	var area := Area3D.new()
	area.name = data.text("id").validate_node_name()
	area.collision_layer = 0
	area.collision_mask = 0xffffffff
	var collider := CollisionShape3D.new()
	collider.shape = shape
	area.add_child(collider)
	space.node.add_child(area)
	area.global_transform = data.pose()
	return area


## Gives an entry to its group, to what it follows, and to the portals that it refers to.
func _connect(entry: LimenEntry) -> void:
	var group := _world.find_entry("group", entry.extras.text("group"))
	var parent := _world.find_entry("object", entry.extras.text("parent"))
	var leader := parent if parent and parent.space == entry.space else group
	if leader and leader.space == entry.space and entry.node is not RigidBody3D and leader not in entry.with_followers():
		leader.followers.append(entry)
	var groups: Array[LimenEntry] = []
	while group and entry.node and group not in groups:
		groups.append(group)
		group.members.append(entry)
		group = _world.find_entry("group", group.extras.text("group"))
	if entry.kind == "volume" and entry.extras.has("gravity"):
		entry.space.gravity_volumes.append(entry)
	var exit := _world.find_entry("portal", entry.extras.text("link"))
	if exit:
		entry.portal.link = exit.portal
		entry.portal.refresh()
	for solid: Node3D in LimenExtras.children_of_kind(entry.node, "solid") if entry.kind == "object" else []:
		for is_back: bool in [false, true]:
			for portal: String in LimenExtras.of(solid).list("back_plugs" if is_back else "plugs"):
				_world.find_entry("portal", portal).portal.sides[int(is_back)].plugs.append(solid)


## For a button that is not solid.
func _add_aim_collider(entry: LimenEntry) -> void:
	var mesh: MeshInstance3D = entry.node
	mesh.create_trimesh_collision()
	var body: StaticBody3D = mesh.get_child(-1)
	body.collision_layer = LimenRay.AIM_LAYER
	body.collision_mask = 0


## Godot's importer does not convert glTF's light units, and its attenuation is too weak.
func _set_up_light(entry: LimenEntry) -> void:
	var light: Light3D = entry.node
	light.light_color = entry.extras.color("color")
	light.light_energy = entry.extras.number("intensity")
	light.shadow_enabled = entry.extras.flag("shadows")
	if light.shadow_enabled:
		light.light_specular = SHADOWED_SPECULAR
	light.set_param(Light3D.PARAM_RANGE, entry.extras.number("range"))
	light.set_param(Light3D.PARAM_ATTENUATION, 2.0)


func _set_up_body(entry: LimenEntry) -> void:
	var body: RigidBody3D = entry.node
	var metadata := entry.extras.section("body")
	body.linear_velocity = metadata.vector("velocity")
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.continuous_cd = true
	body.physics_material_override = PhysicsMaterial.new()
	# Godot combines two frictions by their minimum, and Limen by their product.
	body.physics_material_override.friction = metadata.number("friction") * SCENERY_FRICTION
	body.physics_material_override.bounce = metadata.number("bounce")
	# Move it out of its space's node, whose render layer it will not always share.
	body.reparent(_world)
	for follower: LimenEntry in entry.with_followers().slice(1):
		_attach(follower, body)
	entry.followers.clear()
	var traveller := LimenTraveller.new()
	traveller.space = entry.space
	traveller.rolling_resistance = metadata.number("rolling_resistance")
	body.add_child(traveller)
	entry.traveller = traveller
	if entry.extras.has("hinge"):
		_add_hinge(entry, body)


## Makes an entry part of a body.
func _attach(entry: LimenEntry, body: RigidBody3D) -> void:
	if not entry.node:
		return
	for solid: Node3D in LimenExtras.children_of_kind(entry.node, "solid"):
		for collider: Node in solid.get_children():
			collider.reparent(body)
			entry.body_colliders.append(collider)
		solid.process_mode = Node.PROCESS_MODE_DISABLED
	entry.node.reparent(body)
	if entry.portal:
		_world.movers.portals_on_bodies.append(entry.portal)
		for side: LimenGate in entry.portal.sides:
			side.plugs.append(body)


func _add_hinge(entry: LimenEntry, body: RigidBody3D) -> void:
	var hinge := entry.extras.section("hinge")
	var limits := hinge.pair("limits") * (PI / 180.0)
	var axis := Basis.IDENTITY["xyz".find(hinge.text("axis"))]
	# The joint holds the body to a body without shapes, which moves with what the entry follows.
	var holder := Node3D.new()
	var anchor := StaticBody3D.new()
	holder.add_child(anchor)
	entry.space.node.add_child(holder)
	holder.global_transform = entry.rest * Transform3D(Basis(Quaternion(Vector3.BACK, axis)), entry.extras.vector("pivot"))
	var leader := _world.find_entry("object", entry.extras.text("parent"))
	leader = leader if leader else _world.find_entry("group", entry.extras.text("group"))
	if leader and not leader.traveller:
		leader.followers.append(LimenEntry.new(LimenExtras.new(), holder, entry.space))
	var joint := HingeJoint3D.new()
	joint.set_flag(HingeJoint3D.FLAG_USE_LIMIT, limits.y - limits.x < TAU - 1e-3)
	# Godot measures the angle clockwise.
	joint.set_param(HingeJoint3D.PARAM_LIMIT_LOWER, -limits.y)
	joint.set_param(HingeJoint3D.PARAM_LIMIT_UPPER, -limits.x)
	joint.set_flag(HingeJoint3D.FLAG_ENABLE_MOTOR, true)
	joint.set_param(HingeJoint3D.PARAM_MOTOR_TARGET_VELOCITY, 0.0)
	joint.set_param(HingeJoint3D.PARAM_MOTOR_MAX_IMPULSE, hinge.number("friction") / Engine.physics_ticks_per_second)
	joint.node_a = anchor.get_path()
	joint.node_b = body.get_path()
	holder.add_child(joint)
	entry.traveller.wraps = false
