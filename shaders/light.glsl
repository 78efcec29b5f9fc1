// The light that falls on a point: from all around, from the sun and from lamps, each also through portals.
// A software rasteriser runs both sides of a branch, and the body of a `for` once more than it should. So features are
// left out by definitions, and lists are never empty: a dark entry stands for none.
struct Surface {
  vec3 point;
  vec3 normal;
  vec3 smoothNormal;  // without its bumps
  vec3 sight;         // from the eye
  float roughness;
  float slack;  // with multisampling, a pixel's centre may lie this far outside its triangle
};

vec3 diffuse = vec3(0.0);
vec3 highlights = vec3(0.0);

void addLight(Surface s, vec3 toward, vec3 light) {
#ifdef MIST
  float facing = 0.7;
#else
  float facing = max(dot(s.normal, toward), 0.0);
#endif
  diffuse += light * facing;
#ifdef GLOSSY
  // GGX, with Kelemen's visibility.
  vec3 halfway = toward - s.sight;
  float square = max(dot(halfway, halfway), 0.04);
  float along = dot(s.normal, halfway);
  float spread = s.roughness * s.roughness * s.roughness * s.roughness;
  float falloff = min(along * along / square, 1.0) * (spread - 1.0) + 1.0;
  highlights += light * (facing * spread / (falloff * falloff * square));
#endif
}

uniform vec3 up;
uniform vec3 ambient;

#ifdef SPILLS
uniform int spillCount;
uniform mat3x4 spillFrames[MOST_SPILLS];  // to metres across, up and in front of the opening
uniform vec3 spillSizes[MOST_SPILLS];     // its half width and height, and 1 / its reach
uniform vec3 spillLights[MOST_SPILLS];    // the ambient light beyond, less that here
#endif

// In an opening, a surface gets the light beyond by the share of its sky that the opening fills. So both sides agree.
vec3 ambientAt(Surface s) {
  vec3 light = ambient;
#ifdef SPILLS
  int i = 0;
  do {
    vec3 at = vec4(s.point, 1.0) * spillFrames[i];
    float ahead = max(at.z + s.slack, 0.0);
    float away = length(vec3(max(abs(at.xy) - spillSizes[i].xy - s.slack, 0.0), ahead));
    float near = max(1.0 - away * spillSizes[i].z, 0.0);
    float share = 0.5 - 0.5 * dot(s.normal, spillFrames[i][2].xyz);
    light += spillLights[i] * (share * near * near * near * ahead / max(away, 1e-9));
  } while (++i < spillCount);
#endif
  return max(light, 0.0);
}

// Brighter from above, and from the viewer's left, which sets apart any two walls that meet.
vec3 shareOfAmbient(Surface s) {
  const vec3 fromBelow = vec3(0.55, 0.52, 0.49);
  return mix(fromBelow, vec3(1.0), 0.5 + 0.5 * dot(s.normal, up)) + 0.15 * dot(s.normal, cross(up, s.sight));
}

float lookUp(sampler2DShadow map, vec3 at) {
#ifdef SOFT_SHADOWS
  vec3 texel = vec3(1.0 / vec2(textureSize(map, 0)), 0.0);
  vec3 offset = vec3(0.3, 0.8, 0.0);
  float sum = 0.0;
  for (int turn = 0; turn < 4; ++turn, offset = vec3(offset.y, -offset.x, 0.0)) sum += textureLod(map, at + texel * offset, 0.0);
  return sum / 4.0;
#else
  return textureLod(map, at, 0.0);
#endif
}

uniform vec3 sun;
uniform vec3 sunLight;

#ifdef SHADOWS
uniform sampler2DShadow sunMap;  // the near cascade, and to its right the far one
uniform mat4 sunCascades[2];
uniform vec2 sunLifts;  // how far off its surface a point is looked up in each, so that it does not shade itself

float sunshineAt(Surface s) {
  vec3 near = (sunCascades[0] * vec4(s.point + s.smoothNormal * sunLifts.x, 1.0)).xyz;
  vec3 far = (sunCascades[1] * vec4(s.point + s.smoothNormal * sunLifts.y, 1.0)).xyz;
  bool isNear = max(abs(near.x), abs(near.y)) < 0.99;
  vec3 at = isNear ? near : far;
  float lit = lookUp(sunMap, vec3(at.x * 0.25 + (isNear ? 0.25 : 0.75), at.y * 0.5 + 0.5, min(at.z * 0.5 + 0.5, 1.0)));
  return max(abs(at.x), abs(at.y)) < 0.995 ? lit : 1.0;
}
#endif

#ifdef BEAMS
uniform int beamCount;
uniform sampler2DShadow beamMaps;  // side by side
uniform mat4 beamFrames[MOST_BEAMS];
uniform vec3 beamTiles[MOST_BEAMS];  // the middle of its map, and half the side
uniform vec4 beamPlanes[MOST_BEAMS];
uniform vec4 beamSuns[MOST_BEAMS];  // toward it, and the lift
uniform vec3 beamLights[MOST_BEAMS];

// Where it carries on the sun of this space, it only makes up what that leaves wanting.
void addBeam(Surface s, int i, vec3 sunshine) {
  vec3 at = (beamFrames[i] * vec4(s.point + s.smoothNormal * beamSuns[i].w, 1.0)).xyz;
  vec2 onMaps = beamTiles[i].xy + clamp(at.xy, -0.985, 0.985) * beamTiles[i].z;
  float lit = lookUp(beamMaps, vec3(onMaps, clamp(at.z * 0.5 + 0.5, 1e-4, 1.0)));
  vec3 light = beamLights[i] * (lit * step(-s.slack, dot(beamPlanes[i], vec4(s.point, 1.0))));
  addLight(s, beamSuns[i].xyz, max(light - sunshine * step(0.9999, dot(beamSuns[i].xyz, sun)), 0.0));
}
#endif

#ifdef LAMPS
uniform ivec2 lampCounts;             // of those with a gate, which come first, and of all
uniform vec4 lampPlaces[MOST_LAMPS];  // and 1 / range^2
uniform vec4 lampLights[MOST_LAMPS];  // and how sharp the edge of its cone is
uniform vec4 lampAims[MOST_LAMPS];    // and the cosine of that edge

void addLamp(Surface s, int i, float share) {
  vec3 toLamp = lampPlaces[i].xyz - s.point;
  float square = max(dot(toLamp, toLamp), 1e-8);
  float nearness = inversesqrt(square);
  float out2 = square * lampPlaces[i].w;
  float inRange = max(1.0 - out2 * out2, 0.0);
  float inCone = clamp((-dot(lampAims[i].xyz, toLamp) * nearness - lampAims[i].w) * lampLights[i].w, 0.0, 1.0);
  float strength = nearness * inRange * inCone;
  addLight(s, toLamp * nearness, lampLights[i].rgb * (share * strength * strength));
}
#endif

#ifdef GATES
uniform sampler2DArray outlines;         // how far outside each a point is
uniform mat3x4 gateFrames[MOST_GATES];   // to the outline's picture, and to metres in front of it
uniform vec4 gateLamps[MOST_GATES];      // the lamp in that frame, and the outline's layer
uniform float gateBlocks[MOST_GATES];    // 1 where the light goes round the opening, not through it

float throughGate(Surface s, int i) {
  vec3 at = vec4(s.point, 1.0) * gateFrames[i];
  float ahead = max(at.z, 0.0);
  vec2 crossing = mix(at.xy, gateLamps[i].xy, ahead / (ahead - gateLamps[i].z));
  float outside = textureLod(outlines, vec3(crossing, gateLamps[i].w), 0.0).r;
  return abs(gateBlocks[i] - clamp(1.15 - outside * 40.0, 0.0, 1.0) * step(-s.slack, at.z));
}
#endif

void gatherLight(Surface s) {
  vec3 sunshine = sunLight;
#ifdef SHADOWS
  sunshine *= sunshineAt(s);
#endif
  addLight(s, sun, sunshine);
#ifdef BEAMS
  int beam = 0;
  do addBeam(s, beam, sunshine);
  while (++beam < beamCount);
#endif
#ifdef GATES
  int gated = 0;
  do addLamp(s, gated, throughGate(s, gated));
  while (++gated < lampCounts.x);
#endif
#ifdef LAMPS
  int lamp = lampCounts.x;
  do addLamp(s, lamp, 1.0);
  while (++lamp < lampCounts.y);
#endif
}
