class_name LimenRules
extends Node
## Runs the level's rules, once in each physics tick. The manual's page on rules says what they mean.

const CHECKS_PER_SECOND := 30
## They span a tenth of a second, so that the frames before and after a change are both unseen.
const MIN_UNSEEN_CHECKS := 4
const MAX_COUNTER := 1000000000

var counters: Dictionary[String, int] = {}
## The objects that rules wait for the player to press.
var buttons: Array[String] = []

var _world: LimenWorld
var _rules: Array[LimenRule] = []
var _waiting: Array[LimenRule] = []
var _triggers: LimenTriggers
var _actions: LimenActions
## Pairs of an event and what it names, for the next tick.
var _queued: Array[Array] = [["start", ""]]
## The tick at which each ends.
var _timers: Dictionary[String, int] = {}
var _ticks := 0


func _init(world: LimenWorld) -> void:
	_world = world
	_triggers = LimenTriggers.new(world)
	_actions = LimenActions.new(world)
	# After travellers have crossed.
	process_physics_priority = 1100
	for data: LimenExtras in world.extras.sections("rules"):
		_rules.append(LimenRule.new(data))
		if _rules[-1].event == "press":
			buttons.append(_rules[-1].trigger.text("object"))


func _physics_process(_delta: float) -> void:
	var events := _queued
	_queued = []
	for timer: String in _timers.keys():
		if _timers[timer] <= _ticks:
			_timers.erase(timer)
			events.append(["timer", timer])
	var checks_sight := _ticks % maxi(LimenInterpolation.ticks_in(1.0 / CHECKS_PER_SECOND), 1) == 0
	# All conditions see the counters from the start of the tick, so that two rules can make a toggle.
	var due: Array[LimenRule] = []
	for rule: LimenRule in _rules:
		if rule.has_fired and rule.extras.flag("once"):
			continue
		var nth := 0 if rule.event == "start" else int(rule.trigger.number("nth"))
		var key := [rule.event, rule.trigger.text("object" if rule.event == "press" else "name")]
		for time: int in 1 if key in events else _triggers.count(rule, checks_sight):
			rule.events += 1
			if (nth == 0 or rule.events == nth) and rule.condition.holds(counters):
				due.append(rule)
	for rule: LimenRule in due:
		_fire(rule)
	for rule: LimenRule in _waiting:
		if _is_ready(rule, checks_sight):
			_run_pending(rule)
	_waiting.assign(_waiting.filter(func(rule: LimenRule) -> bool: return not rule.pending.is_empty()))
	_ticks += 1


func press(button: String) -> void:
	_queued.append(["press", button])


func set_counter(counter: String, value: int) -> void:
	var before: int = counters.get(counter, 0)
	if counter:
		counters[counter] = clampi(value, -MAX_COUNTER, MAX_COUNTER)
		if counters[counter] != before:
			_queued.append(["count", counter])
			_world.counter_changed.emit(counter, counters[counter])


## Runs an action that has the keys of the level format, with no wait.
func run(action: LimenExtras, animates := true) -> void:
	var counter := action.text("name")
	match action.text("do"):
		"set":
			set_counter(counter, int(action.number("value")))
		"add":
			var before: int = counters.get(counter, 0)
			set_counter(counter, before + int(action.number("value")))
		"timer":
			_timers[counter] = _ticks + LimenInterpolation.ticks_in(action.number("seconds"))
		_:
			_actions.run(action, animates)


## Whether a rule moves or turns the entry, or a group that holds it.
func moves(entry: LimenEntry) -> bool:
	return _acts_on(entry, ["move", "turn"])


## Whether the entry starts absent, or a rule shows or hides it.
func may_remove(entry: LimenEntry) -> bool:
	return entry.extras.flag("absent") or _acts_on(entry, ["show", "hide"])


func _acts_on(entry: LimenEntry, types: Array[String]) -> bool:
	for rule: LimenRule in _rules:
		for action: LimenExtras in rule.actions:
			var target := _actions.target_of(action) if action.text("do") in types else null
			if target and entry in target.parts():
				return true
	return false


func _fire(rule: LimenRule) -> void:
	if rule.has_fired and rule.extras.flag("once"):
		return
	rule.has_fired = true
	# A rule that fires again while it waits keeps its unseen checks, or a fast timer would starve it.
	var was_waiting := rule in _waiting
	rule.times = rule.times + 1 if was_waiting else 1
	rule.unseen_checks = rule.unseen_checks if was_waiting else 0
	rule.pending = []
	_waiting.erase(rule)
	_world.rule_fired.emit(rule.id)
	var waits_unseen := rule.extras.flag("unseen")
	var on_objects := rule.actions.filter(_actions.is_on_object)
	var is_blocked := not waits_unseen and on_objects.any(_actions.is_blocked.bind(true))
	for action: LimenExtras in rule.actions:
		for other: LimenRule in _waiting:
			other.pending.assign(other.pending.filter(func(older: LimenExtras) -> bool: return not _actions.supersedes(action, older)))
		if waits_unseen or action.has("portal") or (is_blocked and action in on_objects):
			rule.pending.append(action)
		else:
			run(action)
	if rule.pending:
		_waiting.append(rule)


func _is_ready(rule: LimenRule, checks_sight: bool) -> bool:
	var waits_unseen := rule.extras.flag("unseen")
	if not rule.pending or (waits_unseen and not checks_sight):
		return false
	if waits_unseen:
		var is_seen := rule.pending.any(_actions.would_be_seen.bind(LimenSight.new(_world, true)))
		rule.unseen_checks = 0 if is_seen else rule.unseen_checks + 1
		if rule.unseen_checks < MIN_UNSEEN_CHECKS:
			return false
	return not rule.pending.any(_actions.is_blocked.bind(not waits_unseen))


## Its counters change once for each time that it was triggered.
func _run_pending(rule: LimenRule) -> void:
	var actions := rule.pending
	rule.pending = []
	for time: int in rule.times:
		for action: LimenExtras in actions:
			if time == 0 or action.text("do") in ["set", "add"]:
				run(action, not rule.extras.flag("unseen"))
