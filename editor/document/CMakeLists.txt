limen_layer(document QT USES limen_edits Qt6::Gui)
