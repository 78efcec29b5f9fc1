// Where a vertex is at this moment. Each may also turn its normal, and fade it.
const float fullTurn = 6.2831853;

#if defined(MOTION)
uniform vec4 sway;        // how far along each axis, and whether in waves
uniform vec4 swayField;   // 1 / the size, the phase, and the mesh's foot and 1 / its height
uniform vec4 swayWeight;  // 1 for the weight that counts

vec3 animated(inout vec3 facing, inout float opacity) {
  vec3 point = posed(position);
  vec3 field = (point + anchor.xyz) * swayField.x;
  float height = (position.y - swayField.z) * swayField.w;
  float weight = dot(swayWeight, clamp(vec4(1.0, height, hasOwnUv > 0.0 ? 1.0 - ownUv.y : height, paint.r / 255.0), 0.0, 1.0));
  mat3 turn = axes();
  vec3 most = sway.xyz * weight / stretches();
  if (sway.w == 0.0) {
    vec2 at = vec2(field.x + 1.7 * field.z, field.y - swayField.y + 0.4 * field.z);
    return point + turn * (most * (2.0 * noiseAt(at, 0) - 1.0));
  }
  vec3 first = normalize(turn[0]);
  vec3 second = 1.3 * normalize(first + 1.2 * normalize(turn[2]));
  vec2 angles = fullTurn * (vec2(dot(field, first), dot(field, second)) - swayField.y * vec2(1.0, 1.25));
  vec3 slope = fullTurn * swayField.x * (0.65 * cos(angles.x) * first + 0.35 * cos(angles.y) * second);
  facing = normalize(facing - dot(turn * most, facing) * (slope - facing * dot(slope, facing)));
  return point + turn * most * dot(sin(angles), vec2(0.65, 0.35));
}
#elif defined(FIGURES)
uniform vec4 viewer;  // homogeneous
uniform vec4 figure;  // its size, how far it rises, and how far it wobbles
uniform vec4 cradle;  // the size of the box that it is born in, and how many lives have passed

vec3 animated(inout vec3 facing, inout float opacity) {
  float lives = cradle.w + normal.x;
  float age = fract(lives);
  vec3 chance = chanceAt(ivec3(normal.yz * 4096.0, floor(lives)));
  vec3 up = normalize(axes()[1]);
  vec2 wobble = figure.w * sin(fullTurn * (age * vec2(1.5, 1.1) + chance.zx * 7.0)) * min(3.0 * age, 1.0);
  vec3 middle = posed((chance - 0.5) * cradle.xyz + vec3(wobble.x, figure.z * age, wobble.y));
  facing = normalize(viewer.xyz - middle * viewer.w);
  vec3 right = normalize(cross(up, facing) + 1e-4 * axes()[0]);
  opacity *= smoothstep(0.0, 0.2, age) * (1.0 - smoothstep(0.5, 1.0, age));
  vec2 corner = (ownUv - 0.5) * figure.xy * length(axes()[1]);
  return middle + right * corner.x - cross(facing, right) * corner.y;
}
#else
vec3 animated(inout vec3 facing, inout float opacity) { return posed(position); }
#endif
