# Compiles the add-on with Godot's warnings as errors: godot --path PROJECT -s lint.gd
extends SceneTree


func _initialize() -> void:
	var failed := false
	for file: String in DirAccess.get_files_at("res://addons/limen"):
		if file.ends_with(".gd"):
			var script: GDScript = load("res://addons/limen/" + file)
			failed = script == null or script.reload() != OK or failed
	quit(int(failed))
