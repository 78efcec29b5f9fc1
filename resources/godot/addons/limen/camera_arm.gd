class_name LimenCameraArm
extends Node3D
## A third-person camera arm that reaches back through portals, and shortens at walls.
##
## Put it under a body that has a [LimenTraveller], with a [Camera3D] as its child. The arm points along its +Z.

## In metres, for a traveller of size 1.
@export var length := 4.0
## How far the camera keeps from what the arm hits.
@export var margin := 0.2

var _world: LimenWorld
var _traveller: LimenTraveller
var _camera: Camera3D


func _ready() -> void:
	# Run before the world draws.
	process_priority = 999
	_world = LimenWorld.required_by(self)
	var holder := get_parent()
	while holder and not _traveller:
		for child: LimenTraveller in holder.find_children("*", "LimenTraveller", false, false):
			_traveller = child
		holder = holder.get_parent()
	for child: Camera3D in find_children("*", "Camera3D", false, false):
		_camera = child
		_camera.top_level = true
	if _world and (not _traveller or not _camera):
		push_error("%s needs a Camera3D as its child, and a body with a LimenTraveller above it." % get_path())
		set_process(false)


func _process(_delta: float) -> void:
	var pivot := LimenViewpoint.new(_traveller.space, global_transform.orthonormalized(), _traveller.size)
	pivot.follow_from(_traveller.body.global_position)
	var ray := LimenRay.new()
	ray.exclude = [_traveller.body.get_rid()]
	var reach := length * pivot.size
	if ray.cast(pivot.space, pivot.pose.origin, pivot.pose * (Vector3.BACK * (reach + margin * pivot.size))):
		reach = maxf(ray.distance - margin * pivot.size, 0.0)
	ray.cast(pivot.space, pivot.pose.origin, pivot.pose * (Vector3.BACK * reach))
	var pose := Transform3D((ray.warp.basis * pivot.pose.basis).orthonormalized(), ray.position)
	LimenViewpoint.new(ray.space, pose, pivot.size * ray.warp.basis.x.length()).place_camera(_camera, _world)
