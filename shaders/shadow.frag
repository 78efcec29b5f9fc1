// The shadow pass writes only depth. CUTOUT adds an alpha test.
in vec2 uv;
uniform sampler2D colorMap;
uniform float cutoff;

void main() {
#ifdef CUTOUT
  if (texture(colorMap, uv).a < cutoff) discard;
#endif
}
