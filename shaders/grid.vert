// The editor's grid: a quad around the point below the eye, in units of grid steps.
layout(location = 0) in vec3 position;
uniform mat4 toClip;
uniform vec4 exitPlane;
uniform vec2 centre;
uniform float radius;
out vec2 steps;

void main() {
  steps = centre + position.xy * radius;
  vec4 local = vec4(steps.x, 0.0, steps.y, 1.0);
  gl_Position = toClip * local;
  setClipDistances(vec4(dot(exitPlane, local), 0.0, 0.0, 0.0));
}
