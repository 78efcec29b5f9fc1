// The editor's grid: a square around the point below the eye, counted in steps.
layout(location = 0) in vec3 corner;
uniform mat4 toClip;
uniform vec4 exit;
uniform vec2 centre;
uniform float radius;
out vec2 steps;

void main() {
  steps = centre + corner.xy * radius;
  vec4 local = vec4(steps.x, 0.0, steps.y, 1.0);
  gl_Position = toClip * local;
  gl_ClipDistance[0] = dot(exit, local);
}
