// A portal's outline: a panel of its colour, or a window that shows a view's picture.
#include "view.gdshaderinc"

uniform sampler2D picture : filter_nearest, repeat_disable;
uniform vec4 to_picture = vec4(0.0); // from the screen: a stretch and a shift; nothing for a panel
uniform vec4 paint;				  // the portal's colour in sRGB, and how much it covers

varying flat vec2 lead; // the share of its distance at which it is drawn, and what its depth gains besides

void vertex() {
	// A portal within a millimetre of a wall is in front of it, and a window is in front of its panel.
	float height = abs(dot(MODELVIEW_MATRIX[2].xyz, MODELVIEW_MATRIX[3].xyz));
	float rank = to_picture.x > 0.0 ? 2.0 : 1.0;
	lead = vec2(max(1.0 - (0.001 + 0.0002 * rank) / height, 1e-3), 2e-7 * rank);
	POSITION = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(VERTEX, 1.0));
#ifdef CLOSE
	POSITION.z = 0.5 * POSITION.w;
#else
	POSITION.z += PROJECTION_MATRIX[3].z * (1.0 / lead.x - 1.0) + 2.0 * lead.y * POSITION.w;
#endif
}

void fragment() {
#ifdef CLOSE
	vec4 nearer = PROJECTION_MATRIX * vec4(VERTEX * lead.x, 1.0);
	float depth = (nearer.z / nearer.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR);
	DEPTH = clamp(depth + 0.4 * fwidth(depth) + lead.y, 0.0, 1.0);
#endif
	int view = view_number(CAMERA_VISIBLE_LAYERS);
	vec3 seen = textureLod(picture, SCREEN_UV * to_picture.xy + to_picture.zw, 0.0).rgb;
	ALBEDO = as_shown(mix(view_fact(view, FOG_TINT).rgb, mix(seen, paint.rgb, paint.a), clearness(view, VERTEX)));
	// With the far side of a two-sided exit, which lies in its very plane.
	if (dot(view_fact(view, START), vec4(VERTEX, 1.0)) < 1e-4 * length(VERTEX)) {
		discard;
	}
}
