class_name LimenViewpoint
extends RefCounted
## An eye or a camera in a space.

var space: LimenSpace
## It looks along its −Z. It is not scaled.
var pose: Transform3D
## The size of whoever looks.
var size := 1.0


func _init(home: LimenSpace, own_pose: Transform3D, own_size := 1.0) -> void:
	space = home
	pose = own_pose
	size = own_size


## Takes it through a portal, if one lies between it and a point that is known to be in its space.
func follow_from(point: Vector3) -> void:
	var side := space.first_gate(point, pose.origin)
	if side and side.opens_for(size):
		pose = (side.warp_at(pose.origin) * pose).orthonormalized()
		pose.origin = side.exit.in_front(pose.origin)
		space = side.exit.space
		size *= side.warp_scale


## Puts a camera here, and makes the world draw this space for it.
func place_camera(camera: Camera3D, world: LimenWorld) -> void:
	var eye := pose.translated(-space.lattice.offset_at(pose.origin))
	# Nudge the eye off portal planes, where half the image would belong to neither side.
	for near: LimenGate in space.gates:
		if near.exists and near.height_of(eye.origin) >= 0.0 and near.covers(eye.origin):
			eye.origin = near.in_front(eye.origin, 0.002 * size)
	camera.global_transform = eye
	camera.near = 0.04 * size
	camera.far = camera.near + space.far_distance(eye.origin)
	if camera.current:
		world.camera_space = space
