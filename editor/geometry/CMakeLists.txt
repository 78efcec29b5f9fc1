limen_layer(geometry USES limen_assets HIDES Qhull::qhull_r)
