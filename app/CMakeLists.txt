# Everything but main() is a library, so that tests drive the real window.
limen_layer(app QT USES limen_panels)
target_compile_definitions(limen_app PRIVATE LIMEN_VERSION="${PROJECT_VERSION}")

add_executable(limen main.cpp)
target_link_libraries(limen PRIVATE limen_app)

foreach(name Check Format Render Play Editor)
  string(TOLOWER ${name} lower)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${lower}_command.cpp)
    set(arguments "const QStringList&")
    file(CONFIGURE OUTPUT ${lower}_missing.cpp CONTENT "#include <QStringList>\nnamespace limen { int run${name}(${arguments}) { return 2; } }\n")
    target_sources(limen_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${lower}_missing.cpp)
  endif()
endforeach()
