shader_type spatial;
render_mode unshaded, fog_disabled;

#include "window.gdshaderinc"
