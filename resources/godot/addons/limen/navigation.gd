class_name LimenNavigation
extends Node3D
## Bakes a navigation mesh for each space, and links them at portals, for a stock [NavigationAgent3D].
##
## Put it under the [LimenWorld]. The agent's body needs a [LimenTraveller]. A way through a portal leads to a point
## behind it. The body crosses before it gets there, finds itself far from its path, and asks for a new one.

## How far in front of a portal a link begins, and how far behind it the body is led, in metres. An agent's default
## `path_desired_distance` lies between them, so that a new path never turns it back from the sill.
const APPROACH := 0.4
const OVERSHOOT := 1.6

@export var agent_radius := 0.5
@export var agent_height := 1.75

var _world: LimenWorld
var _regions: Array[NavigationRegion3D] = []
## For each side: a link to a tiny region behind it, that region, and a link from there to the exit.
var _links: Dictionary[LimenGate, Node3D] = {}
## The poses of the two ends that each was placed for.
var _placed: Dictionary[LimenGate, Array] = {}


func _ready() -> void:
	_world = LimenWorld.required_by(self)
	if _world and not _world.is_built:
		await _world.ready
	if _world:
		bake()


func _physics_process(_delta: float) -> void:
	for side: LimenGate in _links:
		var poses := [side.pose, side.exit.pose] if side.opens_for(1.0) else []
		if poses != _placed.get(side, []):
			_placed[side] = poses
			_place_links(side)


## Call it again after a door or a wall has moved for good. Links follow their portals by themselves.
func bake() -> void:
	for region: NavigationRegion3D in _regions:
		region.queue_free()
	_regions.clear()
	for space: LimenSpace in _world.spaces.values():
		_add_region(space)
		for side: LimenGate in space.gates:
			if not _links.has(side):
				_links[side] = Node3D.new()
				add_child(_links[side])


func _add_region(space: LimenSpace) -> void:
	var mesh := NavigationMesh.new()
	mesh.agent_radius = snappedf(agent_radius, mesh.cell_size)
	mesh.agent_height = snappedf(agent_height, mesh.cell_height)
	mesh.agent_max_climb = ceilf(_world.extras.section("player").number("step_height") / mesh.cell_height) * mesh.cell_height
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.geometry_collision_mask = ~LimenRay.AIM_LAYER & 0xffffffff
	var geometry := NavigationMeshSourceGeometryData3D.new()
	# The parser takes every body on those layers, even one that is out of the physics space.
	var disabled: Dictionary[StaticBody3D, int] = {}
	for body: StaticBody3D in space.node.find_children("*", "StaticBody3D", true, false):
		if not body.can_process():
			disabled[body] = body.collision_layer
			body.collision_layer = 0
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, space.node)
	for body: StaticBody3D in disabled:
		body.collision_layer = disabled[body]
	if geometry.has_data():
		NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
		_remove_polygons_in_solids(mesh, space)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	region.transform = space.node.global_transform
	region.use_edge_connections = false
	add_child(region)
	_regions.append(region)


## Godot bakes surfaces, and so finds a floor inside a large block. An agent at a portal on that block could snap to it.
func _remove_polygons_in_solids(mesh: NavigationMesh, space: LimenSpace) -> void:
	var vertices := space.node.global_transform * mesh.vertices
	var kept: Array[PackedInt32Array] = []
	var query := PhysicsPointQueryParameters3D.new()
	for index: int in mesh.get_polygon_count():
		var polygon := mesh.get_polygon(index)
		query.position = (vertices[polygon[0]] + vertices[polygon[1]] + vertices[polygon[2]]) / 3.0 + Vector3.UP * agent_height / 4.0
		var hits := get_world_3d().direct_space_state.intersect_point(query)
		if not hits.any(func(hit: Dictionary) -> bool: return hit.collider is StaticBody3D):
			kept.append(polygon)
	mesh.clear_polygons()
	for polygon: PackedInt32Array in kept:
		mesh.add_polygon(polygon)


func _place_links(side: LimenGate) -> void:
	var holder := _links[side]
	for old: Node in holder.get_children():
		old.free()
	# Only upright doorways can be walked through.
	if not _placed[side] or side.pose.basis.y.y < 0.7 or side.exit.pose.basis.y.y < 0.7:
		return
	var behind := _sill_of(side) - side.plane.normal * OVERSHOOT
	var island := NavigationRegion3D.new()
	island.use_edge_connections = false
	island.navigation_mesh = NavigationMesh.new()
	island.navigation_mesh.vertices = [Vector3(-0.3, 0.0, -0.2), Vector3(0.3, 0.0, -0.2), Vector3(0.0, 0.0, 0.3)]
	island.navigation_mesh.add_polygon([0, 1, 2])
	island.position = behind
	holder.add_child(island)
	_add_link(holder, _sill_of(side) + side.plane.normal * APPROACH, behind, 1.0)
	_add_link(holder, behind, _sill_of(side.exit) + side.exit.plane.normal * APPROACH, 0.0)


func _sill_of(side: LimenGate) -> Vector3:
	return side.pose * Vector3(0.0, -side.extras.pair("size").y / 2.0, 0.0)


func _add_link(holder: Node3D, from: Vector3, to: Vector3, cost: float) -> void:
	var link := NavigationLink3D.new()
	link.bidirectional = false
	link.start_position = from
	link.end_position = to
	link.travel_cost = cost
	holder.add_child(link)
