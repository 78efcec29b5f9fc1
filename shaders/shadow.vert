// The vertex stage of the shadow pass.
out vec2 uv;
#ifndef DEPTH_CLAMP
out vec2 clipDepth;  // Z and W
#endif

void main() {
  setPosition(transformPoint(position), 0.0);
#ifndef DEPTH_CLAMP
  // A caster may lie outside the map's depth range, and must not be clipped.
  clipDepth = gl_Position.zw;
  gl_Position.z = 0.0;
#endif
#ifdef CUTOUT
  uv = textureUv();
#endif
}
