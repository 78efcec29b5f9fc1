// Limen's sky. Colours are in sRGB.
shader_type sky;
render_mode disable_fog;

#include "color.gdshaderinc"

uniform bool is_flat;
uniform vec3 sky_color;
uniform bool wraps_upward;
uniform vec3 up;
uniform vec3 sun;
uniform vec3 sun_color;
uniform vec3 fog_color;
uniform float fog_column; // the fog's optical depth straight above the space's origin

void sky() {
	float brightness = max(max(sky_color.r, sky_color.g), max(sky_color.b, 0.01));
	float height = dot(EYEDIR, up);
	vec3 color = sky_gradient(sky_color, height, wraps_upward);
	float from_sun = 1.0 - dot(EYEDIR, sun);
	float glow = 0.55 / (1.0 + 90.0 * from_sun) + clamp((0.0005 - from_sun) * 6000.0, 0.0, 1.0);
	color += min(sun_color * sqrt(brightness) * glow, 1.0) * (1.0 - color);
	color = mix(fog_color, color, exp(-fog_column / max(height, 1e-6)));
	COLOR = as_shown(is_flat ? sky_color : color);
}
