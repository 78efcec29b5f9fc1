limen_layer(geometry USES limen_assets)
