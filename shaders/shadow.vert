// The vertex stage of the shadow pass.
out vec2 uv;

void main() {
  setPosition(transformPoint(position));
#ifdef CUTOUT
  uv = textureUv();
#endif
}
