limen_layer(edits USES limen_geometry)
