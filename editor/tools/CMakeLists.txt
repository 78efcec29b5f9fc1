limen_layer(tools USES limen_edits limen_scene)
