uniform vec4 baseColor;  // sRGB
uniform vec3 fromFocus;  // the anchor, about the origin of its lighting
uniform vec2 exitSlack;  // how far behind the exit a surface is drawn: one that crosses it, and one that faces the eye
out vec4 tint;
out vec3 point;
out vec3 facing;
out vec2 uv;
#ifdef EVERY_MAP
out vec2 secondUv;
#endif
flat out int layer;

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

void main() {
  facing = posedNormal();
  float opacity = baseColor.a * paint.a / 255.0;
  vec3 placed = animated(facing, opacity);
  place(placed);
  gl_ClipDistance[0] += dot(slices[0].xyz, facing) < -0.9999 ? exitSlack.y : exitSlack.x;
#ifdef MIST
  tint = vec4(toLinear(baseColor.rgb), opacity);
  layer = int(paint.r);
#elif defined(LIT)
  tint = vec4(toLinear(baseColor.rgb) * toLinear(paint.rgb / 255.0), opacity);
#else
  tint = vec4(baseColor.rgb * (paint.rgb / 255.0), 1.0);
#endif
#ifdef MOTION
  point = posed(position) + fromFocus;  // its shadow is cast from there
#elif defined(LIT)
  point = placed + fromFocus;
#endif
#ifdef EVERY_MAP
  secondUv = ownSecondUv;
#endif
#if defined(MIST) || defined(FIGURES)
  uv = ownUv;
#elif defined(RULED)
  const vec2 betweenLines = vec2(0.375);
  uv = hasOwnUv > 0.0 ? betweenLines : onFace();
#elif defined(COLOR_MAP)
  uv = onPictures();
#endif
}
