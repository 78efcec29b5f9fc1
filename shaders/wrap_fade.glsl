// The fade of a wrapping space's copies into its sky. See renderer/planning/wrap_fade.h.
#ifdef WRAP
uniform mat3x4 toFadeSphere;

// From 0, up to nearly half way, to 1.
float wrapFadeAt(vec3 point) { return smoothstep(0.4, 1.0, length(vec4(point, 1.0) * toFadeSphere)); }
#endif
