// Vertex animation and particles. animate() returns the position, and may change the normal and the opacity.
const float twoPi = 6.2831853;

#if defined(VERTEX_ANIMATION)
uniform vec4 animAmount;  // amplitude along each axis, and 1 for waves
uniform vec4 animField;   // 1 / size, phase, the mesh's min y, 1 / its height
uniform vec4 animWeight;  // one-hot: VertexAnimation::Weight

vec3 animate(inout vec3 worldNormal, inout float opacity) {
  vec3 point = transformPoint(position);
  vec3 field = (point + origin.xyz) * animField.x;
  float height = (position.y - animField.z) * animField.w;
  float weight =
      dot(animWeight,
          clamp(vec4(1.0, height, hasVertexUv > 0.0 ? 1.0 - vertexUv.y : height, vertexColor.r / 255.0), 0.0, 1.0));
  mat3 basis = instanceAxes();
  vec3 amplitude = animAmount.xyz * weight / instanceScale();
  if (animAmount.w == 0.0) {
    vec2 coord = vec2(field.x + 1.7 * field.z, field.y - animField.y + 0.4 * field.z);
    return point + basis * (amplitude * (2.0 * valueNoise(coord, 0) - 1.0));
  }
  vec3 first = normalize(basis[0]);
  vec3 second = 1.3 * normalize(first + 1.2 * normalize(basis[2]));
  vec2 angles = twoPi * (vec2(dot(field, first), dot(field, second)) - animField.y * vec2(1.0, 1.25));
  vec3 slope = twoPi * animField.x * (0.65 * cos(angles.x) * first + 0.35 * cos(angles.y) * second);
  worldNormal =
      normalize(worldNormal - dot(basis * amplitude, worldNormal) * (slope - worldNormal * dot(slope, worldNormal)));
  return point + basis * amplitude * dot(sin(angles), vec2(0.65, 0.35));
}
#elif defined(PARTICLES)
uniform vec4 viewer;    // homogeneous
uniform vec4 particle;  // size, rise, wobble
uniform vec4 spawnBox;  // the box's size, and the time in lifetimes

vec3 animate(inout vec3 worldNormal, inout float opacity) {
  float cycles = spawnBox.w + normal.x;
  float age = fract(cycles);
  vec3 random = hash3(ivec3(normal.yz * 4096.0, floor(cycles)));
  vec3 up = normalize(instanceAxes()[1]);
  vec2 wobble = particle.w * sin(twoPi * (age * vec2(1.5, 1.1) + random.zx * 7.0)) * min(3.0 * age, 1.0);
  vec3 centre = transformPoint((random - 0.5) * spawnBox.xyz + vec3(wobble.x, particle.z * age, wobble.y));
  worldNormal = normalize(viewer.xyz - (centre + cellOffset) * viewer.w);
  vec3 right = normalize(cross(up, worldNormal) + 1e-4 * instanceAxes()[0]);
  opacity *= smoothstep(0.0, 0.2, age) * (1.0 - smoothstep(0.5, 1.0, age));
  vec2 corner = (vertexUv - 0.5) * particle.xy * length(instanceAxes()[1]);
  return centre + right * corner.x - cross(worldNormal, right) * corner.y;
}
#else
vec3 animate(inout vec3 worldNormal, inout float opacity) { return transformPoint(position); }
#endif
