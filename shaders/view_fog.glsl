// Fog along the view ray of a screen polygon's fragment. Planes are relative to the eye.
in vec3 viewRay;

// Up to a plane, or to infinity if its normal is zero.
float transmittanceTo(vec4 end, vec3 direction) {
  float from = -fogStart.w / max(dot(fogStart.xyz, direction), 1e-9);
  float pathLength = clamp(-end.w / max(dot(end.xyz, direction), 1e-9) - from, 0.0, 1e9);
  float slope = dot(fogHeightPlane.xyz, direction);
  return transmittance(pathLength, fogHeightPlane.w + slope * from, slope * pathLength);
}

#ifdef WRAP
// Applies the fog and the wrap fade to a premultiplied colour on a plane. They make it `coverage` opaque.
vec4 behindFog(vec4 color, float coverage, vec4 plane, vec3 direction) {
  color = mix(vec4(fog.rgb, 1.0) * coverage, color, transmittanceTo(plane, direction));
  vec3 sky = mix(fog.rgb, skyColor(direction), transmittanceTo(vec4(0.0, 0.0, 0.0, -1e9), direction));
  vec3 point = direction * min(-plane.w / max(dot(plane.xyz, direction), 1e-9), 1e9);
  return mix(color, vec4(sky, 1.0) * coverage, wrapFadeAt(point));
}
#endif
