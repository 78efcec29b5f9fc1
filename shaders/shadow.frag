// The shadow pass writes only depth. CUTOUT adds an alpha test.
#ifdef CUTOUT
in vec2 uv;
#endif
#ifndef DEPTH_CLAMP
in vec2 clipDepth;
#endif
uniform sampler2D colorMap;
uniform float cutoff;

void main() {
#ifndef DEPTH_CLAMP
  gl_FragDepth = gl_DepthRange.near + gl_DepthRange.diff * clamp(0.5 * clipDepth.x / clipDepth.y + 0.5, 0.0, 1.0);
#endif
#ifdef CUTOUT
  float alpha = texture(colorMap, uv).a;
#endif
  discardIfClipped();
#ifdef CUTOUT
  if (alpha < cutoff) discard;
#endif
}
