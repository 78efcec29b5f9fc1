limen_layer(assets USES limen_level limen_renderer HIDES assimp::assimp PkgConfig::stb Qt6::Gui)
