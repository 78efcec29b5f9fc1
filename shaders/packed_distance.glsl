// A distance along the view axis, in units of the viewer's scale, as 24 bits of colour. Black is infinitely far.
vec3 packDistance(float dist) {
  int bits = int(16777215.0 / (1.0 + max(dist, 0.0)));
  return vec3(ivec3(bits >> 16, bits >> 8, bits) & 255) / 255.0;
}

float unpackDistance(vec3 color) { return 1.0 / max(dot(color, vec3(65536.0, 256.0, 1.0) / 65793.0), 1e-7) - 1.0; }
