#ifdef GROUND_FOG
// The density of a ground fog layer, at an offset in metres from the fog's centre.
uniform vec4 groundFogBox;   // half size, 1 / border, 1 / noise cell size
uniform vec3 groundFogFlow;  // drift and turbulence so far, in noise cells
flat in int layer;

float groundFogDensity(vec2 offset) {
  vec2 coord = offset * groundFogBox.w - groundFogFlow.xy;
  vec3 coarse = valueNoise(coord + 0.09 * float(layer), 0);
  float density = 0.65 * coarse.x + 0.35 * valueNoise(coord * 2.3 + coarse.yz + groundFogFlow.z, layer + 1).x;
  vec2 inside = smoothstep(0.0, 1.0, (groundFogBox.xy - abs(offset)) * groundFogBox.z);
  return 2.0 * smoothstep(0.2, 0.8, density) * inside.x * inside.y;
}
#endif
