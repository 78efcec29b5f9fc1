# Compiles the add-on with Godot's warnings as errors: godot --path PROJECT -s lint.gd
extends SceneTree


func _initialize():
	var failed = false
	for file in DirAccess.get_files_at("res://addons/limen"):
		if file.ends_with(".gd"):
			var script = load("res://addons/limen/" + file)
			failed = failed or script == null or script.reload() != OK
	quit(int(failed))
