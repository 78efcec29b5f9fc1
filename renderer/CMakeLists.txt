limen_layer(renderer HIDES PkgConfig::epoxy)

# Each file in shaders/ becomes a row of the table in gl.cpp.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(rows "")
foreach(shader ${shaders})
  cmake_path(GET shader FILENAME name)
  file(READ ${shader} text)
  string(APPEND rows "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT shaders.inc CONTENT "@rows@" @ONLY)
target_include_directories(limen_renderer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
