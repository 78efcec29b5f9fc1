# The build under Emscripten: the engine and the renderer as engine.wasm, and its loader engine.js.
# runtime.cmake starts it, and says where the libraries are.

# Header-only libraries come from the host. Each is linked alone, since /usr/include also has the host's C library.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(path ${LIMEN_HOST_HEADERS})
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})
foreach(library glm::glm tl::expected FastFloat::fast_float cereal::cereal nlohmann_json::nlohmann_json PkgConfig::epoxy)
  add_library(${library} INTERFACE IMPORTED)
endforeach()

function(limen_third_party alias includes)
  string(MAKE_C_IDENTIFIER ${alias} name)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${includes})
  target_compile_options(${name} PRIVATE -w -O2 -ffp-contract=off)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

set(bullet ${LIMEN_WEB_TOOLCHAIN}/bullet/src)
limen_third_party(Bullet::Bullet ${bullet} ${bullet}/btLinearMathAll.cpp ${bullet}/btBulletCollisionAll.cpp
                  ${bullet}/btBulletDynamicsAll.cpp)
target_compile_definitions(Bullet__Bullet PUBLIC BT_USE_DOUBLE_PRECISION)
file(GLOB qhull ${LIMEN_WEB_TOOLCHAIN}/qhull/src/libqhull_r/*.c)
limen_third_party(Qhull::qhull_r ${LIMEN_WEB_TOOLCHAIN}/qhull/src ${qhull})
file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_rect_pack.h>\n")
limen_third_party(stb::stb ${headers} ${PROJECT_BINARY_DIR}/stb.c)
target_compile_definitions(stb__stb PRIVATE STB_RECT_PACK_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION
                           STBI_ONLY_PNG STBI_ONLY_JPEG STBI_NO_STDIO)

include(libraries.cmake)
add_subdirectory(renderer)
add_subdirectory(editor/engine)
add_subdirectory(editor/io/runtime)
add_subdirectory(app/web)

add_executable(engine $<TARGET_OBJECTS:limen_web>)
target_link_libraries(engine PRIVATE limen_web)
# Debian 12's Binaryen is older than Emscripten expects, but has every pass that this build uses.
target_link_options(
  engine PRIVATE -Wno-version-check --no-entry -sMODULARIZE -sEXPORT_NAME=createEngineModule -sENVIRONMENT=web -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=_limenLoad,_limenRequest,_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString,stringToNewUTF8)
