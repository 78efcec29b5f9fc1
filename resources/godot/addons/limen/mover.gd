class_name LimenMover
extends RefCounted
## How far an object or a group has gone by itself: by `move`, `turn`, its spin and its path.

var offset := LimenInterpolation.new()
## In degrees.
var angles := LimenInterpolation.new()
## Whether its spin and its path go on.
var is_running: bool

## With the axes that it turns about.
var _pivot: Transform3D
var _spin: Vector3
var _path: LimenExtras
## Every stop of one round of the path, and how long that takes.
var _stops := PackedVector3Array([Vector3.ZERO])
var _round_seconds := 0.0
var _seconds := 0.0


func _init(extras: LimenExtras, pivot: Transform3D) -> void:
	_pivot = pivot
	_spin = extras.vector("spin") * (PI / 180.0)
	_path = extras.section("path")
	is_running = not extras.flag("paused")
	var points := _path.vectors("points")
	_stops.append_array(points)
	if points and _path.text("mode") != "once":
		points.reverse()
		_stops.append_array(points.slice(1) if _path.text("mode") == "back-and-forth" else PackedVector3Array())
		_stops.append(Vector3.ZERO)
		for index: int in range(1, _stops.size()):
			_round_seconds += _stops[index - 1].distance_to(_stops[index]) / _path.number("speed") + _path.number("wait")


func is_active() -> bool:
	return not offset.is_done() or not angles.is_done() or (is_running and (_spin != Vector3.ZERO or _stops.size() > 1))


func tick(delta: float) -> void:
	offset.tick()
	angles.tick()
	_seconds += delta if is_running else 0.0


## From where the level has it, in world coordinates.
func displacement() -> Transform3D:
	return displacement_at(offset.value, angles.value)


## How far a point that moves with it goes in the next tick, apart from what it follows.
func step_at(point: Vector3) -> Vector3:
	var delta := 1.0 / Engine.physics_ticks_per_second if is_running else 0.0
	var next := displacement_at(offset.value_after(1), angles.value_after(1), delta)
	return next * (displacement().affine_inverse() * point) - point


## `ahead` is added to the time of its spin and its path.
func displacement_at(moved: Vector3, turned: Vector3, ahead := 0.0) -> Transform3D:
	var turn := Basis.from_euler(turned * (PI / 180.0))
	if _spin:
		turn *= Basis(_spin.normalized(), fmod(_spin.length() * (_seconds + ahead), TAU))
	var shift := moved + _pivot.basis * _point_on_path(_seconds + ahead)
	if turn == Basis.IDENTITY:
		return Transform3D(turn, shift)
	return (_pivot * Transform3D(turn) * _pivot.inverse()).translated(shift)


func _point_on_path(time: float) -> Vector3:
	var seconds := fmod(time, _round_seconds) if _round_seconds > 0.0 else time
	for index: int in range(1, _stops.size()):
		var travel := _stops[index - 1].distance_to(_stops[index]) / _path.number("speed")
		if seconds < travel:
			return _stops[index - 1].lerp(_stops[index], LimenInterpolation.eased(_path.text("ease"), seconds / travel))
		seconds -= travel + _path.number("wait")
		if seconds < 0.0:
			return _stops[index]
	return _stops[-1]
