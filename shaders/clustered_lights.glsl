// Point and spot lights, and suns beyond portals. renderer/planning/light_clusters.h describes the clusters.
#ifdef LIGHTS
// The texels of one light:
//   0     its position, and 1 / range^2, which is 0 for a sun
//   1     its colour, and the sharpness of its cone's edge
//   2     its +Z, which points back along the cone, and the cosine of the cone's outer angle
//   3     the plane of the portal that it shines through
//   4     its +X, and ShadowLayout::texelsPerUnit, which is 0 without a shadow map
//   5     ShadowLayout::depthFactor, half of its tile size, and ShadowLayout::casterOffset
//   6–11  for each cube face, its tile's centre in the atlas (0 if it has none) and on the face
uniform sampler2D lightData;
uniform usampler2D lightClusters;
uniform sampler2DShadow shadowAtlas;
uniform ivec4 clusterGrid;      // columns, rows, slices, and the first cluster
uniform vec4 clusterTransform;  // from NDC to tiles: scale and offset
uniform vec2 clusterSlices;     // the same from log2(1 + depth) to slices

ivec2 dataPosition(int index) { return ivec2(index & (DATA_WIDTH - 1), index / DATA_WIDTH); }
vec4 lightTexel(ivec2 light, int texel) { return texelFetch(lightData, light + ivec2(texel, 0), 0); }
int clusterWord(int index) { return int(texelFetch(lightClusters, dataPosition(index), 0).r); }

float shadowOf(Surface s, ivec2 light, vec3 fromLight, vec3 toLight, vec3 back, bool isSun) {
  vec4 right = lightTexel(light, 4);
  if (right.w == 0.0) return 1.0;
  vec4 map = lightTexel(light, 5);
  // The normal offset keeps the filter off the floor beyond a thin wall. Steep light needs less of it.
  const float filterRadius = SHADOW_TAPS > 2 ? 1.9 : 1.2;  // in texels
  mat3 axes = mat3(right.xyz, cross(back, right.xyz), back);
  vec3 local = fromLight * axes;
  vec3 extent = abs(local);
  local += s.vertexNormal * axes * max(filterRadius / right.w * (isSun ? 1.0 : max(extent.x, max(extent.y, extent.z))) -
                                       map.z * max(dot(s.vertexNormal, toLight), 0.0), 0.0);
  extent = abs(local);
  bool isZ = isSun || extent.z >= max(extent.x, extent.y);
  bool isX = extent.x >= extent.y;
  local = isZ ? local : (isX ? local.yzx : local.zxy);
  vec4 tile = lightTexel(light, (isZ ? 6 : (isX ? 8 : 10)) + (local.z > 0.0 && !isSun ? 1 : 0));
  float inverseDepth = isSun ? -1.0 : 1.0 / local.z;
  vec2 onFace = local.xy * vec2(-inverseDepth, abs(inverseDepth)) * right.w - tile.zw;
  vec2 texel = tile.xy + clamp(onFace, 1.5 - map.y, map.y - 1.5);
  float depth = clamp(isSun ? 0.5 - local.z * map.x : 1.0 - map.x * abs(inverseDepth), 1e-6, 1.0);
#if SHADOW_TAPS > 2
  return withoutFringe(smallTentShadow(shadowAtlas, texel, depth)) * min(tile.x, 1.0);
#else
  return bilinearShadow(shadowAtlas, texel, depth) * min(tile.x, 1.0);
#endif
}

void addListedLight(Surface s, int item, vec3 sunlight) {
  ivec2 light = dataPosition((item & 0xffff) * 16);
  vec4 place = lightTexel(light, 0);
  vec4 radiance = lightTexel(light, 1);
  vec4 back = lightTexel(light, 2);
  bool isSun = place.w == 0.0;
  vec3 fromLight = s.point - place.xyz;
  float squared = isSun ? 1.0 : max(dot(fromLight, fromLight), 1e-8);
  float inverseDistance = inversesqrt(squared);
  vec3 toLight = isSun ? back.xyz : fromLight * -inverseDistance;
  float inRange = max(1.0 - (squared * place.w) * (squared * place.w), 0.0);
  float strength = inverseDistance * inRange * clamp((dot(back.xyz, toLight) - back.w) * radiance.w, 0.0, 1.0);
  strength *= strength * float(item >> 16) / 16.0;
  strength *= step(-s.margin, dot(lightTexel(light, 3), vec4(s.point, 1.0)));
  strength *= shadowOf(s, light, shadowPointOf(s) - place.xyz, toLight, back.xyz, isSun);
  vec3 arriving = radiance.rgb * strength;
  // Where a sun is parallel to this space's own, it adds only the light that is missing from that.
  addLight(s, toLight, isSun && dot(toLight, sun) > 0.9999 ? max(arriving - sunlight, 0.0) : arriving);
}

// `depth` is in units of the viewer's scale.
void addClusteredLights(Surface s, vec2 ndc, float depth, vec3 sunlight) {
  vec3 position = vec3(ndc * clusterTransform.xy + clusterTransform.zw,
                       log2(1.0 + max(depth, 0.0)) * clusterSlices.x + clusterSlices.y);
  ivec3 cell = clamp(ivec3(position), ivec3(0), clusterGrid.xyz - 1);
  int cluster = clusterWord(clusterGrid.w + (cell.z * clusterGrid.y + cell.y) * clusterGrid.x + cell.x);
  int index = cluster >> 8;
  int end = index + (cluster & 255);
  do addListedLight(s, clusterWord(index), sunlight);
  while (++index < end);
}
#endif
