class_name LimenPlugCutter
extends RefCounted
## Splits the colliders behind a portal that was placed in play, as the export does for the level's own portals.

## As a multiple of the portal's longer side.
const DEPTH := 1.5

var _disabled: Array[CollisionShape3D] = []
var _added: Array[Node] = []
var _sides: Array[LimenGate] = []


func cut_behind(side: LimenGate) -> void:
	var size := side.extras.pair("size")
	var depth := DEPTH * maxf(size.x, size.y)
	var box := BoxShape3D.new()
	box.size = Vector3(size.x - 4e-3, size.y - 4e-3, depth)
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = box
	query.transform = side.pose.translated_local(Vector3(0.0, 0.0, LimenRay.FLUSH - depth / 2.0))
	var planes := Geometry3D.build_box_planes(Vector3(size.x, size.y, depth) / 2.0)
	var bodies: Dictionary[StaticBody3D, bool] = {}
	for hit: Dictionary in side.portal.get_world_3d().direct_space_state.intersect_shape(query, 256):
		var collider: Object = hit.collider
		var solid := collider as StaticBody3D
		if LimenEntry.of(solid) and not LimenEntry.of(solid).portal:
			bodies[solid] = true
	_sides.append(side)
	for body: StaticBody3D in bodies:
		_cut_body(body, side, query.transform, planes)


## Undoes every cut.
func restore() -> void:
	for side: LimenGate in _sides:
		side.plugs.assign(side.plugs.filter(func(plug: PhysicsBody3D) -> bool: return plug not in _added))
	# A LimenReshaper may have replaced some since.
	for collider: CollisionShape3D in _disabled.filter(is_instance_valid):
		collider.disabled = false
	# A later cut may have added to a body of an earlier one.
	_added.reverse()
	for node: Node in _added:
		node.free()
	_disabled.clear()
	_added.clear()
	_sides.clear()


func _cut_body(body: StaticBody3D, side: LimenGate, volume: Transform3D, planes: Array[Plane]) -> void:
	var plug := StaticBody3D.new()
	plug.transform = body.transform
	body.add_sibling(plug)
	PhysicsServer3D.body_set_mode(plug.get_rid(), PhysicsServer3D.body_get_mode(body.get_rid()))
	_added.append(plug)
	for other: LimenGate in _sides:
		if other == side or body in other.plugs:
			other.plugs.append(plug)
	for collider: CollisionShape3D in body.find_children("*", "CollisionShape3D", false, false):
		var to_shape := collider.global_transform.affine_inverse() * volume
		var local: Array[Plane] = []
		local.assign(planes.map(func(plane: Plane) -> Plane: return to_shape * plane))
		var parts: Array[Shape3D] = []
		if not collider.disabled:
			parts = LimenShapes.split(collider.shape, local)
		for index: int in parts.size():
			var part := CollisionShape3D.new()
			part.shape = parts[index]
			part.transform = collider.transform
			(plug if index == 0 else body).add_child(part)
			_added.append(part)
		if parts:
			collider.disabled = true
			_disabled.append(collider)
