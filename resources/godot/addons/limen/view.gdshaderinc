// The per-view parameters that all shaders share: the exit's clip plane, the fog and the ambient light.
// Points and planes are in the camera's frame.
#include "color.gdshaderinc"

uniform sampler2D views : filter_nearest, repeat_disable;

const int START = 0;	// the plane of the exit, positive beyond it
const int FOG_TINT = 1; // the fog's colour, in sRGB, and its density
const int FOG_RISE = 2; // gives a point's height over the fog's base, times the falloff
const int AMBIENT = 3;  // the ambient light, and whether the sun casts shadows
const int UPWARD = 4;   // and whether the space wraps upward
const int SKY = 5;      // its colour in sRGB, and whether the copies of a space that wraps fade into it
const int FADE = 6;     // three rows, which take the place where that fade ends to the unit sphere

// The view's index, decoded from the camera's cull mask.
int view_number(uint layers) {
	return int(log2(float(layers >> 8u) * 1.4 + 0.1));
}

vec4 view_fact(int view, int column) {
	return texelFetch(views, ivec2(column, max(view, 0)), 0);
}

// The half-pixel margin prevents a seam at the sill under MSAA.
bool is_before_exit(int view, vec3 point) {
	float beyond = dot(view_fact(view, START), vec4(point, 1.0));
	return beyond < -0.5 * fwidth(beyond);
}

// Fog transmittance: the fraction of a point's light that reaches the exit, or the camera.
float clearness(int view, vec3 point) {
	vec4 plane = view_fact(view, START);
	vec4 height_plane = view_fact(view, FOG_RISE);
	vec3 ray = normalize(point);
	float start = -plane.w / max(dot(plane.xyz, ray), 1e-9);
	float path_length = max(length(point) - start, 0.0);
	float height_delta = dot(height_plane.xyz, ray) * path_length;
	float abs_delta = max(abs(height_delta), 1e-3);
	float max_density = exp(-max(dot(height_plane, vec4(ray * start, 1.0)) + min(height_delta, 0.0), -30.0));
	return exp(-view_fact(view, FOG_TINT).a * max_density * (path_length / abs_delta) * (1.0 - exp(-abs_delta)));
}

// What the fog and the fade of copies add in front of a point, in sRGB, and the fraction of the point that shows.
vec4 haze_at(int view, vec3 point) {
	float transmittance = clearness(view, point);
	vec4 haze = vec4(view_fact(view, FOG_TINT).rgb * (1.0 - transmittance), transmittance);
	vec4 sky = view_fact(view, SKY);
	if (sky.a > 0.5) {
		vec4 at = vec4(point, 1.0);
		vec3 on_sphere = vec3(dot(view_fact(view, FADE), at), dot(view_fact(view, FADE + 1), at), dot(view_fact(view, FADE + 2), at));
		float fade = smoothstep(0.4, 1.0, length(on_sphere));
		vec4 up = view_fact(view, UPWARD);
		haze.rgb += sky_gradient(sky.rgb, dot(normalize(point), up.xyz), up.a > 0.5) * fade * transmittance;
		haze.a *= 1.0 - fade;
	}
	return haze;
}
