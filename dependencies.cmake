# Finds the libraries that Limen uses, by the package files that their own makers install.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Gui Widgets OpenGL OpenGLWidgets Svg)
foreach(package glm yaml-cpp assimp embree draco Qhull meshoptimizer tl-expected FastFloat cereal nlohmann_json TinyGLTF Bullet)
  find_package(${package} CONFIG REQUIRED)
endforeach()
# libepoxy has only a pkg-config file. libzip's CMake package needs its command-line tools, which many systems leave out.
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

# The names of these targets differ between versions.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
if(NOT TARGET tinygltf::tinygltf)
  add_library(tinygltf::tinygltf ALIAS TinyGLTF::TinyGLTF)
endif()

# Bullet's package has no targets. A system that has both precisions gives the double one's libraries a suffix.
add_library(Bullet::Bullet INTERFACE IMPORTED)
find_path(LIMEN_BULLET_HEADERS btBulletDynamicsCommon.h HINTS ${BULLET_ROOT_DIR}/${BULLET_INCLUDE_DIR} PATH_SUFFIXES bullet REQUIRED)
target_include_directories(Bullet::Bullet INTERFACE ${LIMEN_BULLET_HEADERS})
target_compile_definitions(Bullet::Bullet INTERFACE BT_USE_DOUBLE_PRECISION)
foreach(name BulletDynamics BulletCollision LinearMath)
  if(NOT BULLET_DEFINITIONS MATCHES BT_USE_DOUBLE_PRECISION)
    string(APPEND name -float64)
  endif()
  find_library(LIMEN_LIBRARY_${name} ${name} HINTS ${BULLET_ROOT_DIR}/${BULLET_LIBRARY_DIRS} REQUIRED)
  target_link_libraries(Bullet::Bullet INTERFACE ${LIMEN_LIBRARY_${name}})
endforeach()

# stb is only headers, which hold their own implementation.
find_path(LIMEN_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_rect_pack.h>\n")
add_library(stb_stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
add_library(stb::stb ALIAS stb_stb)
target_include_directories(stb_stb SYSTEM PUBLIC ${LIMEN_STB_HEADERS})
target_compile_definitions(stb_stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_RECT_PACK_IMPLEMENTATION)

find_path(BOOTSTRAP_ICONS door-open.svg HINTS ${PROJECT_SOURCE_DIR}/node_modules/bootstrap-icons/icons
          PATH_SUFFIXES share/bootstrap-icons/svg REQUIRED DOC "The folder of Bootstrap Icons' SVG files")

# Optional: rendering without a display.
find_file(LIMEN_EGL_HEADER epoxy/egl.h HINTS ${epoxy_INCLUDE_DIRS})
include(CMakeDependentOption)
cmake_dependent_option(LIMEN_USE_EGL "Render without a display through surfaceless EGL" ON LIMEN_EGL_HEADER OFF)

# Optional: mouse look on Wayland. Qt gives a window's Wayland surface only through a private header.
pkg_check_modules(wayland IMPORTED_TARGET wayland-client)
pkg_get_variable(wayland_protocols wayland-protocols pkgdatadir)
find_program(WAYLAND_SCANNER wayland-scanner)
get_target_property(qt_headers Qt6::Gui INTERFACE_INCLUDE_DIRECTORIES)
find_path(LIMEN_QT_PRIVATE_HEADERS qpa/qplatformnativeinterface.h HINTS ${qt_headers} PATH_SUFFIXES ${Qt6_VERSION}/QtGui)
if(wayland_FOUND AND wayland_protocols AND WAYLAND_SCANNER AND LIMEN_QT_PRIVATE_HEADERS)
  add_library(wayland_pointer STATIC)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/wayland)
  foreach(protocol pointer-constraints relative-pointer)
    set(description ${wayland_protocols}/unstable/${protocol}/${protocol}-unstable-v1.xml)
    set(output ${PROJECT_BINARY_DIR}/wayland/${protocol})
    if(NOT EXISTS ${output}.c)
      execute_process(COMMAND ${WAYLAND_SCANNER} client-header ${description} ${output}.h COMMAND_ERROR_IS_FATAL ANY)
      execute_process(COMMAND ${WAYLAND_SCANNER} private-code ${description} ${output}.c COMMAND_ERROR_IS_FATAL ANY)
    endif()
    target_sources(wayland_pointer PRIVATE ${output}.c)
  endforeach()
  target_include_directories(wayland_pointer SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/wayland ${LIMEN_QT_PRIVATE_HEADERS})
  target_compile_definitions(wayland_pointer INTERFACE LIMEN_HAS_WAYLAND)
  target_link_libraries(wayland_pointer PUBLIC PkgConfig::wayland)
  set_target_properties(wayland_pointer PROPERTIES UNITY_BUILD OFF)
elseif(LINUX)
  message(WARNING "Without wayland-client, wayland-protocols and Qt's private headers, mouse look on Wayland stops at the window's edge.")
endif()
