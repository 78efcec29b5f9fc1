class_name LimenGun
extends RefCounted
## The level's portal gun. It places its two portals on materials that take them.

enum End { BLUE, ORANGE }

const COLORS: Array[String] = ["#2a9dff", "#ff8c1a"]
const RANGE := 2000.0
const ARCH_SIDES := 16
## A fraction of the portal's height.
const FRAME := 0.02

var _world: LimenWorld
var _size: Vector2
var _ends: Array[LimenEntry] = [null, null]
## What each end lies on.
var _hosts: Array[LimenEntry] = [null, null]
var _cutter := LimenPlugCutter.new()


func _init(world: LimenWorld) -> void:
	_world = world
	_size = world.extras.section("gun").pair("size")


## Shoots along the eye's −Z. `up` is the shooter's. Returns why the shot was refused, or an empty text.
func fire(end: End, eye: LimenViewpoint, up: Vector3, exclude: Array[RID] = []) -> String:
	var ray := LimenRay.new()
	ray.exclude = exclude
	ray.ignores = LimenHands.is_no_obstacle
	var is_pair := null not in _ends
	for entry: LimenEntry in _ends:
		if entry and not is_pair:
			ray.ignored_portals.append(entry.portal)
	if not ray.cast(eye.space, eye.pose.origin, eye.pose * (Vector3.FORWARD * RANGE)):
		return "The shot hit nothing"
	var placement := LimenPlacement.new(_world, ray, _size, _ends[end].portal if _ends[end] else null)
	if not placement.takes_portal():
		return "That surface takes no portal"
	# On a wall the portal's up is the shooter's; on a floor its top points away from the shooter.
	var rotation := ray.warp.basis.orthonormalized()
	if not placement.fit(rotation * (up if absf((rotation * up).dot(ray.normal)) < 0.9 else eye.pose.basis.y)):
		return "A portal does not fit there"
	if _ends.any(func(entry: LimenEntry) -> bool: return entry != null and _world.is_traveller_in(entry.portal)):
		return "Something is half way through the portals"
	_place(end, ray.entry, placement.pose)
	return ""


func _place(end: End, host: LimenEntry, pose: Transform3D) -> void:
	for traveller: LimenTraveller in _world.travellers:
		traveller.close_plugs()
		if _ends[end] and traveller.exit_side in _ends[end].portal.sides:
			traveller.exit_side = null
	_cutter.restore()
	if _ends[end]:
		_remove(end)
	_hosts[end] = host
	_ends[end] = _make_end(end, host, pose)
	for index: int in 2 if null not in _ends else 0:
		_ends[index].portal.link = _ends[1 - index].portal
		_ends[index].portal.refresh()
		_cutter.cut_behind(_ends[index].portal.sides[0])
	_world.wake_bodies()


func _remove(end: End) -> void:
	var old := _ends[end]
	_hosts[end].followers.erase(old)
	for side: LimenGate in old.portal.sides:
		old.space.gates.erase(side)
	old.portal.is_present = false
	old.portal.refresh()
	_world.copies.remove(old)
	old.is_present = false
	# Views and movers may still refer to it in this frame.
	old.node.get_tree().create_timer(0.5).timeout.connect(old.node.queue_free)


func _make_end(end: End, host: LimenEntry, pose: Transform3D) -> LimenEntry:
	var node := Node3D.new()
	node.set_meta(&"extras", {
		"kind": "portal",
		"id": ["blue", "orange"][end],
		"size": [_size.x, _size.y],
		"outline": _outline(0.0).map(func(corner: Vector3) -> Array: return [corner.x, corner.y]),
		"color": COLORS[end],
		"max_depth": _world.extras.section("recursion").number("max_depth"),
	})
	host.space.node.add_child(node)
	node.global_transform = pose
	node.add_child(_frame_of(Color(COLORS[end])))
	var entry := LimenEntry.new(LimenExtras.of(node), node, host.space)
	entry.portal = LimenPortal.new(node, host.space, _world.views)
	entry.displacement = host.displacement
	entry.inherited = host.displacement
	entry.rest = host.displacement.affine_inverse() * pose
	host.followers.append(entry)
	_world.surfaces.fit(node)
	_world.copies.repeat(entry)
	LimenSpace.put_on_layer(node, maxi(host.space.layer, 0))
	return entry


## An arch, anticlockwise from its bottom left, and wider by `margin` but for its sill.
func _outline(margin: float) -> Array[Vector3]:
	var half := _size / 2.0
	var rise := minf(half.x, _size.y)
	var corners: Array[Vector3] = [Vector3(-half.x - margin, -half.y, 0.0), Vector3(half.x + margin, -half.y, 0.0)]
	for index: int in ARCH_SIDES + 1:
		var angle := PI * index / ARCH_SIDES
		corners.append(Vector3((half.x + margin) * cos(angle), half.y - rise + (rise + margin) * sin(angle), 0.0))
	return corners


func _frame_of(color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.albedo_color = color
	var inner := _outline(0.0)
	var outer := _outline(FRAME * _size.y)
	var strip := SurfaceTool.new()
	strip.begin(Mesh.PRIMITIVE_TRIANGLES)
	strip.set_material(material)
	for index: int in range(1, inner.size()):
		var next := (index + 1) % inner.size()
		strip.add_triangle_fan([inner[index], outer[index], outer[next], inner[next]])
	var frame := MeshInstance3D.new()
	frame.mesh = strip.commit()
	frame.position.z = 0.25 * FRAME * _size.y
	return frame
