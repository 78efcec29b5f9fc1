// Overlay lines and triangles, already clipped and projected.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 cornerColor;
layout(location = 2) in vec2 cornerAcross;  // pixels from a line's middle, and to its faded edge
out vec4 paint;
out vec2 across;

void main() {
  gl_Position = vec4(corner, 1.0);
  paint = cornerColor;
  across = cornerAcross;
}
