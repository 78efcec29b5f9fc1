// For a portal surface that the near plane would clip. Its depth is computed per fragment instead.
shader_type spatial;
render_mode unshaded, fog_disabled;

#define CLOSE
#include "window.gdshaderinc"
