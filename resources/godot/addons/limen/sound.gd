class_name LimenSound
extends Node3D
## A source of sound that is heard from the doorway. Give it an [AudioStreamPlayer3D] as its child.
##
## It puts that player where the listener should hear it: toward the first portal on the shortest way, and as far
## off as that way is long. Where no way leads, it is put out of hearing.

const OUT_OF_HEARING := 1e5

@export var max_portals := 3

var _world: LimenWorld


func _ready() -> void:
	# Run after the camera has moved.
	process_priority = 1001
	_world = LimenWorld.required_by(self)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if not camera:
		return
	var ear := camera.global_position
	var space := _world.camera_space if _world.camera_space else _world.space_at(ear)
	var way := _shortest_way(space, ear, _world.space_at(global_position), max_portals, null)
	for player: AudioStreamPlayer3D in find_children("*", "AudioStreamPlayer3D", false, false):
		player.global_position = ear + (way if way.is_finite() else Vector3.DOWN * OUT_OF_HEARING)


## A vector along the first leg of the shortest way to this node, as long as the whole way. Infinite if there is none.
func _shortest_way(space: LimenSpace, from: Vector3, home: LimenSpace, portals: int, exit: LimenGate) -> Vector3:
	var direct := global_position - from
	var best := direct - space.lattice.offset_of(direct) if space == home else Vector3.INF
	for side: LimenGate in space.gates if portals > 0 else []:
		if side == exit or not side.exists or not side.exit or side.portal.is_mirror:
			continue
		var leg := side.pose.origin + side.offset_near(from) - from
		if leg.length() >= best.length():
			continue
		var rest := _shortest_way(side.exit.space, side.exit.pose.origin, home, portals - 1, side.exit).length() / side.warp_scale
		if leg.length() + rest < best.length():
			best = (leg.normalized() if leg else -side.plane.normal) * (leg.length() + rest)
	return best
