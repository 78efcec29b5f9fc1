class_name LimenRule
extends RefCounted
## One of the level's rules, with its progress in this play.

var id: String
var extras: LimenExtras
var trigger: LimenExtras
var event: String
var condition: LimenCondition
var actions: Array[LimenExtras]
var has_fired := false
## How often its event has happened.
var events := 0
## The travellers in its volume or on its plate, by their instance ids.
var touching: Dictionary[int, bool] = {}
var is_target_visible := false
## The actions that wait to be unseen, or for a traveller to get out of the way.
var pending: Array[LimenExtras] = []
## How often it was triggered while it waited.
var times := 0
var unseen_checks := 0


func _init(data: LimenExtras) -> void:
	extras = data
	id = data.text("id")
	trigger = data.section("when")
	event = trigger.text("event")
	condition = LimenCondition.new(data.text("if"))
	actions = data.sections("then")
