limen_layer(viewport QT USES limen_document limen_tools Qt6::OpenGLWidgets)
