class_name LimenSharedShadows
extends Node
## Gives a light a shadow map in every view of its space, as soon as one of them sees it.
##
## Godot's Compatibility renderer leaves a mesh out of a viewport if a light on it has a shadow map only in another.

## By instance id: whether the light is exempt from culling now.
var _lights: Dictionary[int, bool] = {}


func _ready() -> void:
	var world := LimenWorld.above(self)
	for light: Node in world.find_children("*", "Light3D", true, false):
		_add(light)
	get_tree().node_added.connect(_add)
	world.views.drawn.connect(_update)


func _add(node: Node) -> void:
	if node is OmniLight3D or node is SpotLight3D:
		_lights.get_or_add(node.get_instance_id(), false)


func _update(cameras: Array[Camera3D]) -> void:
	var frustums := cameras.map(func(camera: Camera3D) -> Array[Plane]: return camera.get_frustum())
	for id: int in _lights.keys():
		var light: Light3D = instance_from_id(id)
		if not light or not light.is_inside_tree():
			_lights.erase(id)
			continue
		var views := 0
		var is_seen := false
		for index: int in cameras.size() if light.shadow_enabled else 0:
			if cameras[index].cull_mask & light.layers:
				var frustum: Array[Plane] = frustums[index]
				views += 1
				is_seen = is_seen or _may_overlap(light.global_transform * light.get_aabb(), frustum)
		if _lights[id] != (is_seen and views > 1):
			_lights[id] = not _lights[id]
			RenderingServer.instance_set_ignore_culling(light.get_instance(), _lights[id])


func _may_overlap(box: AABB, frustum: Array[Plane]) -> bool:
	return not frustum.any(func(plane: Plane) -> bool: return plane.is_point_over(box.get_support(-plane.normal)))
