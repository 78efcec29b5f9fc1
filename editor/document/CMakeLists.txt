limen_layer(document QT USES limen_checks limen_scene Qt6::Gui)
