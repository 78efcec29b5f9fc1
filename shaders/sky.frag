// A gradient sky with the sun's disc and halo.
uniform vec3 up;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;
uniform vec3 sun;
uniform vec3 sunColor;
out vec4 color;

void main() {
  vec3 direction = normalize(viewRay);
  float height = dot(direction, up);
  float flatness = 1.0 - abs(height);
  float haze = flatness * flatness * flatness;
  vec3 sky = height > 0.0 ? mix(zenith, horizon, haze * flatness) : mix(nadir, horizon, haze * haze * haze);
  float fromSun = 1.0 - dot(direction, sun);
  float glow = 0.55 / (1.0 + 90.0 * fromSun) + clamp((0.0005 - fromSun) * 6000.0, 0.0, 1.0);
  sky += min(sunColor * glow, 1.0) * (1.0 - sky);
#ifdef FOG
  sky = mix(fog.rgb, sky, transmittanceTo(vec4(0.0, 0.0, 0.0, -1e9), direction));
#endif
  color = vec4(sky, 1.0);
}
