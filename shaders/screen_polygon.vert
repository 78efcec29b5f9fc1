// A polygon that is already in NDC, drawn at its own depth or at infinity.
layout(location = 0) in vec3 position;
uniform bool atInfinity;
out vec2 ndc;
invariant gl_Position;

#ifdef VIEW_RAY
uniform mat3 toViewRay;
out vec3 viewRay;
#endif

#ifdef ZERO_TO_ONE_DEPTH
const float depthOfInfinity = 0.0;
#else
const float depthOfInfinity = -1.0;
#endif

void main() {
  gl_Position = vec4(position.xy, atInfinity ? depthOfInfinity : position.z, 1.0);
  ndc = position.xy;
#ifdef VIEW_RAY
  viewRay = toViewRay * vec3(position.xy, -1.0);
#endif
}
