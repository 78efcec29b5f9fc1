// Fog along the view ray of a screen polygon's fragment. Planes are relative to the eye.
in vec3 viewRay;

// Up to a plane, or to infinity if its normal is zero.
float transmittanceTo(vec4 end, vec3 direction) {
  float from = -fogStart.w / max(dot(fogStart.xyz, direction), 1e-9);
  float pathLength = clamp(-end.w / max(dot(end.xyz, direction), 1e-9) - from, 0.0, 1e9);
  float slope = dot(fogHeightPlane.xyz, direction);
  return transmittance(pathLength, fogHeightPlane.w + slope * from, slope * pathLength);
}
