// A portal surface: a panel of the portal's colour, or the rendered image of a view.
#include "view.gdshaderinc"

uniform sampler2D picture : filter_nearest, repeat_disable;
uniform vec4 to_picture = vec4(0.0); // scale and offset from screen UV to the image; zero for a panel
uniform vec4 paint;				  // the portal's colour in sRGB, and its opacity

varying flat vec2 depth_bias; // the fraction of its distance at which its depth is written, and a constant offset

void vertex() {
	// A portal within a millimetre of a wall is drawn in front of it, and a view in front of its panel.
	float height = abs(dot(MODELVIEW_MATRIX[2].xyz, MODELVIEW_MATRIX[3].xyz));
	float rank = to_picture.x > 0.0 ? 2.0 : 1.0;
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
	vec3 view_color = textureLod(picture, SCREEN_UV * to_picture.xy + to_picture.zw, 0.0).rgb;
	ALBEDO = as_shown(mix(view_fact(view, FOG_TINT).rgb, mix(view_color, paint.rgb, paint.a), clearness(view, VERTEX)));
	// Clip at the exit plane. The margin also discards the far side of a two-sided exit, which is coplanar with it.
	if (dot(view_fact(view, START), vec4(VERTEX, 1.0)) < 1e-4 * length(VERTEX)) {
		discard;
	}
}
