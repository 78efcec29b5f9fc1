// The vertex stage of the shadow pass.
out vec2 uv;
#ifndef DEPTH_CLAMP
out float unclampedDepth;
#endif

void main() {
  setPosition(transformPoint(position), 0.0);
#ifndef DEPTH_CLAMP
  // A caster may lie outside the map's depth range, and must not be clipped. The projection is orthographic.
  unclampedDepth = 0.5 * gl_Position.z + 0.5;
  gl_Position.z = 0.0;
#endif
#ifdef CUTOUT
  uv = textureUv();
#endif
}
