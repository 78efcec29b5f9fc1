limen_layer(level HIDES yaml-cpp Qt6::Core)
