limen_layer(document QT USES limen_checks Qt6::Gui)
