limen_layer(renderer HIDES PkgConfig::epoxy)
