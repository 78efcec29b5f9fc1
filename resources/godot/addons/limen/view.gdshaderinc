// What a shader knows of the view that is being drawn: where it begins, its fog and its ambient light.
// Points and planes are in the camera's frame.
#include "color.gdshaderinc"

uniform sampler2D views : filter_nearest, repeat_disable;

const int START = 0;	// the plane of the exit, positive beyond it
const int FOG_TINT = 1; // the fog's colour, in sRGB, and its density
const int FOG_RISE = 2; // height over the fog's base, in heights over which it thins to 1/e
const int AMBIENT = 3;  // its light, and whether the sun casts shadows
const int UPWARD = 4;

// From the camera's layers.
int view_number(uint layers) {
	return int(log2(float(layers >> 8u) * 1.4 + 0.1));
}

vec4 view_fact(int view, int column) {
	return texelFetch(views, ivec2(column, max(view, 0)), 0);
}

// The slack keeps a multisampled sill whole.
bool is_before_exit(int view, vec3 point) {
	float beyond = dot(view_fact(view, START), vec4(point, 1.0));
	return beyond < -0.5 * fwidth(beyond);
}

// The share of a point's light that reaches the exit, or the camera.
float clearness(int view, vec3 point) {
	vec4 plane = view_fact(view, START);
	vec4 rise = view_fact(view, FOG_RISE);
	vec3 sight = normalize(point);
	float start = -plane.w / max(dot(plane.xyz, sight), 1e-9);
	float span = max(length(point) - start, 0.0);
	float climb = dot(rise.xyz, sight) * span;
	float steep = max(abs(climb), 1e-3);
	float densest = exp(-max(dot(rise, vec4(sight * start, 1.0)) + min(climb, 0.0), -30.0));
	return exp(-view_fact(view, FOG_TINT).a * densest * (span / steep) * (1.0 - exp(-steep)));
}
