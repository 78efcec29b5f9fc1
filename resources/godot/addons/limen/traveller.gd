class_name LimenTraveller
extends Node
## Takes its parent, a [CharacterBody3D] or a [RigidBody3D] under a [LimenWorld], through portals.
##
## The body's origin must be its middle. Physics bodies cannot be scaled, so its children are. A rigid body is given
## its gravity; a character's own script reads [member gravity] and [member size].

signal crossed(gate: LimenGate)

## In metres a second, at size 1. Gravity adds no speed beyond it.
const FASTEST_FALL := 60.0

## The nearest, unless it is set before the start.
var space: LimenSpace
var size := 1.0
var crossings := 0
var gravity: Vector3:
	get:
		return (_own_gravity if _carries_gravity else space.gravity) * size

var _body: PhysicsBody3D
var _last: Vector3
var _own_gravity: Vector3
var _carries_gravity := false
## The gate that it came out of, while it may still be partly behind it.
var _leaving: LimenGate
var _open: Array[LimenGate] = []
## How far it reaches from its middle, at size 1.
var _reach := 0.0
## Pairs of its meshes and their copies, which show the part that is through a portal already.
var _ghosts: Dictionary[MeshInstance3D, MeshInstance3D] = {}


func _ready() -> void:
	# After the body's own script has moved it, and after the world has lent its layers.
	process_physics_priority = 1000
	process_priority = 1001
	_body = get_parent()
	var world := LimenWorld.above(self)
	if not world.views:
		await world.ready
	for collider: CollisionShape3D in _body.find_children("*", "CollisionShape3D", false, false):
		var box := collider.transform * collider.shape.get_debug_mesh().get_aabb()
		_reach = maxf(_reach, box.position.abs().max(box.end.abs()).length())
	for shown: MeshInstance3D in _body.find_children("*", "MeshInstance3D", true, false):
		_ghosts[shown] = shown.duplicate(0)
		add_child(_ghosts[shown])
	place(space if space else world.space_at(_body.global_position), _body.global_transform)


func _physics_process(_delta: float) -> void:
	var centre := _body.global_position
	var gate := space.first_gate(_last, centre)
	if not gate and _leaving and _leaving.entered_after(_last, centre) < INF:
		gate = _leaving
	if gate and gate.opens_for(size):
		_cross(gate)
	elif gate:
		_body.global_position = gate.in_front(centre)
		_set_velocity(_velocity().slide(gate.plane.normal))
	_last = _body.global_position
	if _leaving and absf(_leaving.plane.distance_to(_last)) > _reach * size:
		_leaving = null
	_open_plugs()
	_pull()


func _process(_delta: float) -> void:
	var through: LimenGate = null
	for gate: LimenGate in _open:
		if gate.exit and gate.plane.distance_to(_last) < _reach * size:
			through = gate
	for shown: MeshInstance3D in _ghosts:
		shown.layers = maxi(space.layer, 0)
		_ghosts[shown].visible = through != null and shown.is_visible_in_tree()
		if through:
			_ghosts[shown].transform = through.warp * shown.global_transform
			_ghosts[shown].layers = maxi(through.exit.space.layer, 0)


## Puts the body somewhere, at size 1 and with that space's gravity. Move it by hand in no other way.
func place(home: LimenSpace, pose: Transform3D) -> void:
	space = home
	_body.global_transform = pose
	_last = pose.origin
	_leaving = null
	_carries_gravity = false
	_resize(1.0 / size)
	_open_plugs()
	_pull()


func _cross(gate: LimenGate) -> void:
	var turn := gate.warp.basis.orthonormalized()
	var pose := (gate.warp * _body.global_transform).orthonormalized()
	pose.origin = gate.exit.in_front(pose.origin)
	_own_gravity = turn * gravity / size
	_carries_gravity = gate.extras.flag("carry_gravity")
	var velocity := gate.warp.basis * _velocity()
	_body.global_transform = pose
	_set_velocity(velocity)
	var rigid := _body as RigidBody3D
	if rigid:
		rigid.angular_velocity = turn * rigid.angular_velocity
	_resize(gate.warp_scale)
	_body.reset_physics_interpolation()
	space = gate.exit.space
	_leaving = gate.exit
	crossings += 1
	crossed.emit(gate)


func _resize(factor: float) -> void:
	if factor == 1.0:
		return
	size *= factor
	for child: Node3D in _body.find_children("*", "Node3D", false, false):
		var collider := child as CollisionShape3D
		if collider:
			collider.shape = _resized(collider.shape, factor)
			collider.position *= factor
		else:
			child.transform = child.transform.scaled(Vector3.ONE * factor)
	var rigid := _body as RigidBody3D
	if rigid:
		rigid.mass *= factor ** 3.0


## A copy with other measures, because Jolt sweeps a scaled shape wrongly.
func _resized(shape: Shape3D, factor: float) -> Shape3D:
	var copy: Shape3D = shape.duplicate()
	for measure: StringName in [&"radius", &"height", &"size"]:
		if measure in shape:
			copy.set(measure, shape.get(measure) * factor)
	var hull := copy as ConvexPolygonShape3D
	if hull:
		hull.points = Transform3D.IDENTITY.scaled(Vector3.ONE * factor) * hull.points
	return copy


## The wall behind a portal comes in pieces, and those behind the opening give way to whoever is in front of it.
func _open_plugs() -> void:
	var open: Array[LimenGate] = []
	for gate: LimenGate in space.gates:
		if gate == _leaving or (gate.plane.distance_to(_last) >= 0.0 and gate.opens_for(size) and gate.covers(_last)):
			open.append(gate)
	if open == _open:
		return
	for gate: LimenGate in _open:
		for plug: PhysicsBody3D in gate.plugs:
			_body.remove_collision_exception_with(plug)
	for gate: LimenGate in open:
		for plug: PhysicsBody3D in gate.plugs:
			_body.add_collision_exception_with(plug)
	_open = open


func _pull() -> void:
	var rigid := _body as RigidBody3D
	if not rigid:
		return
	var velocity := rigid.linear_velocity
	var pull := gravity
	if velocity.length() > FASTEST_FALL * size and velocity.dot(pull) > 0.0:
		pull = pull.slide(velocity.normalized())
	# Setting either wakes the body.
	if rigid.gravity_scale != 0.0 or rigid.constant_force != pull * rigid.mass:
		rigid.gravity_scale = 0.0
		rigid.constant_force = pull * rigid.mass


func _velocity() -> Vector3:
	return _body.get(&"linear_velocity" if _body is RigidBody3D else &"velocity")


func _set_velocity(velocity: Vector3) -> void:
	_body.set(&"linear_velocity" if _body is RigidBody3D else &"velocity", velocity)
