// One layer of ground fog. Its mesh is a plane the size of the fog's box.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "noise.gdshaderinc"
#include "view.gdshaderinc"

uniform sampler2D light_map : repeat_disable, hint_default_white;
uniform vec4 tint;   // linear, and the layer's opacity
uniform vec2 size;
uniform vec4 flow;   // the drift, the size of the billows, the border
uniform float layer;

void fragment() {
	int view = view_number(CAMERA_VISIBLE_LAYERS);
	vec2 offset = (UV - 0.5) * size;
	vec2 point = (offset - flow.xy * TIME) / flow.z;
	vec3 coarse = value_noise(point + 0.09 * layer);
	float density = 0.65 * coarse.x + 0.35 * value_noise(point * 2.3 + coarse.yz + 0.1 * TIME + 17.0 * layer).x;
	vec2 inside = smoothstep(0.0, 1.0, (size / 2.0 - abs(offset)) / max(flow.w, 1e-6));
	vec4 haze = haze_at(view, VERTEX);
	ALBEDO = as_shown(haze.rgb + to_srgb(tone_mapped(tint.rgb * to_linear(texture(light_map, UV).rgb))) * haze.a);
	ALPHA = min(tint.a * 2.0 * smoothstep(0.2, 0.8, density) * inside.x * inside.y, 1.0);
	if (is_before_exit(view, VERTEX)) {
		discard;
	}
}
