// For a portal that is drawn as a texture: with a soft edge, a mask, a rim, blur and ripples.
shader_type spatial;
render_mode unshaded, fog_disabled;

#define CLOSE
#define EFFECTS
#include "window.gdshaderinc"
