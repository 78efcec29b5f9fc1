// The sky behind a view.
out vec4 color;

void main() {
  vec3 direction = normalize(viewRay);
  vec3 sky = skyColor(direction);
#ifdef FOG
  sky = mix(fog.rgb, sky, transmittanceTo(vec4(0.0, 0.0, 0.0, -1e9), direction));
#endif
  color = vec4(sky, 1.0);
}
