limen_layer(scene USES limen_renderer limen_play)
