limen_layer(checks USES limen_edits)
