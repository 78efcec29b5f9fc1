# Builds the web runtime, and embeds it in the exporter as the Qt resources :/web/... Without a toolchain, the editor
# builds without it, and the exporter says so.
set(cache $ENV{HOME}/.cache)
if(DEFINED ENV{XDG_CACHE_HOME})
  set(cache $ENV{XDG_CACHE_HOME})
endif()
set(LIMEN_WEB_TOOLCHAIN ${cache}/limen/web-toolchain CACHE PATH "The folder that holds emscripten/, bullet/ and qhull/")
set(toolchain_file ${LIMEN_WEB_TOOLCHAIN}/emscripten/cmake/Modules/Platform/Emscripten.cmake)
find_program(ESBUILD esbuild)
if(NOT EXISTS ${toolchain_file} OR NOT ESBUILD)
  message(WARNING "There is no esbuild, or no Emscripten in ${LIMEN_WEB_TOOLCHAIN}, so this build cannot export for the web.")
  return()
endif()

set(host_headers "")
foreach(name glm tl fast_float cereal nlohmann stb_image.h stb_rect_pack.h)
  find_file(LIMEN_HEADERS_${name} ${name} PATHS ${LIMEN_STB_HEADERS} REQUIRED)
  mark_as_advanced(LIMEN_HEADERS_${name})
  list(APPEND host_headers ${LIMEN_HEADERS_${name}})
endforeach()

set(web ${PROJECT_BINARY_DIR}/web)
include(ExternalProject)
ExternalProject_Add(
  web_engine
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${web}
  CMAKE_CACHE_ARGS -DCMAKE_TOOLCHAIN_FILE:PATH=${toolchain_file} -DCMAKE_BUILD_TYPE:STRING=Release
                   -DCMAKE_UNITY_BUILD:BOOL=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE:STRING=16
                   -DCMAKE_COMPILE_WARNING_AS_ERROR:BOOL=${CMAKE_COMPILE_WARNING_AS_ERROR}
                   -DLIMEN_WEB_TOOLCHAIN:PATH=${LIMEN_WEB_TOOLCHAIN} -DLIMEN_HOST_HEADERS:STRING=${host_headers}
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${web}/engine.js ${web}/engine.wasm
  INSTALL_COMMAND ""
  LOG_BUILD ON
  LOG_OUTPUT_ON_FAILURE ON)

file(GLOB page_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/web/*.ts)
add_custom_command(
  OUTPUT ${web}/page.js
  COMMAND ${ESBUILD} ${PROJECT_SOURCE_DIR}/resources/web/main.ts --bundle --minify --target=es2022 --log-level=warning
          --tsconfig=${PROJECT_SOURCE_DIR}/tsconfig.json --outfile=${web}/page.js
  DEPENDS ${page_sources})
foreach(name page.html page.css)
  configure_file(${PROJECT_SOURCE_DIR}/resources/web/${name} ${web}/${name} COPYONLY)
endforeach()

file(GLOB licence_files ${PROJECT_SOURCE_DIR}/LICENSE ${LIMEN_WEB_TOOLCHAIN}/bullet/LICENSE.txt
     ${LIMEN_WEB_TOOLCHAIN}/qhull/COPYING.txt ${LIMEN_WEB_TOOLCHAIN}/doc/emscripten/copyright
     ${LIMEN_WEB_TOOLCHAIN}/emscripten/LICENSE)
foreach(package libglm libexpected libfast-float libcereal nlohmann-json3 libstb)
  file(GLOB copyright /usr/share/doc/${package}-dev/copyright)
  list(APPEND licence_files ${copyright})
endforeach()
set(licences "")
foreach(file ${licence_files})
  file(READ ${file} licence)
  string(APPEND licences "${licence}\n")
endforeach()
file(CONFIGURE OUTPUT ${web}/licences.txt CONTENT "@licences@" @ONLY)

# A library of its own, so that nothing but the final link waits for the WebAssembly build.
set(files engine.js engine.wasm page.js page.html page.css licences.txt)
list(TRANSFORM files PREPEND ${web}/)
add_library(limen_web_runtime OBJECT)
target_link_libraries(limen_web_runtime PRIVATE Qt6::Core)
set_target_properties(limen_web_runtime PROPERTIES UNITY_BUILD OFF)
add_dependencies(limen_web_runtime web_engine)
qt_add_resources(limen_web_runtime web PREFIX /web BASE ${web} FILES ${files})
target_link_libraries(limen_export INTERFACE $<TARGET_OBJECTS:limen_web_runtime>)
