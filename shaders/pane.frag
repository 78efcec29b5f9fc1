// A portal's view, from its texture. That is transparent outside the window, so each sum is divided by its opacity.
// With SIGHT, it has its effects, its edge, its fade and the fog in front of it. Premultiplied.
out vec4 color;

#ifdef SIGHT
uniform mat3 toPortal;  // to -1 to 1 over its bounds
uniform sampler2DArray outlines;
uniform vec2 outline;  // the scale of its layer, and which that is
uniform sampler2D mask;
uniform vec2 edge;  // its softness, and the width of its rim
uniform vec3 rim;
uniform vec4 tint;     // and how grey it is
uniform vec4 spreads;  // of the blur and of the ripple
uniform float phase;
uniform vec4 paint;
uniform vec4 entry;

void main() {
  const float turn = 6.2831853;
  vec3 projected = toPortal * vec3(device, 1.0);
  vec2 onPortal = projected.xy / projected.z;
  float radius = length(onPortal);
  vec2 place = device + spreads.zw * onPortal / (radius + 0.2) * 0.025 * sin(turn * (3.5 * radius - phase));
  vec4 sum = pictureAt(place) + 1e-3 * pictureAt(device) + vec4(paint.rgb, 1.0) * 1e-6;
  for (int tap = 1; tap < 16 && spreads.x > 0.0; ++tap) {
    float angle = 2.39996 * float(tap);
    sum += pictureAt(place + spreads.xy * 0.01 * sqrt(float(tap)) * vec2(cos(angle), sin(angle)));
  }
  vec3 seen = sum.rgb / sum.a;
  seen = mix(mix(seen, vec3(dot(seen, vec3(0.3, 0.59, 0.11))), tint.a) * tint.rgb, paint.rgb, paint.a);

  float inside = max(-textureLod(outlines, vec3(0.5 + onPortal * outline.x, outline.y), 0.0).r, 0.0);
  vec4 masked = texture(mask, vec2(0.5 + 0.5 * onPortal.x, 0.5 - 0.5 * onPortal.y));
  float shown = masked.g * masked.a;
  float soft = edge.x > 0.0 ? smoothstep(0.0, edge.x, inside) : 1.0;
  float glow = max(1.0 - abs(inside - edge.x / 2.0) / max(edge.y, 1e-6), 0.0) * min(2.0 * soft, 1.0);
  float slope = fwidth(shown) / max(length(fwidth(onPortal)), 1e-9);
  float atMask = max(1.0 - abs(shown - 0.5) / max(slope * edge.y, 1e-6), 0.0) * step(1e-3, slope);
  glow = max(glow * glow * shown, atMask * soft);
  color = vec4(seen, 1.0) * (soft * shown);
  color.rgb += rim * glow;
  if (max(color.a, glow * step(1e-6, edge.y)) < 0.004) discard;
  color.rgb = mix(fog.rgb * color.a, color.rgb, clearnessUpTo(entry, normalize(sight)));
}
#else
void main() {
  vec2 texels = vec2(textureSize(picture, 0));
  vec4 seen = texelFetch(picture, ivec2((device * toPicture.xy + toPicture.zw) * texels), 0);
  // Rounding may leave out a pixel at the window's edge.
  if (seen.a == 0.0) {
    vec2 corner = 0.5 / (texels * toPicture.xy);
    seen = pictureAt(device + corner) + pictureAt(device - corner);
  }
  color = vec4(seen.rgb / max(seen.a, 1e-6), 1.0);
}
#endif
