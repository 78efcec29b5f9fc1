// Ambient light, the sun and point and spot lights, each also through portals. A software rasteriser runs both sides of
// a branch, and the body of a `for` one extra time. So features are compiled out by defines, and light lists are never
// empty: a black entry pads them.
struct Surface {
  vec3 point;
  vec3 normal;
  vec3 vertexNormal;  // without the normal map
  vec3 viewDir;
  float roughness;
  float margin;  // with MSAA, a pixel's centre may lie this far outside its triangle
};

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

uniform vec3 up;
uniform vec3 ambient;

#ifdef PORTAL_AMBIENTS
uniform int portalAmbientCount;
uniform mat3x4 portalAmbientTransforms[MAX_PORTAL_AMBIENTS];  // to metres right, up and in front of the opening
uniform vec3 portalAmbientSizes[MAX_PORTAL_AMBIENTS];         // half width, half height, 1 / range
uniform vec3 portalAmbientColors[MAX_PORTAL_AMBIENTS];        // the ambient light beyond, minus that here
#endif

// Weights the light beyond by the fraction of the hemisphere that the opening fills, so both sides match at the portal.
vec3 ambientAt(Surface s) {
  vec3 light = ambient;
#ifdef PORTAL_AMBIENTS
  int i = 0;
  do {
    vec3 coord = vec4(s.point, 1.0) * portalAmbientTransforms[i];
    float ahead = max(coord.z + s.margin, 0.0);
    float dist = length(vec3(max(abs(coord.xy) - portalAmbientSizes[i].xy - s.margin, 0.0), ahead));
    float near = max(1.0 - dist * portalAmbientSizes[i].z, 0.0);
    float weight = 0.5 - 0.5 * dot(s.normal, portalAmbientTransforms[i][2].xyz);
    light += portalAmbientColors[i] * (weight * near * near * near * ahead / max(dist, 1e-9));
  } while (++i < portalAmbientCount);
#endif
  return max(light, 0.0);
}

// Hemisphere lighting, plus a term from the viewer's left that tells adjoining walls apart.
vec3 ambientWeight(Surface s) {
  const vec3 fromBelow = vec3(0.55, 0.52, 0.49);
  return mix(fromBelow, vec3(1.0), 0.5 + 0.5 * dot(s.normal, up)) + 0.15 * dot(s.normal, cross(up, s.viewDir));
}

// With SOFT_SHADOWS, four rotated PCF taps.
float sampleShadow(sampler2DShadow map, vec3 coord) {
#ifdef SOFT_SHADOWS
  vec3 texel = vec3(1.0 / vec2(textureSize(map, 0)), 0.0);
  vec3 offset = vec3(0.3, 0.8, 0.0);
  float sum = 0.0;
  for (int tap = 0; tap < 4; ++tap, offset = vec3(offset.y, -offset.x, 0.0))
    sum += textureLod(map, coord + texel * offset, 0.0);
  return sum / 4.0;
#else
  return textureLod(map, coord, 0.0);
#endif
}

uniform vec3 sun;
uniform vec3 sunRadiance;

#ifdef SHADOWS
uniform sampler2DShadow sunMap;  // the near cascade on the left, the far one on the right
uniform mat4 sunCascades[2];
uniform vec2 sunNormalOffsets;  // normal offset of each cascade, against shadow acne

float sunVisibility(Surface s) {
  vec3 near = (sunCascades[0] * vec4(s.point + s.vertexNormal * sunNormalOffsets.x, 1.0)).xyz;
  vec3 far = (sunCascades[1] * vec4(s.point + s.vertexNormal * sunNormalOffsets.y, 1.0)).xyz;
  bool isNear = max(abs(near.x), abs(near.y)) < 0.99;
  vec3 coord = isNear ? near : far;
  float lit = sampleShadow(
      sunMap, vec3(coord.x * 0.25 + (isNear ? 0.25 : 0.75), coord.y * 0.5 + 0.5, min(coord.z * 0.5 + 0.5, 1.0)));
  return max(abs(coord.x), abs(coord.y)) < 0.995 ? lit : 1.0;
}
#endif

#ifdef PORTAL_SUNS
uniform int portalSunCount;
uniform sampler2DShadow portalSunAtlas;
uniform mat4 portalSunMatrices[MAX_PORTAL_SUNS];
uniform vec3 portalSunTiles[MAX_PORTAL_SUNS];  // centre and half size in the atlas
uniform vec4 portalSunPlanes[MAX_PORTAL_SUNS];
uniform vec4 portalSunDirections[MAX_PORTAL_SUNS];  // direction toward the sun, and normal offset
uniform vec3 portalSunColors[MAX_PORTAL_SUNS];

// Where it is parallel to this space's sun, it adds only the light that is missing from that.
void addPortalSun(Surface s, int i, vec3 sunlight) {
  vec3 coord = (portalSunMatrices[i] * vec4(s.point + s.vertexNormal * portalSunDirections[i].w, 1.0)).xyz;
  vec2 atlasUv = portalSunTiles[i].xy + clamp(coord.xy, -0.985, 0.985) * portalSunTiles[i].z;
  float lit = sampleShadow(portalSunAtlas, vec3(atlasUv, clamp(coord.z * 0.5 + 0.5, 1e-4, 1.0)));
  vec3 light = portalSunColors[i] * (lit * step(-s.margin, dot(portalSunPlanes[i], vec4(s.point, 1.0))));
  addLight(s, portalSunDirections[i].xyz,
           max(light - sunlight * step(0.9999, dot(portalSunDirections[i].xyz, sun)), 0.0));
}
#endif

#ifdef LIGHTS
uniform ivec2 lightCounts;                 // those masked by a portal, which come first, and all
uniform vec4 lightPositions[MAX_LIGHTS];   // w: 1 / range^2
uniform vec4 lightColors[MAX_LIGHTS];      // w: sharpness of the cone's edge
uniform vec4 lightDirections[MAX_LIGHTS];  // w: cosine of the outer angle

void addPointLight(Surface s, int i, float weight) {
  vec3 toLight = lightPositions[i].xyz - s.point;
  float length2 = max(dot(toLight, toLight), 1e-8);
  float invDistance = inversesqrt(length2);
  float rangeFraction2 = length2 * lightPositions[i].w;
  float inRange = max(1.0 - rangeFraction2 * rangeFraction2, 0.0);
  float inCone =
      clamp((-dot(lightDirections[i].xyz, toLight) * invDistance - lightDirections[i].w) * lightColors[i].w, 0.0, 1.0);
  float strength = invDistance * inRange * inCone;
  addLight(s, toLight * invDistance, lightColors[i].rgb * (weight * strength * strength));
}
#endif

#ifdef PORTAL_LIGHTS
uniform sampler2DArray outlines;                      // signed distance fields, positive outside
uniform mat3x4 openingTransforms[MAX_PORTAL_LIGHTS];  // to the outline's UV, and metres in front of it
uniform vec4 openingLights[MAX_PORTAL_LIGHTS];        // the light in that frame, and the outline's layer
uniform float openingInverted[MAX_PORTAL_LIGHTS];     // 1 if the opening blocks the light instead of admitting it

float openingMask(Surface s, int i) {
  vec3 coord = vec4(s.point, 1.0) * openingTransforms[i];
  float ahead = max(coord.z, 0.0);
  vec2 crossing = mix(coord.xy, openingLights[i].xy, ahead / (ahead - openingLights[i].z));
  float outside = textureLod(outlines, vec3(crossing, openingLights[i].w), 0.0).r;
  return abs(openingInverted[i] - clamp(1.15 - outside * 40.0, 0.0, 1.0) * step(-s.margin, coord.z));
}
#endif

void gatherLight(Surface s) {
  vec3 sunlight = sunRadiance;
#ifdef SHADOWS
  sunlight *= sunVisibility(s);
#endif
  addLight(s, sun, sunlight);
#ifdef PORTAL_SUNS
  int sunIndex = 0;
  do addPortalSun(s, sunIndex, sunlight);
  while (++sunIndex < portalSunCount);
#endif
#ifdef PORTAL_LIGHTS
  int maskedIndex = 0;
  do addPointLight(s, maskedIndex, openingMask(s, maskedIndex));
  while (++maskedIndex < lightCounts.x);
#endif
#ifdef LIGHTS
  int lightIndex = lightCounts.x;
  do addPointLight(s, lightIndex, 1.0);
  while (++lightIndex < lightCounts.y);
#endif
}
