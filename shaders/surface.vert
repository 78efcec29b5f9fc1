// The vertex stage of the surface shader.
uniform vec4 baseColor;   // sRGB
uniform vec3 fromFocus;   // `origin`, relative to the lighting region's focus
uniform vec2 exitMargin;  // how far behind the exit a surface is drawn: x if it crosses it, y if it faces the eye
uniform vec4 depthPlane;  // gives the distance along the view axis, in units of the viewer's scale
out vec4 tint;
out vec4 screenPoint;  // the clip position, with that distance as Z
out vec3 point;
out vec3 worldNormal;
out vec2 uv;
#ifdef ALL_MAPS
out vec2 secondUv;
#endif
flat out int layer;
#ifdef WRAP
flat out vec3 fromOriginal;
#endif
#ifdef LIGHTMAP
uniform ivec4 lightmapOrigins[MAX_INSTANCES / 4];  // packed
out vec2 lightmapTexel;
flat out vec4 chartBounds;
flat out int lightmapPage;
#endif

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

void main() {
  worldNormal = transformedNormal();
  float opacity = baseColor.a * vertexColor.a / 255.0;
  vec3 displaced = animate(worldNormal, opacity) + cellOffset;
  setPosition(displaced, dot(clipPlanes[0].xyz, worldNormal) < -0.9999 ? exitMargin.y : exitMargin.x);
  screenPoint = vec4(gl_Position.xy, dot(depthPlane, vec4(displaced, 1.0)), gl_Position.w);
#ifdef LIGHTMAP
  int lightmapOrigin = lightmapOrigins[instanceIndex() >> 2][instanceIndex() & 3];
  vec2 firstTexel = vec2(lightmapOrigin & 4095, lightmapOrigin >> 12 & 4095);
  lightmapTexel = firstTexel + vertexSecondUv;
  chartBounds = firstTexel.xyxy + vertexChart + vec4(0.002, 0.002, -0.002, -0.002);
  lightmapPage = (lightmapOrigin >> 24) - 1;
#endif
#ifdef GROUND_FOG
  tint = vec4(toLinear(baseColor.rgb), opacity);
  layer = int(vertexColor.r);
#elif defined(LIT)
  tint = vec4(toLinear(baseColor.rgb) * toLinear(vertexColor.rgb / 255.0), opacity);
#else
  tint = vec4(baseColor.rgb * (vertexColor.rgb / 255.0), 1.0);
#endif
#ifdef VERTEX_ANIMATION
  point = transformPoint(position) + cellOffset + fromFocus;  // shadows are cast from the undisplaced mesh
#else
  point = displaced + fromFocus;
#endif
#ifdef WRAP
  fromOriginal = cellOffset;
#endif
#ifdef ALL_MAPS
  secondUv = vertexSecondUv;
#endif
#if defined(GROUND_FOG) || defined(PARTICLES)
  uv = vertexUv;
#elif defined(GRID)
  const vec2 betweenLines = vec2(0.375);
  uv = hasVertexUv > 0.0 ? betweenLines : planarUv();
#elif defined(COLOR_MAP)
  uv = textureUv();
#else
  uv = vec2(0.0);  // Apple's linker refuses an output that is never written
#endif
}
