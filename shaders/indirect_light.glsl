// Light that does not come straight from a light: from a lightmap, from an ambient cube, or else the ambient light.
uniform vec3 up;

#if defined(LIGHTMAP)
in vec2 lightmapTexel;
flat in vec4 chartBounds;
flat in int lightmapPage;
uniform sampler2DArray lightmap;
uniform usampler2DArray detailTiles;  // for each cell, the packed position of its detail tile, or 0

vec3 baseIndirectLight(Surface s) {
  // With MSAA, a pixel's centre may lie in another chart, or beyond a wall. So the pixel's edge toward the eye is used.
  // Centroid interpolation would do, but is too inexact on llvmpipe.
  vec2 nearer = vec2(dot(dFdx(s.point), s.viewDir), dot(dFdy(s.point), s.viewDir));
  nearer *= -0.5 / max(max(abs(nearer.x), abs(nearer.y)), 1e-12);
  vec2 atEdge = lightmapTexel + mat2(dFdx(lightmapTexel), dFdy(lightmapTexel)) * nearer;
  vec2 inChart = clamp(atEdge, chartBounds.xy, chartBounds.zw);
  vec2 cell = floor(inChart);
  int tile = int(texelFetch(detailTiles, ivec3(cell, lightmapPage), 0).r);
  vec2 inTile = vec2(tile & 4095, tile >> 12 & 4095) + (inChart - cell) * float(DETAIL_TILE_SIZE - 1);
  vec3 texel = tile == 0 ? vec3(inChart, lightmapPage) : vec3(inTile, (tile >> 24) - 1);
  return textureLod(lightmap, vec3((texel.xy + 0.5) / vec2(textureSize(lightmap, 0).xy), texel.z), 0.0).rgb;
}
#elif defined(AMBIENT_CUBE)
uniform vec3 ambientCube[6];

vec3 baseIndirectLight(Surface s) {
  vec3 squared = s.normal * s.normal;
  return squared.x * (s.normal.x < 0.0 ? ambientCube[1] : ambientCube[0]) +
         squared.y * (s.normal.y < 0.0 ? ambientCube[3] : ambientCube[2]) +
         squared.z * (s.normal.z < 0.0 ? ambientCube[5] : ambientCube[4]);
}
#else
uniform vec3 ambient;

vec3 baseIndirectLight(Surface s) { return ambient; }
#endif

#ifdef PORTAL_AMBIENTS
uniform int portalAmbientCount;
uniform mat3x4 portalAmbientTransforms[MAX_PORTAL_AMBIENTS];  // to metres right, up and in front of the opening
uniform vec3 portalAmbientSizes[MAX_PORTAL_AMBIENTS];         // half width, half height, 1 / range
uniform vec3 portalAmbientColors[MAX_PORTAL_AMBIENTS];        // what it adds
#endif

// Weights the light beyond by the fraction of the hemisphere that the opening fills, so both sides match at the portal.
vec3 indirectLightAt(Surface s) {
  vec3 light = baseIndirectLight(s);
#ifdef PORTAL_AMBIENTS
  int i = 0;
  do {
    vec3 coord = vec4(s.point - fromOriginal, 1.0) * portalAmbientTransforms[i];
    float ahead = max(coord.z + s.margin, 0.0);
    float dist = length(vec3(max(abs(coord.xy) - portalAmbientSizes[i].xy - s.margin, 0.0), ahead));
    float near = max(1.0 - dist * portalAmbientSizes[i].z, 0.0);
    float weight = 0.5 - 0.5 * dot(s.normal, portalAmbientTransforms[i][2].xyz);
    light += portalAmbientColors[i] * (weight * near * near * near * ahead / max(dist, 1e-9));
  } while (++i < portalAmbientCount);
#endif
  return max(light, 0.0);
}

// Baked light has its own direction. Ambient light gets hemisphere lighting, plus a term from the viewer's left that
// tells adjoining walls apart.
vec3 indirectWeight(Surface s) {
#if defined(LIGHTMAP) || defined(AMBIENT_CUBE)
  return vec3(1.0);
#else
  const vec3 fromBelow = vec3(0.55, 0.52, 0.49);
  return mix(fromBelow, vec3(1.0), 0.5 + 0.5 * dot(s.normal, up)) +
         0.15 * handedness * dot(s.normal, cross(up, s.viewDir));
#endif
}

#ifdef AMBIENT_OCCLUSION
uniform sampler2D ambientOcclusion;
uniform vec4 occlusionScale;  // from the frame to the texture's UV, and the largest UV
uniform float occlusionWeight;

float ambientOcclusionAt(vec2 ndc) {
  vec2 coord = min((ndc * 0.5 + 0.5) * occlusionScale.xy, occlusionScale.zw);
  return mix(1.0, textureLod(ambientOcclusion, coord, 0.0).r, occlusionWeight);
}
#endif
