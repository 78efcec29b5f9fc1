limen_library(window QT USES level io yaml models edits checks bake import export document tools state widgets actions viewport
              dialogs docks PUBLIC Qt6::Widgets)
limen_library(cli QT USES renderer level gameplay scene io runtime yaml models edits checks bake import export widgets viewport
              window PUBLIC Qt6::Widgets)

# For the host, app/web is only linted. runtime.cmake builds it for the browser.
add_subdirectory(web EXCLUDE_FROM_ALL)
include(web/runtime.cmake)

foreach(library limen_window limen_cli)
  target_compile_definitions(${library} PRIVATE LIMEN_VERSION="${PROJECT_VERSION}")
endforeach()
limen_embed(limen_window samples ${PROJECT_SOURCE_DIR}/samples *)
limen_embed(limen_window pictures ${PROJECT_SOURCE_DIR}/resources/pictures *.jpg)
limen_embed(limen_window manual ${PROJECT_SOURCE_DIR} README.md CHANGELOG.md docs/*)

# Everything but main() is a library, so that tests drive the real window.
add_executable(limen main.cpp)
target_link_libraries(limen PRIVATE limen_cli)
if(WIN32)
  target_sources(limen PRIVATE ${PROJECT_SOURCE_DIR}/resources/limen.manifest)
endif()
