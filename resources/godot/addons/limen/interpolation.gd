class_name LimenInterpolation
extends RefCounted
## A vector that goes to a target in a number of physics ticks.

var target: Vector3
var value: Vector3:
	get:
		return value_after(0)

var _from: Vector3
var _ticks := 0
var _elapsed := 0
var _easing: String


func _init(start := Vector3.ZERO) -> void:
	target = start


static func eased(easing: String, time: float) -> float:
	match easing:
		"in":
			return time * time
		"out":
			return time * (2.0 - time)
		"in-out":
			return smoothstep(0.0, 1.0, time)
	return time


static func ticks_in(seconds: float) -> int:
	return roundi(seconds * Engine.physics_ticks_per_second)


func is_done() -> bool:
	return _elapsed >= _ticks


func value_after(ticks: int) -> Vector3:
	if _elapsed + ticks >= _ticks:
		return target
	return _from.lerp(target, LimenInterpolation.eased(_easing, float(_elapsed + ticks) / _ticks))


## It starts from its current value.
func go_to(goal: Vector3, seconds: float, easing := "none") -> void:
	_from = value
	target = goal
	_ticks = 0 if _from == goal else LimenInterpolation.ticks_in(seconds)
	_elapsed = 0
	_easing = easing


func tick() -> void:
	_elapsed += 0 if is_done() else 1
