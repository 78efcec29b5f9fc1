// The fade of a wrapping space's copies into its sky. See renderer/planning/wrap_fade.h.
#ifdef WRAP
uniform mat3x4 toFadeSphere;

// 0 within 40% of the ellipsoid's radius, rising to 1 at its surface.
float wrapFadeAt(vec3 point) { return smoothstep(0.4, 1.0, length(vec4(point, 1.0) * toFadeSphere)); }
#endif
