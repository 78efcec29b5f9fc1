vec3 to_srgb(vec3 light) {
	return min(light * 12.92, 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055);
}

vec3 to_linear(vec3 color) {
	return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// Compresses only the highlights, which desaturate toward white without changing hue.
vec3 tone_mapped(vec3 light) {
	float peak = max(max(light.r, light.g), max(light.b, 0.85));
	float mapped = 1.0 - 0.0225 / (peak - 0.7);
	return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.2 * (peak - mapped)));
}

// The ALBEDO, EMISSION or COLOR that makes an sRGB colour reach the screen unchanged. The Compatibility renderer
// converts them to linear and back with two curves that are not exact inverses. The error would accumulate through
// nested portals, so this cancels it by Newton's method.
vec3 as_shown(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 wanted = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
	vec3 x = color + 0.02;
	for (int i = 0; i < 3; i++) {
		vec3 residual = x * (x * (x * 0.305306011 + 0.682171111) + 0.012522878) - wanted;
		x -= residual / (x * (x * 0.915918033 + 1.364342222) + 0.012522878);
	}
	return x;
#else
	return to_linear(color);
#endif
}

// The sky without the sun, in sRGB, at the sine of an elevation. It is darker below the horizon, as ground would be.
vec3 sky_gradient(vec3 sky_color, float height, bool has_no_ground) {
	float brightness = max(max(sky_color.r, sky_color.g), max(sky_color.b, 0.01));
	vec3 haze = vec3(1.04, 1.03, 1.0) * min(brightness * 1.05 + 0.02, 0.96);
	vec3 zenith = sky_color * mix(vec3(1.0), sky_color / brightness, 0.55) * 0.97;
	vec3 far = height > 0.0 ? zenith : mix(sky_color, haze, 0.55) * (has_no_ground ? 1.0 : 0.66);
	return mix(far, mix(sky_color, haze, 0.7), pow(max(1.0 - abs(height), 0.0), height > 0.0 ? 4.0 : 9.0));
}
