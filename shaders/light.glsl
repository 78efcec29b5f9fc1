// The reflection of direct light, shadow filtering, and the sun. A software rasteriser runs both sides of a branch, and
// the body of a `for` one extra time. So features are compiled out by defines, and lists are never empty: a black entry
// pads them.
struct Surface {
  vec3 point;
  vec3 normal;
  vec3 vertexNormal;  // without the normal map
  vec3 viewDir;
  float roughness;
  float margin;  // with MSAA, a pixel's centre may lie this far outside its triangle
};

// A copy in a space that wraps takes the sun's shadows and the indirect light of the original, which lies this far back.
#ifdef WRAP
flat in vec3 fromOriginal;
#else
const vec3 fromOriginal = vec3(0.0);
#endif

uniform float handedness;  // -1 in a mirror
uniform vec4 viewStart;  // the plane of the view's exit portal

// A pixel's centre may also lie behind the next wall, so shadows are looked up a little toward the eye. But that must
// not lead into the wall that the exit is on.
vec3 shadowPointOf(Surface s) {
  vec3 moved = s.point - s.viewDir * s.margin;
  return moved + viewStart.xyz * max(-dot(viewStart, vec4(moved, 1.0)), 0.0);
}

vec3 diffuse = vec3(0.0);
vec3 specular = vec3(0.0);

void addLight(Surface s, vec3 toLight, vec3 light) {
#ifdef GROUND_FOG
  float nDotL = 0.7;
#else
  float nDotL = max(dot(s.normal, toLight), 0.0);
#endif
  diffuse += light * nDotL;
#ifdef GLOSSY
  // GGX, with Kelemen's visibility.
  vec3 halfway = toLight - s.viewDir;
  float length2 = max(dot(halfway, halfway), 0.04);
  float nDotH = dot(s.normal, halfway);
  float alpha2 = s.roughness * s.roughness * s.roughness * s.roughness;
  float falloff = min(nDotH * nDotH / length2, 1.0) * (alpha2 - 1.0) + 1.0;
  specular += light * (nDotL * alpha2 / (falloff * falloff * length2));
#endif
}

#if SHADOW_TAPS > 1
// PCF with a tent filter of 3 × 3 texels, from four bilinear taps (Castaño).
float smallTentShadow(sampler2DShadow map, vec2 texel, float depth) {
  vec2 scale = 1.0 / vec2(textureSize(map, 0));
  vec2 base = floor(texel + 0.5);
  vec2 f = texel + 0.5 - base;
  vec4 weights = vec4(3.0 - 2.0 * f, 1.0 + 2.0 * f);
  vec4 at = (base.xyxy + vec4(2.0 - f, f) / weights + vec4(-1.5, -1.5, 0.5, 0.5)) * scale.xyxy;
  return (weights.x * weights.y * textureLod(map, vec3(at.xy, depth), 0.0) +
          weights.z * weights.y * textureLod(map, vec3(at.zy, depth), 0.0) +
          weights.x * weights.w * textureLod(map, vec3(at.xw, depth), 0.0) +
          weights.z * weights.w * textureLod(map, vec3(at.zw, depth), 0.0)) / 16.0;
}
#endif

#if SHADOW_TAPS > 2
// The same with 5 × 5 texels, from nine taps.
float largeTentShadow(sampler2DShadow map, vec2 texel, float depth) {
  vec2 scale = 1.0 / vec2(textureSize(map, 0));
  vec2 base = floor(texel + 0.5);
  vec2 f = texel + 0.5 - base;
  vec2 weights[3] = vec2[3](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
  vec2 offsets[3] = vec2[3]((3.0 - 2.0 * f) / weights[0] - 2.5, (3.0 + f) / 7.0 - 0.5, f / weights[2] + 1.5);
  float sum = 0.0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      vec2 at = (base + vec2(offsets[x].x, offsets[y].y)) * scale;
      sum += weights[x].x * weights[y].y * textureLod(map, vec3(at, depth), 0.0);
    }
  }
  return sum / 144.0;
}
#endif

float bilinearShadow(sampler2DShadow map, vec2 texel, float depth) {
  return textureLod(map, vec3(texel / vec2(textureSize(map, 0)), depth), 0.0);
}

// Cuts off a wide filter's faint ends, which would reach past a thin wall.
float withoutFringe(float lit) { return clamp(lit * 1.25 - 0.125, 0.0, 1.0); }

uniform vec3 sun;
uniform vec3 sunRadiance;

#ifdef SUN_SHADOWS
uniform sampler2DShadow sunMap;  // square cascades side by side, the nearest first
uniform mat3x4 sunMatrix;        // of the furthest cascade
uniform vec4 sunCascades[3];     // from its X and Y to each cascade's: scale and offset
uniform vec3 sunColumns;         // of each cascade in the map
uniform vec3 sunNormalOffsets;   // against shadow acne

float sunVisibility(Surface s) {
  vec3 far = vec4(shadowPointOf(s) - fromOriginal, 1.0) * sunMatrix;
  vec4 extents =
      abs(vec4(far.xy * sunCascades[0].xy + sunCascades[0].zw, far.xy * sunCascades[1].xy + sunCascades[1].zw));
  vec2 isWithin = step(max(extents.xz, extents.yw), vec2(0.95));
  vec3 chosen = vec3(isWithin.x, (1.0 - isWithin.x) * vec2(isWithin.y, 1.0 - isWithin.y));
  vec4 cascade = chosen.x * sunCascades[0] + chosen.y * sunCascades[1] + chosen.z * sunCascades[2];
  far += vec4(s.vertexNormal * dot(chosen, sunNormalOffsets), 0.0) * sunMatrix;
  vec2 coord = far.xy * cascade.xy + cascade.zw;
  vec2 texel = (coord * 0.5 + vec2(0.5 + dot(chosen, sunColumns), 0.5)) * float(textureSize(sunMap, 0).y);
  float depth = min(far.z * 0.5 + 0.5, 1.0);
#if SHADOW_TAPS == 1
  float lit = bilinearShadow(sunMap, texel, depth);
#elif SHADOW_TAPS == 2
  float lit = withoutFringe(smallTentShadow(sunMap, texel, depth));
#else
  float lit = withoutFringe(largeTentShadow(sunMap, texel, depth));
#endif
  return max(abs(coord.x), abs(coord.y)) < 0.99 ? lit : 1.0;
}
#endif

// Returns the sunlight that arrives.
vec3 addSun(Surface s) {
  vec3 sunlight = sunRadiance;
#ifdef SUN_SHADOWS
  sunlight *= sunVisibility(s);
#endif
  addLight(s, sun, sunlight);
  return sunlight;
}
