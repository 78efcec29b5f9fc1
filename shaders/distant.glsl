// For a window's pixels. Planes are given about the eye.
in vec3 sight;

// Up to a plane, or without end where that has no normal.
float clearnessUpTo(vec4 end, vec3 direction) {
  float from = -fogStart.w / max(dot(fogStart.xyz, direction), 1e-9);
  float span = clamp(-end.w / max(dot(end.xyz, direction), 1e-9) - from, 0.0, 1e9);
  float slope = dot(fogRise.xyz, direction);
  return clearness(span, fogRise.w + slope * from, slope * span);
}
