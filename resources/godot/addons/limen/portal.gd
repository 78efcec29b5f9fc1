class_name LimenPortal
extends Node3D
## A portal's state in play: its link, and whether it is open. Change it through [LimenWorld].

var id: String
var extras: LimenExtras
## Its front and its back.
var sides: Array[LimenGate] = []
var link: LimenPortal
var is_closed: bool
var is_mirror: bool
var is_present := true

## For each side, the collider that fills the opening while nothing may pass, and the surface in its colour.
var _panels: Array[StaticBody3D] = []
var _surfaces: Array[MeshInstance3D] = []


## It becomes a child of the node that has the portal's extras.
func _init(node: Node3D, space: LimenSpace, views: LimenViews) -> void:
	extras = LimenExtras.of(node)
	id = extras.text("id")
	is_closed = extras.flag("closed")
	is_mirror = extras.flag("mirror")
	node.add_child(self)
	for is_back: bool in [false, true]:
		var side := LimenGate.new(self, space, is_back)
		side.move_to(global_transform.orthonormalized())
		sides.append(side)
		space.gates.append(side)
		_add_panel(side)
		_surfaces.append(views.add_panel(self, side))
	refresh()


## Whether its view fades out toward its edge, or has a mask.
func has_soft_edge() -> bool:
	var edge := extras.section("edge")
	return extras.text("draw") == "texture" and (edge.number("softness") > 0.0 or edge.has("mask"))


## Call it once in each physics tick while it may move. A jump gives travellers no velocity.
func follow_node(is_jump := false) -> void:
	var now := global_transform.orthonormalized()
	for side: LimenGate in sides:
		side.motion = Transform3D.IDENTITY if is_jump or now == side.pose else now * side.pose.inverse()
		if now != side.pose:
			side.move_to(now)


## Call it after a change to its state, or to whether its link is present.
func refresh() -> void:
	var target := self if is_mirror else link
	var is_open := not is_closed and target != null and target.is_present
	for index: int in 2:
		var side := sides[index]
		side.exists = is_present and (index == 0 or extras.flag("two_sided"))
		side.link(target.sides[index] if is_open else null)
		var is_solid := (side.exists or is_mirror) and (is_mirror or not is_open or not extras.flag("passable", true))
		_panels[index].process_mode = Node.PROCESS_MODE_INHERIT if is_solid else Node.PROCESS_MODE_DISABLED
		_surfaces[index].visible = side.exists and not (is_open and has_soft_edge())


func _add_panel(side: LimenGate) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = side.mesh.create_trimesh_shape()
	var panel := StaticBody3D.new()
	panel.add_child(collider)
	add_child(panel)
	_panels.append(panel)
	side.plugs.append(panel)
