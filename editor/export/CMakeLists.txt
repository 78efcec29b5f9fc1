limen_layer(export USES limen_scene limen_checks HIDES PkgConfig::tinygltf assimp::assimp Qt6::Gui)
target_compile_definitions(limen_export PRIVATE LIMEN_VERSION="${PROJECT_VERSION}")
limen_embed(limen_export godot ${PROJECT_SOURCE_DIR}/resources/godot *)
include(web_player.cmake)
