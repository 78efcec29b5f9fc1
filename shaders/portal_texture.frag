// Composites a portal's texture. That is transparent outside the outline, so each sum is divided by its alpha. VIEW_RAY
// adds the effects, the edge, the fade and the fog in front. The output is premultiplied.
out vec4 color;

#ifdef VIEW_RAY
uniform mat3 toPortal;  // from NDC to -1 to 1 over the portal's bounds
uniform sampler2DArray outlines;
uniform vec2 outlineParams;  // half size in UV, layer
uniform sampler2D mask;
uniform vec2 edgeParams;  // softness, rim width
uniform vec3 rimColor;
uniform vec4 tint;         // a: greyscale amount
uniform vec4 effectRadii;  // xy: blur, zw: ripple
uniform float phase;
uniform vec4 portalColor;
uniform vec4 entrancePlane;

void main() {
  const float twoPi = 6.2831853;
  vec3 projected = toPortal * vec3(ndc, 1.0);
  vec2 onPortal = projected.xy / projected.z;
  float radius = length(onPortal);
  vec2 coord = ndc + effectRadii.zw * onPortal / (radius + 0.2) * 0.025 * sin(twoPi * (3.5 * radius - phase));
  vec4 sum = sampleSource(coord) + 1e-3 * sampleSource(ndc) + vec4(portalColor.rgb, 1.0) * 1e-6;
  for (int tap = 1; tap < 16 && effectRadii.x > 0.0; ++tap) {
    float angle = 2.39996 * float(tap);
    sum += sampleSource(coord + effectRadii.xy * 0.01 * sqrt(float(tap)) * vec2(cos(angle), sin(angle)));
  }
  vec3 texel = sum.rgb / sum.a;
  texel = mix(mix(texel, vec3(dot(texel, vec3(0.3, 0.59, 0.11))), tint.a) * tint.rgb, portalColor.rgb, portalColor.a);

  float inside = max(-textureLod(outlines, vec3(0.5 + onPortal * outlineParams.x, outlineParams.y), 0.0).r, 0.0);
  vec4 masked = texture(mask, vec2(0.5 + 0.5 * onPortal.x, 0.5 - 0.5 * onPortal.y));
  float maskValue = masked.g * masked.a;
  float soft = edgeParams.x > 0.0 ? smoothstep(0.0, edgeParams.x, inside) : 1.0;
  float glow = max(1.0 - abs(inside - edgeParams.x / 2.0) / max(edgeParams.y, 1e-6), 0.0) * min(2.0 * soft, 1.0);
  float slope = fwidth(maskValue) / max(length(fwidth(onPortal)), 1e-9);
  float atMask = max(1.0 - abs(maskValue - 0.5) / max(slope * edgeParams.y, 1e-6), 0.0) * step(1e-3, slope);
  glow = max(glow * glow * maskValue, atMask * soft);
  color = vec4(texel, 1.0) * (soft * maskValue);
  color.rgb += rimColor * glow;
  if (max(color.a, glow * step(1e-6, edgeParams.y)) < 0.004) discard;
  color = behindFog(color, color.a, entrancePlane, normalize(viewRay));
}
#else
void main() {
  vec2 texels = vec2(textureSize(sourceImage, 0));
  vec4 texel = texelFetch(sourceImage, ivec2((ndc * sourceTransform.xy + sourceTransform.zw) * texels), 0);
  // Rounding may leave out a pixel at the outline's edge.
  if (texel.a == 0.0) {
    vec2 corner = 0.5 / (texels * sourceTransform.xy);
    texel = sampleSource(ndc + corner) + sampleSource(ndc - corner);
  }
  color = vec4(texel.rgb / max(texel.a, 1e-6), 1.0);
}
#endif
