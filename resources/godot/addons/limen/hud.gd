class_name LimenHud
extends CanvasLayer
## A [LimenPlayer]'s crosshair and prompt, the level's messages, and its ending.

const SECONDS_PER_MESSAGE := 2.0
const CHARACTERS_PER_SECOND := 15.0

var _player: LimenPlayer
var _prompt: Label
var _messages := VBoxContainer.new()


func _init(player: LimenPlayer) -> void:
	_player = player
	_add_centred("·", 0.0)
	_prompt = _add_centred("", 36.0)
	_messages.set_anchors_preset(Control.PRESET_FULL_RECT)
	_messages.offset_bottom = -48.0
	_messages.alignment = BoxContainer.ALIGNMENT_END
	_messages.mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_child(_messages)
	player.world.message_shown.connect(show_message)
	player.world.finished.connect(_show_ending)


func _physics_process(_delta: float) -> void:
	_prompt.text = _player.hands.prompt()


func show_message(text: String) -> void:
	for shown: Label in _messages.get_children():
		if shown.text == text:
			shown.queue_free()
	var label := _label(text)
	_messages.add_child(label)
	label.create_tween().tween_callback(label.queue_free).set_delay(SECONDS_PER_MESSAGE + text.length() / CHARACTERS_PER_SECOND)


func _show_ending(text: String) -> void:
	var seconds := _player.world.seconds
	_add_centred("%s\nFinished in %d:%04.1f\nPress Enter to play again" % [text, floori(seconds / 60.0), fmod(seconds, 60.0)], -120.0)


func _add_centred(text: String, below_centre: float) -> Label:
	var label := _label(text)
	label.set_anchors_preset(Control.PRESET_FULL_RECT)
	label.offset_top = 2.0 * below_centre
	label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	add_child(label)
	return label


func _label(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.label_settings = LabelSettings.new()
	label.label_settings.font_size = 22
	label.label_settings.outline_size = 6
	label.label_settings.outline_color = Color(0.0, 0.0, 0.0, 0.6)
	return label
