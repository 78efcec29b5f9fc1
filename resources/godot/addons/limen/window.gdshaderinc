// A portal surface: a panel of the portal's colour, or the rendered image of a view.
#include "view.gdshaderinc"

uniform sampler2D picture : filter_nearest, repeat_disable;
uniform vec4 to_picture = vec4(0.0); // scale and offset from screen UV to the image; zero for a panel
uniform vec4 paint;				  // the portal's colour in sRGB, and its opacity
uniform vec4 view_tint = vec4(1.0, 1.0, 1.0, 0.0); // in sRGB, and how much colour is removed first
#ifdef EFFECTS
uniform sampler2D smooth_picture : filter_linear, repeat_disable;
uniform sampler2D mask : repeat_disable, hint_default_white;
uniform vec3 edges[64]; // each edge of the outline as a line, positive inside, with the portal from -1 to 1
uniform int edge_count;
uniform vec2 half_size;
uniform vec4 effects;   // softness, the rim's width, blur, ripple
uniform vec3 rim_color;

varying vec2 on_portal;
#endif

varying flat vec2 depth_bias; // the fraction of its distance at which its depth is written, and a constant offset

void vertex() {
#ifdef EFFECTS
	on_portal = VERTEX.xy / half_size;
#endif
	// A portal within a millimetre of a wall is drawn in front of it, and a view in front of its panel.
	float height = abs(dot(MODELVIEW_MATRIX[2].xyz, MODELVIEW_MATRIX[3].xyz));
	float rank = to_picture.y > 0.0 ? 2.0 : 1.0;
	depth_bias = vec2(max(1.0 - (0.001 + 0.0002 * rank) / height, 1e-3), 2e-7 * rank);
	POSITION = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(VERTEX, 1.0));
#ifdef CLOSE
	POSITION.z = 0.5 * POSITION.w;
#else
	POSITION.z += PROJECTION_MATRIX[3].z * (1.0 / depth_bias.x - 1.0) + 2.0 * depth_bias.y * POSITION.w;
#endif
}

void fragment() {
#ifdef CLOSE
	vec4 biased = PROJECTION_MATRIX * vec4(VERTEX * depth_bias.x, 1.0);
	float depth = (biased.z / biased.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR);
	DEPTH = clamp(depth + 0.4 * fwidth(depth) + depth_bias.y, 0.0, 1.0);
#endif
	int view = view_number(CAMERA_VISIBLE_LAYERS);
	vec2 uv = SCREEN_UV * to_picture.xy + to_picture.zw;
#ifdef EFFECTS
	// From the portal's coordinates to the picture's.
	mat2 to_uv = mat2(dFdx(uv), dFdy(uv)) * inverse(mat2(dFdx(on_portal), dFdy(on_portal)));
	float radius = length(on_portal);
	uv += to_uv * on_portal * (effects.w * 0.025 / (radius + 0.2) * sin(TAU * (3.5 * radius - TIME)));
	vec3 view_color = textureLod(smooth_picture, uv, 0.0).rgb;
	for (int tap = 1; tap < 16 && effects.z > 0.0; tap++) {
		vec2 spiral = effects.z * 0.01 * sqrt(float(tap)) * vec2(cos(2.39996 * float(tap)), sin(2.39996 * float(tap)));
		view_color = mix(view_color, textureLod(smooth_picture, uv + to_uv * spiral, 0.0).rgb, 1.0 / float(tap + 1));
	}
#else
	vec3 view_color = textureLod(picture, uv, 0.0).rgb;
#endif
	view_color = mix(view_color, vec3(dot(view_color, vec3(0.3, 0.59, 0.11))), view_tint.a) * view_tint.rgb;
	vec3 color = mix(view_color, paint.rgb, paint.a);
#ifdef EFFECTS
	float inside = 1.0;
	for (int edge = 0; edge < edge_count; edge++) {
		inside = min(inside, max(dot(edges[edge], vec3(on_portal, 1.0)), 0.0));
	}
	vec4 masked = texture(mask, vec2(0.5, 0.5) + on_portal * vec2(0.5, -0.5));
	float shown = masked.g * masked.a;
	float soft = effects.x > 0.0 ? smoothstep(0.0, effects.x, inside) : 1.0;
	float glow = max(1.0 - abs(inside - effects.x / 2.0) / max(effects.y, 1e-6), 0.0) * min(2.0 * soft, 1.0);
	float slope = fwidth(shown) / max(length(fwidth(on_portal)), 1e-9);
	float at_mask = max(1.0 - abs(shown - 0.5) / max(slope * effects.y, 1e-6), 0.0) * step(1e-3, slope);
	glow = max(glow * glow * shown, at_mask * soft) * step(1e-6, effects.y);
	ALPHA = max(soft * shown, glow);
	color = (color * soft * shown + rim_color * glow) / max(ALPHA, 1e-3);
#endif
	vec4 haze = haze_at(view, VERTEX);
	ALBEDO = as_shown(haze.rgb + color * haze.a);
	// Clip at the exit plane. The margin also discards the far side of a two-sided exit, which is coplanar with it.
	if (dot(view_fact(view, START), vec4(VERTEX, 1.0)) < 1e-4 * length(VERTEX)) {
		discard;
	}
}
