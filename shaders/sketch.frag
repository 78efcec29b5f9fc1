in vec4 paint;
in vec2 across;
uniform float opacity;
out vec4 color;

void main() { color = vec4(paint.rgb, paint.a * opacity * clamp(across.y - abs(across.x), 0.0, 1.0)); }
