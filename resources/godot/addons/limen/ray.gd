class_name LimenRay
extends RefCounted
## A ray cast through portals, and round a space that wraps. See [method LimenWorld.cast_ray].

const MAX_LEGS := 32
## A portal within this many metres of a wall counts as in front of it.
const FLUSH := 0.002
## The physics layer of buttons that are not solid.
const AIM_LAYER := 1 << 31

## Bodies that it passes through.
var exclude: Array[RID] = []
var collision_mask := ~AIM_LAYER & 0xffffffff
## Takes a collider, and returns whether the ray passes through it.
var ignores := Callable()
## Portals that it treats as if they were not there.
var ignored_portals: Array[LimenPortal] = []

## What it hit, or null. It is the [LimenPortal] for a panel or a mirror.
var collider: Node
## The entry that the collider is part of, or null.
var entry: LimenEntry
## Where it ended, in that space and in world coordinates.
var space: LimenSpace
var position: Vector3
var normal: Vector3
## From the coordinates of its start to those of its end.
var warp := Transform3D.IDENTITY
## In the metres of its start.
var distance := 0.0
## The portal sides that it entered.
var gates: Array[LimenGate] = []


## Returns whether it hit something.
func cast(home: LimenSpace, from: Vector3, to: Vector3) -> bool:
	space = home
	position = from
	collider = null
	entry = null
	warp = Transform3D.IDENTITY
	distance = 0.0
	gates.clear()
	var length := from.distance_to(to)
	for leg: int in MAX_LEGS:
		_apply(Transform3D(Basis.IDENTITY, -space.lattice.offset_at(position)))
		var scale := warp.basis.x.length()
		var direction := (warp.basis * (to - from)).normalized()
		var reach := minf((length - distance) * scale, space.lattice.distance_to_face(position, direction) + FLUSH)
		var start := position
		var side := _first_gate(start, start + direction * reach)
		if side:
			reach *= side.entered_after(start, start + direction * reach)
		var margin := FLUSH / maxf(-direction.dot(side.plane.normal), 0.05) if side else 0.0
		var has_hit := _hit_solid(start, start + direction * maxf(reach - margin, 0.0))
		if not has_hit:
			position = start + direction * reach
		distance += start.distance_to(position) / scale
		if has_hit or (not side and distance >= length - 1e-5):
			return has_hit
		if side and not _enter(side):
			return true
	return false


func _apply(change: Transform3D) -> void:
	warp = change * warp
	position = change * position


func _first_gate(from: Vector3, to: Vector3) -> LimenGate:
	var side := space.first_gate(from, to)
	return null if side and side.portal in ignored_portals else side


## Returns whether it went through.
func _enter(side: LimenGate) -> bool:
	if not side.opens_for(1.0):
		collider = side.portal
		entry = LimenEntry.of(collider)
		normal = side.plane.normal
		return false
	_apply(side.warp_at(position))
	position = side.exit.in_front(position, FLUSH)
	space = side.exit.space
	gates.append(side)
	return true


func _hit_solid(from: Vector3, to: Vector3) -> bool:
	var query := PhysicsRayQueryParameters3D.create(from, to, collision_mask, exclude)
	while from != to:
		var hit := space.node.get_world_3d().direct_space_state.intersect_ray(query)
		if not hit:
			break
		var found: Node = hit.collider
		var is_panel := found != null and found.get_parent() is LimenPortal
		if is_panel or (ignores and ignores.call(found)):
			query.exclude += ([hit.rid] as Array[RID])
			continue
		collider = found
		entry = LimenEntry.of(found)
		position = hit.position
		normal = hit.normal
		return true
	return false
