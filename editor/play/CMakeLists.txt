limen_layer(play USES limen_geometry HIDES PkgConfig::bullet)
