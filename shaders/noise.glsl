// An integer hash, so that it is the same on every device. Each component is from 0 to 1.
vec3 hash3(ivec3 cell) {
  uvec3 bits = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = bits.x ^ bits.y ^ bits.z;
  mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
  mixed ^= mixed >> 13;
  return vec3(uvec3(mixed, mixed >> 10, mixed >> 20) & 1023u) / 1023.0;
}

// Three channels of 2D value noise. Each layer is independent.
vec3 valueNoise(vec2 point, int layer) {
  ivec3 cell = ivec3(floor(point), layer);
  vec2 weight = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(hash3(cell), hash3(cell + ivec3(1, 0, 0)), weight.x),
             mix(hash3(cell + ivec3(0, 1, 0)), hash3(cell + ivec3(1, 1, 0)), weight.x), weight.y);
}
