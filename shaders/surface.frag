// With LIT, shades in linear light and tone-maps. Fog and blending follow in sRGB, so that a portal can composite the
// nearer space's fog over a finished view. The output is premultiplied.
in vec4 tint;
in vec3 point;
in vec3 worldNormal;
in vec2 uv;
in vec4 screenPoint;
out vec4 color;

uniform vec4 eye;             // homogeneous, so that it may be infinitely far away
uniform vec3 materialParams;  // roughness, metalness, alpha cutoff
uniform vec3 emission;
uniform vec3 blending;  // flags: uses alpha, is not additive, shows the grid
uniform sampler2D colorMap;
uniform sampler2D normalMap;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D emissionMap;
uniform sampler2D occlusionMap;
uniform vec2 mapStrengths;  // of the normal map and the occlusion map
uniform float hasTexture;   // a particle without one is a soft disc

#ifdef ALL_MAPS
in vec2 secondUv;
uniform vec4 usesSecondUv;  // for the normal, metallic-roughness, emission and occlusion maps
vec2 uvOfMap(int map) { return mix(uv, secondUv, usesSecondUv[map]); }
#else
vec2 uvOfMap(int map) { return uv; }
#endif

// The pixel coverage of a grid's lines. Dense lines fade out before they alias.
float gridLines(vec2 p, vec2 pixel, vec2 perPixel) {
  vec2 dist = abs(fract(p + 0.5) - 0.5);
  vec2 coverage = clamp((0.004 - dist) * perPixel + 0.85, 0.0, 1.0) * clamp(1.15 - 5.0 * pixel, 0.0, 1.0);
  return max(coverage.x, coverage.y);
}

float surfaceGrid() {
  vec2 pixel = fwidth(uv) + 1e-6;
  vec2 perPixel = 1.0 / pixel;
  return max(0.28 * gridLines(uv, pixel, perPixel), 0.11 * gridLines(uv * 4.0, pixel * 4.0, perPixel * 0.25));
}

// The tangent frame comes from screen-space derivatives, so meshes need no tangents.
vec3 applyNormalMap(vec3 n) {
  vec2 coord = uvOfMap(0);
  vec3 bump = (texture(normalMap, coord).xyz * 255.0 - 128.0) / 127.0;
  bump.xy *= mapStrengths.x * handedness;
  vec3 x = cross(dFdy(point), n);
  vec3 y = cross(n, dFdx(point));
  vec3 right = x * dFdx(coord.x) + y * dFdy(coord.x);
  vec3 down = x * dFdx(coord.y) + y * dFdy(coord.y);
  return normalize(right * (bump.x / max(length(right), 1e-18)) - down * (bump.y / max(length(down), 1e-18)) +
                   n * max(bump.z, 0.05));
}

// Linear up to the knee. Brighter colours are compressed toward white, keeping their hue.
vec3 toneMap(vec3 light) {
  const float knee = 0.85;
  const float headroom = 1.0 - knee;
  float peak = max(max(light.r, light.g), max(light.b, knee));
  float mapped = 1.0 - headroom * headroom / (peak - knee + headroom);
  return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.2 * (peak - mapped)));
}

vec3 toSrgb(vec3 c) { return min(c * 12.92, 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055); }

// Specular highlights raise a transparent surface's opacity.
vec4 shade(vec3 albedo, float opacity, vec3 viewDir) {
  vec3 n = normalize(worldNormal);
#ifndef GROUND_FOG
  n *= dot(n, cross(dFdx(point), dFdy(point))) * handedness < 0.0 ? -1.0 : 1.0;  // for the back of a two-sided surface
#endif
  vec2 roughMetal = materialParams.xy;
#ifdef ALL_MAPS
  roughMetal *= texture(metallicRoughnessMap, uvOfMap(1)).gb;
#endif
  Surface s = Surface(point, n, n, viewDir, max(roughMetal.x, 0.1), 2e-3 + 0.5 * length(fwidth(point)));
#ifdef NORMAL_MAP
  s.normal = applyNormalMap(n);
#endif
  vec3 sunlight = addSun(s);
  vec2 ndc = screenPoint.xy / screenPoint.w;
#ifdef LIGHTS
  addClusteredLights(s, ndc, screenPoint.z, sunlight);
#endif
  vec3 ambientLight = indirectLightAt(s);
#ifdef AMBIENT_OCCLUSION
  ambientLight *= ambientOcclusionAt(ndc);
#endif
  vec3 emitted = emission;
#ifdef ALL_MAPS
  emitted *= texture(emissionMap, uvOfMap(2)).rgb;
  ambientLight *= mix(1.0, texture(occlusionMap, uvOfMap(3)).r, mapStrengths.y);
#endif
  vec3 matte = albedo * (diffuse + ambientLight * indirectWeight(s));
#ifdef GLOSSY
  float gloss = 1.0 - s.roughness * s.roughness;
  float grazing = 1.0 - abs(dot(s.normal, viewDir));
  grazing *= grazing;
  float rise = dot(reflect(viewDir, s.normal), up);
  vec3 reflection = ambientLight * mix(0.45, 1.15, smoothstep(-s.roughness - 0.2, s.roughness + 0.2, rise));
  vec3 dielectric = gloss * (0.04 * specular + (0.04 + 0.35 * gloss * grazing * grazing) * reflection);
  vec3 metal = mix(matte, albedo * (specular + reflection), gloss);
  dielectric *= (1.0 - roughMetal.y) * step(1e-3, opacity);
  float coverage = mix(opacity, 1.0, min(dielectric.g, 1.0));
  return vec4(toneMap(((mix(matte, metal, roughMetal.y) + emitted) * opacity + dielectric) / max(coverage, 1e-6)),
              coverage);
#else
  return vec4(toneMap(matte + emitted), opacity);
#endif
}

void main() {
#if defined(DISTANCE)
  color = vec4(packDistance(screenPoint.z), 1.0);
#elif !defined(LIT)
  color = tint;
#else
  vec4 albedo = tint;
#if defined(GROUND_FOG) && defined(COLOR_MAP)
  albedo *= texture(colorMap, 0.5 + 0.5 * uv / groundFogBox.xy);
#elif defined(COLOR_MAP)
  albedo *= texture(colorMap, uv);
#endif
#ifdef GROUND_FOG
  albedo.a = 1.0 - exp(-albedo.a * groundFogDensity(uv));
#elif defined(PARTICLES)
  float blur = max(1.0 - 4.0 * dot(uv - 0.5, uv - 0.5), 0.0);
  albedo.a *= max(blur * blur, hasTexture);
#endif
#ifdef GRID
  albedo.rgb *= 1.0 - blending.z * surfaceGrid();
#endif
  float opacity = mix(1.0, albedo.a, blending.x);
  vec3 viewDir = normalize(point * eye.w - eye.xyz);
#ifdef SHADED
  color = shade(albedo.rgb, opacity, viewDir);
#else
  color = vec4(albedo.rgb, opacity);
#endif
  color = vec4(toSrgb(color.rgb), blending.y) * color.a;
#ifdef FOG
  float pathLength = max(dot(fogStart, vec4(point, 1.0)), 0.0) / max(dot(fogStart.xyz, viewDir), 1e-9);
  float slope = dot(fogHeightPlane.xyz, viewDir);
  float startHeight = dot(fogHeightPlane, vec4(point, 1.0)) - slope * pathLength;
  color.rgb = mix(fog.rgb * color.a, color.rgb, transmittance(pathLength, startHeight, slope * pathLength));
#endif
#ifdef WRAP
  vec3 sky = skyColor(viewDir);
#ifdef FOG
  sky = mix(fog.rgb, sky, transmittance(1e9, startHeight, slope * 1e9));
#endif
  color.rgb = mix(color.rgb, sky * color.a, wrapFadeAt(point));
#endif
#endif
  discardIfClipped();
#ifdef CUTOUT
  if (albedo.a < materialParams.z) discard;
#endif
}
