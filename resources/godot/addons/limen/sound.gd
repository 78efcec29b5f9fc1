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
	var way := _shortest_way(ear)
	for player: AudioStreamPlayer3D in find_children("*", "AudioStreamPlayer3D", false, false):
		player.global_position = ear + (way if way.is_finite() else Vector3.DOWN * OUT_OF_HEARING)


## A vector along the first leg of the shortest way to this node, as long as the whole way. Infinite if there is none.
func _shortest_way(ear: Vector3) -> Vector3:
	var home := _world.space_at(global_position)
	# How far the sound has come to each portal side that it enters, with one more portal in each round.
	var distances: Dictionary[LimenGate, float] = {}
	var reached: Dictionary[LimenGate, float] = {}
	_spread(home, global_position, 0.0, distances, reached)
	for count: int in max_portals - 1:
		var last := reached
		reached = {}
		for side: LimenGate in last:
			_spread(side.exit.space, side.exit.pose.origin, last[side] * side.warp_scale, distances, reached)
	var space := _world.camera_space
	var direct := global_position - ear
	var best := direct - space.lattice.offset_of(direct) if space == home else Vector3.INF
	for side: LimenGate in distances:
		var leg := side.exit.pose.origin + side.exit.offset_near(ear) - ear
		var length := leg.length() + distances[side] * side.warp_scale
		if side.exit.space == space and length < best.length():
			best = (leg.normalized() if leg else -side.exit.plane.normal) * length
	return best


## Records the sides of a space to which this is a shorter way than any so far.
func _spread(space: LimenSpace, from: Vector3, before: float, distances: Dictionary[LimenGate, float], reached: Dictionary[LimenGate, float]) -> void:
	for side: LimenGate in space.gates:
		var distance := before + from.distance_to(side.pose.origin + side.offset_near(from))
		if side.exists and side.exit and not side.portal.is_mirror and distance < distances.get(side, INF):
			distances[side] = distance
			reached[side] = distance
