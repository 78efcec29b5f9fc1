limen_layer(panels QT USES limen_viewport limen_checks HIDES Qt6::Svg)

find_path(BOOTSTRAP_ICONS door-open.svg PATH_SUFFIXES share/bootstrap-icons/svg REQUIRED
          DOC "The folder of Bootstrap Icons' SVG files")
limen_embed(limen_panels bootstrap ${BOOTSTRAP_ICONS} *.svg)
limen_embed(limen_panels icons ${PROJECT_SOURCE_DIR}/resources/icons *.svg)
