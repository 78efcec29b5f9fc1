// Instances. With LIT, the sun and the ambient light are worked out here, once a vertex, which keeps pixels cheap.
// With LAMPS as well, the pixels add point lights.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 slotAndCurved;

uniform mat4 toClip;
uniform vec4 slices[4];  // in the mesh's frame; the first is the view's exit
uniform vec3 colors[8];

#ifdef LIT
uniform mat4 pose;
uniform mat4 gridPose;
uniform vec3 sun;
uniform vec3 skyLight;
uniform float perLength;  // 1 / the camera's scale in this view
out vec2 gridPoint;
out float ahead;
#endif
#ifdef LAMPS
out vec3 point;
out vec3 facing;
flat out vec3 albedo;
#endif
out vec3 shade;

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 toSrgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }

// Metres along and up a wall or slope, or east and south on a floor.
vec2 onFace(vec3 p, vec3 n) {
  if (abs(n.y) > 0.9999) return p.xz;
  vec3 along = normalize(vec3(n.z, 0.0, -n.x));
  return vec2(dot(p, along), dot(p, cross(n, along)));
}

void main() {
  vec4 local = vec4(position, 1.0);
  gl_Position = toClip * local;
  // Surfaces reach a hair behind the exit, or rounding would open cracks along the sill. One that lies in the exit's
  // plane and faces the eye would then block the view, so it is cut a hair beyond.
  bool facesEye = dot(slices[0].xyz, normal) < -0.9999 * length(slices[0].xyz);
  gl_ClipDistance[0] = dot(slices[0], local) + (facesEye ? -2e-5 : 2.5e-4);
  gl_ClipDistance[1] = dot(slices[1], local);
  gl_ClipDistance[2] = dot(slices[2], local);
  gl_ClipDistance[3] = dot(slices[3], local);
  shade = colors[int(slotAndCurved.x)];

#ifdef LIT
  const vec3 groundLight = vec3(0.55, 0.50, 0.45);
  const vec3 sunLight = vec3(0.70, 0.63, 0.50);
  // A weak light from the side sets apart the walls that the sun does not reach.
  const vec3 fill = vec3(-0.94, 0.0, -0.1);
  const vec3 fillLight = vec3(0.09, 0.115, 0.16);
  const vec2 betweenLines = vec2(0.375);

  vec3 n = normalize(mat3(pose) * normal);
  vec3 light = mix(groundLight, skyLight, 0.5 + 0.5 * n.y) + sunLight * max(dot(n, sun), 0.0) +
               fillLight * max(dot(n, fill), 0.0);
  ahead = gl_Position.w * perLength;
  gridPoint = slotAndCurved.y > 0.0 ? betweenLines : onFace((gridPose * local).xyz, normalize(mat3(gridPose) * normal));
#ifdef LAMPS
  point = (pose * local).xyz;
  facing = n;
  albedo = toLinear(shade);
  shade = light;
#else
  shade = toSrgb(toLinear(shade) * light);
#endif
#endif
}
