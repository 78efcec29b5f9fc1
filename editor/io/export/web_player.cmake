# Bundles the web export's player with its packages from npm, and embeds it as the Qt resources :/web/...
set(web ${CMAKE_CURRENT_BINARY_DIR}/web)
foreach(name package.json package-lock.json .npmrc)
  configure_file(${PROJECT_SOURCE_DIR}/${name} ${web}/${name} COPYONLY)
endforeach()

find_program(NPM npm)
if(NPM AND ${web}/package-lock.json IS_NEWER_THAN ${web}/node_modules/.package-lock.json)
  execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --loglevel=error WORKING_DIRECTORY ${web})
endif()
if(NOT EXISTS ${web}/node_modules/.package-lock.json)
  message(WARNING "npm could not install the web player's packages, so this build will refuse to export for the web.")
  return()
endif()

file(GLOB player_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/web/*.ts)
add_custom_command(
  OUTPUT ${web}/player.js
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/resources/web source
  COMMAND node_modules/.bin/esbuild source/main.ts --bundle --minify --target=es2022 --legal-comments=none
          --log-level=warning --outfile=player.js
  WORKING_DIRECTORY ${web}
  DEPENDS ${player_sources} ${web}/package-lock.json)

configure_file(${PROJECT_SOURCE_DIR}/resources/web/page.html ${web}/page.html COPYONLY)
set(licences "")
foreach(package ${PROJECT_SOURCE_DIR} ${web}/node_modules/three ${web}/node_modules/three-mesh-bvh)
  file(READ ${package}/LICENSE licence)
  string(APPEND licences "${licence}\n")
endforeach()
file(CONFIGURE OUTPUT ${web}/licences.txt CONTENT "@licences@" @ONLY)
qt_add_resources(limen_export web PREFIX /web BASE ${web} FILES ${web}/player.js ${web}/page.html ${web}/licences.txt
                 OUTPUT_TARGETS objects)
set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
