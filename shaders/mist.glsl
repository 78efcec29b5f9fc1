#ifdef MIST
// How thick a layer of ground fog is at a place, given in metres from the fog's middle.
uniform vec4 mistBox;   // half its sides, 1 / its border, and 1 / the size of its billows
uniform vec3 mistFlow;  // how many billows it has drifted by, and churned by
flat in int layer;

float mistAt(vec2 place) {
  vec2 at = place * mistBox.w - mistFlow.xy;
  vec3 coarse = noiseAt(at + 0.09 * float(layer), 0);
  float billows = 0.65 * coarse.x + 0.35 * noiseAt(at * 2.3 + coarse.yz + mistFlow.z, layer + 1).x;
  vec2 inside = smoothstep(0.0, 1.0, (mistBox.xy - abs(place)) * mistBox.z);
  return 2.0 * smoothstep(0.2, 0.8, billows) * inside.x * inside.y;
}
#endif
