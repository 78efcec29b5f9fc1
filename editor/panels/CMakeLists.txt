limen_layer(panels QT USES limen_viewport limen_checks HIDES Qt6::Svg)
