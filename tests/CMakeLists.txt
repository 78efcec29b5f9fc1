find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

limen_precompile(tests HEADERS ${LIMEN_WIDGET_HEADERS} <QTest> <QSignalSpy> <rapidcheck.h>
                 USES Qt6::Widgets Qt6::Test rapidcheck OPTIONS -O0)

# Each tests/FOLDER/NAME_test.cpp is the CTest test FOLDER/NAME. Other files in those folders are their fixtures.
# SERIAL tests run alone, since they share the keyboard focus and wait for timers.
function(limen_tests executable)
  cmake_parse_arguments(ARG "SERIAL" "LAUNCHER" "FOLDERS;USES" ${ARGN})
  add_executable(${executable} ${executable}.cpp)
  foreach(folder ${ARG_FOLDERS})
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
    target_sources(${executable} PRIVATE ${sources})
    string(REPLACE "/" "_" group ${folder})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    list(TRANSFORM sources REPLACE "_test\\.cpp$" "")
    foreach(name ${sources})
      add_test(NAME ${name} COMMAND ${ARG_LAUNCHER} $<TARGET_FILE:${executable}> ${name})
      set_tests_properties(${name} PROPERTIES RUN_SERIAL ${ARG_SERIAL})
    endforeach()
  endforeach()
  limen_automoc(${executable})
  set_target_properties(${executable} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_link_libraries(${executable} PRIVATE limen_test_support ${ARG_USES})
  limen_use_precompiled(${executable} tests)
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(limen_test_support STATIC ${support})
target_link_libraries(limen_test_support PUBLIC limen_export limen_edits limen_yaml limen_models limen_gameplay)
target_compile_definitions(limen_test_support PRIVATE LIMEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
limen_use_precompiled(limen_test_support tests)

add_library(limen_soak STATIC soak/random_level.cpp soak/soak.cpp soak/soak.h)
target_link_libraries(limen_soak PUBLIC limen_gameplay)
limen_use_precompiled(limen_soak plain)

# It takes every object file of the engine, so it fails to link if one of them needs Qt, Assimp or OpenGL.
add_executable(standalone_engine engine/standalone_engine.cpp)
foreach(library core planning level geometry physics gameplay scene)
  target_link_libraries(standalone_engine PRIVATE $<TARGET_OBJECTS:limen_${library}> limen_${library})
endforeach()
add_test(NAME engine/standalone COMMAND standalone_engine)

limen_tests(core_tests
            FOLDERS renderer engine/level engine/geometry engine/physics engine/gameplay engine/scene io/yaml io/fgd io/models
                    io/runtime io/import io/export edits checks bake tools
            USES limen_renderer limen_scene limen_bake limen_import limen_tools limen_checks limen_soak PkgConfig::epoxy
                 PkgConfig::libzip)
set_source_files_properties(renderer/broken_shader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
limen_tests(window_tests SERIAL FOLDERS document ui/viewport ui/dialogs ui/docks app/cli app/window USES limen_cli)
add_dependencies(window_tests limen)
# glibc counts the freed blocks in its per-thread caches as in use.
set_tests_properties(app/window/leaks PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
limen_tests(runtime_tests LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/on-virtual-display FOLDERS runtimes)
# The longest tests have the highest cost, so that they start first and the cores finish together.
set_tests_properties(runtimes/lighting_parity runtimes/rendering_parity PROPERTIES COST 2000)
set_tests_properties(runtimes/movement_parity PROPERTIES COST 1000)
# It depends on the page's frame rate.
set_tests_properties(runtimes/web_page PROPERTIES RUN_SERIAL ON)
set_target_properties(runtime_tests PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(runtime_tests limen)

file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp benchmarks/*.h)
# The fixtures are compiled again: the linker would take the tests' unoptimised copies of templates for Limen's own.
add_executable(benchmarks EXCLUDE_FROM_ALL ${benchmarks} app/window/editor_fixture.cpp support/large_levels.cpp
               support/suite.cpp support/entry_factories.cpp support/model_files.cpp)
target_link_libraries(benchmarks PRIVATE limen_window limen_soak yaml-cpp::yaml-cpp Qt6::Test)
add_dependencies(benchmarks limen)
target_compile_definitions(benchmarks PRIVATE LIMEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIMEN_PROGRAM="$<TARGET_FILE:limen>")
limen_use_precompiled(benchmarks widgets)

# Only the fuzz preset can link them. Elsewhere they are there to be linted.
foreach(fuzzer level_fuzzer map_fuzzer)
  add_executable(${fuzzer} EXCLUDE_FROM_ALL fuzz/${fuzzer}.cpp)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(level_fuzzer PRIVATE limen_checks limen_yaml limen_gameplay)
target_link_libraries(map_fuzzer PRIVATE limen_import limen_yaml)
