// For a window that the near plane would cut. Its depth is worked out for each pixel instead.
shader_type spatial;
render_mode unshaded, fog_disabled;

#define CLOSE
#include "window.gdshaderinc"
