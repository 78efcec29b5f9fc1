class_name LimenSight
extends RefCounted
## Tests whether the player sees an entry, also through portals. It clips outlines to the view, and casts rays at them.

## The tangents of the half angles: of a 4:3 window, and of any up to 4:1.
const NARROW := Vector2(0.933, 0.7)
const WIDE := Vector2(2.9, 0.8)
## Beyond this many views, every space in them counts as seen.
const MAX_BEAMS := 512
const BOX_FACES: Array[Array] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]


## What is seen of one space through one chain of portals.
class Beam:
	var space: LimenSpace
	var eye: Vector3
	## They face out. The first is the exit's, or the eye's.
	var planes: Array[Plane] = []
	var depth := 0


var _world: LimenWorld
var _is_wide: bool
var _beams: Array[Beam] = []
var _expanded := 0


## A wide view errs toward seen: bodies hide nothing in it.
func _init(world: LimenWorld, is_wide: bool) -> void:
	_world = world
	_is_wide = is_wide
	var viewer := world.viewer()
	if not viewer:
		return
	var half := WIDE if is_wide else NARROW
	var camera := world.get_viewport().get_camera_3d()
	if camera and is_wide:
		var projection := camera.get_camera_projection()
		half = half.max(Vector2(1.0 / projection.x.x, 1.0 / projection.y.y) * (WIDE.y / NARROW.y))
	var beam := Beam.new()
	beam.space = viewer.space
	beam.eye = viewer.pose.origin
	for normal: Vector3 in [Vector3.BACK, Vector3(1, 0, half.x), Vector3(-1, 0, half.x), Vector3(0, 1, half.y), Vector3(0, -1, half.y)]:
		beam.planes.append(Plane((viewer.pose.basis * normal).normalized(), beam.eye))
	_beams.append(beam)


## With its node at that pose.
func sees(entry: LimenEntry, pose: Transform3D) -> bool:
	var index := 0
	while index < _beams.size():
		if _beams.size() > MAX_BEAMS:
			return _beams.any(func(beam: Beam) -> bool: return beam.space == entry.space)
		if _beams[index].space == entry.space and _is_in_beam(_beams[index], entry, pose):
			return true
		if index == _expanded:
			_trace_through_portals(_beams[index])
			_expanded += 1
		index += 1
	return false


func _is_in_beam(beam: Beam, entry: LimenEntry, pose: Transform3D) -> bool:
	var outlines: Array[PackedVector3Array] = []
	if entry.portal:
		for side: LimenGate in entry.portal.sides:
			if (not side.is_back or side.exists) and side.height_of(beam.eye) > 0.0:
				outlines.append(pose * side.pose.inverse() * side.corners)
	elif beam.depth == 0 and entry.box.has_point(beam.eye * pose):
		return true
	for face: Array in [] if entry.portal else BOX_FACES:
		outlines.append(pose * PackedVector3Array(face.map(entry.box.get_endpoint)))
	for offset: Vector3 in _cells_of(beam.space):
		for outline: PackedVector3Array in outlines:
			if _visible_part(beam, Transform3D(Basis.IDENTITY, offset) * outline, entry):
				return true
	return false


func _cells_of(space: LimenSpace) -> PackedVector3Array:
	return PackedVector3Array([Vector3.ZERO]) + space.lattice.offsets(mini(space.lattice.repeats, 1))


func _trace_through_portals(beam: Beam) -> void:
	for side: LimenGate in beam.space.gates:
		if not side.exists or not side.exit or beam.depth >= side.extras.number("max_depth"):
			continue
		for offset: Vector3 in _cells_of(beam.space):
			if side.plane.distance_to(beam.eye - offset) < 0.0:
				continue
			var part := _visible_part(beam, Transform3D(Basis.IDENTITY, offset) * side.corners, LimenEntry.of(side.portal))
			if part:
				_add_beam(beam, side, side.warp.translated_local(-offset), part)


func _add_beam(parent: Beam, side: LimenGate, warp: Transform3D, opening: PackedVector3Array) -> void:
	var beam := Beam.new()
	beam.space = side.exit.space
	beam.eye = warp * parent.eye
	beam.depth = parent.depth + 1
	beam.planes.append(Plane(-side.exit.plane.normal, -side.exit.plane.d - LimenRay.FLUSH))
	var corners := warp * opening
	for index: int in corners.size():
		var normal := (corners[index - 1] - beam.eye).cross(corners[index] - beam.eye)
		if normal.length() > 1e-7:
			var plane := Plane(normal.normalized(), beam.eye)
			beam.planes.append(-plane if plane.is_point_over(_centre_of(corners)) else plane)
	_beams.append(beam)


## The part of an outline that lies in the beam. Empty if every ray toward that part is stopped.
func _visible_part(beam: Beam, outline: PackedVector3Array, target: LimenEntry) -> PackedVector3Array:
	for plane: Plane in beam.planes:
		outline = Geometry3D.clip_polygon(outline, plane)
	if outline.size() < 3:
		return PackedVector3Array()
	var centre := _centre_of(outline)
	for index: int in outline.size():
		for along: float in [0.0, 0.25, 0.5, 0.75]:
			for outward: float in [0.99, 0.66, 0.33]:
				if _reaches(beam, centre.lerp(outline[index - 1].lerp(outline[index], along), outward), target):
					return outline
	return PackedVector3Array()


func _centre_of(outline: PackedVector3Array) -> Vector3:
	var sum := Vector3.ZERO
	for corner: Vector3 in outline:
		sum += corner - outline[0]
	return outline[0] + sum / outline.size()


func _reaches(beam: Beam, point: Vector3, target: LimenEntry) -> bool:
	var before := beam.planes[0].distance_to(beam.eye)
	var start := beam.eye.lerp(point, before / (before - beam.planes[0].distance_to(point))) if before > 0.0 else beam.eye
	var ray := LimenRay.new()
	ray.ignores = _is_clear.bind(target)
	var end := point.move_toward(start, 4.0 * LimenRay.FLUSH)
	return not ray.cast(beam.space, start, end) and ray.gates.is_empty()


func _is_clear(collider: Node, target: LimenEntry) -> bool:
	var entry := LimenEntry.of(collider)
	if not entry or entry == target or not entry.extras.flag("visible", true):
		return true
	return (_is_wide and entry.traveller != null) or not _world.surfaces.is_opaque(entry.node)
