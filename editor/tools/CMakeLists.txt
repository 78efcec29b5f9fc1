limen_layer(tools USES limen_checks)
