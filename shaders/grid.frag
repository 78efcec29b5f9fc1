// The editor's grid: antialiased lines every 1, 8 and 64 steps, fading with distance.
in vec2 steps;
uniform vec2 centre;
uniform float radius;
uniform vec4 lineColor;
out vec4 color;

float gridLines(vec2 p, vec2 pixel) {
  vec2 coverage = clamp(1.0 - abs(fract(p + 0.5) - 0.5) / pixel, 0.0, 1.0);
  return max(coverage.x, coverage.y) * clamp(1.25 - 5.0 * max(pixel.x, pixel.y), 0.0, 1.0);
}

void main() {
  vec2 pixel = fwidth(steps) + 1e-7;
  float coverage = max(0.5 * gridLines(steps, pixel),
                       max(gridLines(steps / 8.0, pixel / 8.0), gridLines(steps / 64.0, pixel / 64.0)));
  float fade = clamp(1.0 - length(steps - centre) / radius, 0.0, 1.0);
  color = vec4(lineColor.rgb, lineColor.a * coverage * fade);
  discardIfClipped();
}
