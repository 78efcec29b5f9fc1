# Compiles the add-on and the example with Godot's warnings as errors: godot --path PROJECT -s lint.gd
extends SceneTree


func _initialize() -> void:
	var failed := false
	for folder: String in ["res://addons/limen/", "res://"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				var script: GDScript = load(folder + file)
				failed = script == null or script.reload() != OK or failed
	quit(int(failed))
