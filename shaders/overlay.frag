// Overlay lines and triangles, with antialiased line edges.
in vec4 vertexColor;
in vec2 edgeDistance;
uniform float opacity;
out vec4 color;

void main() {
  color = vec4(vertexColor.rgb, vertexColor.a * opacity * clamp(edgeDistance.y - abs(edgeDistance.x), 0.0, 1.0));
}
