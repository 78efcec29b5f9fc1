add_subdirectory(engine)
add_subdirectory(io/runtime)
limen_library(io NO_SUBFOLDERS USES level PUBLIC Qt6::Core)
limen_library(io/fgd USES level io)
limen_library(io/yaml USES level io fgd PRIVATE yaml-cpp::yaml-cpp Qt6::Core)
limen_library(io/models USES level io PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer stb::stb
              Qt6::Gui)
limen_library(edits USES core level geometry yaml models PRIVATE Qt6::Core FastFloat::fast_float)
limen_library(checks USES core planning level geometry scene models edits)
limen_library(bake USES core planning level geometry scene io runtime PRIVATE embree Qt6::Concurrent)
limen_library(io/import USES level geometry io yaml models edits PUBLIC Qt6::Gui)
limen_library(io/export USES core planning level geometry scene io runtime yaml models checks PRIVATE tinygltf::tinygltf
              PkgConfig::libzip assimp::assimp Qt6::Gui)
limen_library(document QT USES level gameplay scene io yaml models edits checks PUBLIC Qt6::Gui)
limen_library(tools USES core planning level geometry gameplay scene edits checks)
limen_library(ui/state QT USES planning level gameplay scene edits document tools PUBLIC Qt6::Gui)
limen_library(ui/widgets QT USES renderer level geometry scene yaml models edits document state PUBLIC Qt6::Widgets
              PRIVATE Qt6::OpenGL Qt6::Svg)
limen_library(ui/actions QT USES state widgets PUBLIC Qt6::Widgets)
limen_library(ui/viewport QT USES planning renderer level geometry scene edits tools state PUBLIC Qt6::Widgets
              Qt6::OpenGLWidgets PRIVATE $<TARGET_NAME_IF_EXISTS:wayland_pointer>)
limen_library(ui/dialogs QT USES gameplay scene edits document state widgets actions PUBLIC Qt6::Widgets)
limen_library(ui/docks QT USES planning level models edits checks document tools state widgets actions viewport dialogs
              PUBLIC Qt6::Widgets)

target_compile_definitions(limen_export PRIVATE LIMEN_VERSION="${PROJECT_VERSION}")
limen_embed(limen_export godot ${PROJECT_SOURCE_DIR}/resources/godot *)

limen_embed(limen_widgets bootstrap ${BOOTSTRAP_ICONS} *.svg)
limen_embed(limen_widgets icons ${PROJECT_SOURCE_DIR}/resources/icons *.svg)
