# Everything but main() is a library, so that tests drive the real window.
limen_layer(app QT USES limen_panels limen_export)
target_compile_definitions(limen_app PRIVATE LIMEN_VERSION="${PROJECT_VERSION}")
limen_embed(limen_app samples ${PROJECT_SOURCE_DIR}/samples *)
limen_embed(limen_app pictures ${PROJECT_SOURCE_DIR}/resources/pictures *.jpg)
limen_embed(limen_app manual ${PROJECT_SOURCE_DIR} README.md CHANGELOG.md docs/*)

add_executable(limen main.cpp)
target_link_libraries(limen PRIVATE limen_app)
