limen_layer(assets USES limen_level limen_renderer
            HIDES assimp::assimp draco::draco meshoptimizer::meshoptimizer PkgConfig::stb Qt6::Gui)
