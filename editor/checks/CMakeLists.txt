limen_layer(checks USES limen_edits limen_scene)
