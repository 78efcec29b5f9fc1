// Chance that is the same on every device, from 0 to 1.
vec3 chanceAt(ivec3 cell) {
  uvec3 bits = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = bits.x ^ bits.y ^ bits.z;
  mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
  mixed ^= mixed >> 13;
  return vec3(uvec3(mixed, mixed >> 10, mixed >> 20) & 1023u) / 1023.0;
}

// Three smooth fields over a plane. Each layer has others.
vec3 noiseAt(vec2 point, int layer) {
  ivec3 cell = ivec3(floor(point), layer);
  vec2 share = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(chanceAt(cell), chanceAt(cell + ivec3(1, 0, 0)), share.x),
             mix(chanceAt(cell + ivec3(0, 1, 0)), chanceAt(cell + ivec3(1, 1, 0)), share.x), share.y);
}
