in vec2 steps;
uniform vec2 centre;
uniform float radius;
uniform vec4 paint;
out vec4 color;

float lines(vec2 p, vec2 pixel) {
  vec2 cover = clamp(1.0 - abs(fract(p + 0.5) - 0.5) / pixel, 0.0, 1.0);
  return max(cover.x, cover.y) * clamp(1.25 - 5.0 * max(pixel.x, pixel.y), 0.0, 1.0);
}

void main() {
  vec2 pixel = fwidth(steps) + 1e-7;
  float cover = max(0.5 * lines(steps, pixel), max(lines(steps / 8.0, pixel / 8.0), lines(steps / 64.0, pixel / 64.0)));
  float near = clamp(1.0 - length(steps - centre) / radius, 0.0, 1.0);
  color = vec4(paint.rgb, paint.a * cover * near);
}
