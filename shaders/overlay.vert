// Overlay lines and triangles, already clipped and projected.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 inColor;
layout(location = 2) in vec2 inEdgeDistance;  // pixels from a line's centre, and its half width
out vec4 vertexColor;
out vec2 edgeDistance;

void main() {
  gl_Position = vec4(position, 1.0);
  vertexColor = inColor;
  edgeDistance = inEdgeDistance;
}
