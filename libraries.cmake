# How a folder becomes a target: flags, precompiled headers and build speed.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # These settings let ccache work with precompiled headers, and across checkouts.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_PCH_EXTSUM=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD AND LINUX)
  # With its fork, mold returns while the program is still open for writing, and so cannot yet be run.
  add_link_options(-fuse-ld=mold LINKER:--no-fork)
endif()

string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(GLM_FORCE_CTOR_INIT GLM_ENABLE_EXPERIMENTAL)
if(MSVC)
  add_compile_options(/utf-8 /bigobj)
  add_compile_definitions(NOMINMAX)
else()
  # Without fused multiply-add, a script plays to the same bytes on every processor.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
endif()
if(APPLE OR EMSCRIPTEN)
  # Before version 20, libc++ has <stop_token> only with this.
  add_compile_options(-fexperimental-library)
endif()
# In a unity build, GCC takes each source file for a header, and warns of the types in its unnamed namespaces.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

set(LIMEN_PLAIN_HEADERS <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <numbers> <optional> <set>
    <span> <string> <unordered_map> <unordered_set> <variant> <vector> <glm/glm.hpp> <glm/gtc/matrix_transform.hpp>
    <glm/gtc/quaternion.hpp> <tl/expected.hpp>)
set(LIMEN_WIDGET_HEADERS ${LIMEN_PLAIN_HEADERS} <QtWidgets>)

# A precompiled header is shared by every library of its kind.
function(limen_precompile kind)
  cmake_parse_arguments(ARG "" "" "HEADERS;USES;OPTIONS" ${ARGN})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pch_${kind}.cpp CONTENT "")
  add_library(pch_${kind} OBJECT ${PROJECT_BINARY_DIR}/pch_${kind}.cpp)
  target_link_libraries(pch_${kind} PUBLIC glm::glm tl::expected ${ARG_USES})
  target_compile_options(pch_${kind} PUBLIC ${ARG_OPTIONS} $<$<PLATFORM_ID:Linux>:-fPIC>)
  target_precompile_headers(pch_${kind} PRIVATE ${ARG_HEADERS})
  set_target_properties(pch_${kind} PROPERTIES UNITY_BUILD OFF)
endfunction()

limen_precompile(plain HEADERS ${LIMEN_PLAIN_HEADERS})
if(NOT EMSCRIPTEN)
  # Widget code waits for the user, so it is built for a quick compile.
  limen_precompile(widgets HEADERS ${LIMEN_WIDGET_HEADERS} USES Qt6::Widgets OPTIONS $<$<CONFIG:Release>:-O1>)
  limen_precompile(core HEADERS ${LIMEN_PLAIN_HEADERS} <QObject> <QTimer> <QFutureWatcher> USES Qt6::Core
                   OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

function(limen_use_precompiled target kind)
  target_link_libraries(${target} PRIVATE pch_${kind})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM pch_${kind})
  endif()
endfunction()

# AUTOMOC looks for new files only after a CMake file has changed, so a target's list of files is made one.
function(limen_automoc target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
  get_target_property(sources ${target} SOURCES)
  file(CONFIGURE OUTPUT ${target}_sources.cmake CONTENT "# ${sources}\n")
  include(${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.cmake)
endfunction()

# Static libraries would link in spite of an undeclared dependency, so the includes are checked.
function(limen_check_includes sources)
  foreach(source ${sources})
    file(STRINGS ${source} includes REGEX "^#include \"(renderer|editor|app)/")
    foreach(library ${ARGN})
      get_target_property(pattern ${library} LIMEN_INCLUDE_PATTERN)
      list(FILTER includes EXCLUDE REGEX ${pattern})
    endforeach()
    if(includes)
      message(SEND_ERROR "${source} uses a folder that its library does not declare: ${includes}")
    endif()
  endforeach()
endfunction()

# limen_library(FOLDER [QT] [NO_SUBFOLDERS] [USES ...] [PUBLIC ...] [PRIVATE ...]) makes a folder the library
# limen_NAME, where NAME is the folder's own name. USES lists the NAME of every other folder that it includes, each of
# which must have been declared before it. PUBLIC and PRIVATE list third-party libraries.
function(limen_library folder)
  cmake_parse_arguments(ARG "QT;NO_SUBFOLDERS" "" "USES;PUBLIC;PRIVATE" ${ARGN})
  get_filename_component(folder ${folder} ABSOLUTE)
  cmake_path(GET folder FILENAME name)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE prefix)
  if(ARG_NO_SUBFOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(own "\"${prefix}/[^/]+\"")
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(own "\"${prefix}/")
  endif()
  add_library(limen_${name} STATIC ${sources})
  set_target_properties(limen_${name} PROPERTIES LIMEN_INCLUDE_PATTERN ${own})
  list(TRANSFORM ARG_USES PREPEND limen_)
  target_link_libraries(limen_${name} PUBLIC glm::glm tl::expected ${ARG_USES} ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  limen_check_includes("${sources}" limen_${name} ${ARG_USES})
  if(ARG_QT)
    limen_automoc(limen_${name})
  endif()
  if(Qt6::Widgets IN_LIST ARG_PUBLIC)
    limen_use_precompiled(limen_${name} widgets)
  elseif(ARG_QT)
    limen_use_precompiled(limen_${name} core)
  else()
    limen_use_precompiled(limen_${name} plain)
  endif()
endfunction()

# Builds the files of a folder that match some patterns into a target, as the Qt resources :/NAME/...
function(limen_embed target name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  set(files ${ARGN})
  list(FILTER files EXCLUDE REGEX "\\*")
  list(FILTER ARGN INCLUDE REGEX "\\*")
  file(GLOB_RECURSE matches CONFIGURE_DEPENDS ${ARGN})
  list(APPEND files ${matches})
  qt_add_resources(${target} ${name} PREFIX /${name} BASE ${folder} FILES ${files} OUTPUT_TARGETS objects)
  set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
endfunction()
