// The finished picture, with its bloom and its vignette.
uniform sampler2D glow;
uniform vec2 toGlow;
uniform vec2 amounts;
out vec4 color;

void main() {
  vec3 seen = pictureAt(device).rgb;
  vec3 bloom = textureLod(glow, clamp(device * 0.5 + 0.5, 0.003, 0.997) * toGlow, 0.0).rgb;
  seen += (1.0 - seen) * (1.0 - exp(-3.0 * amounts.x * bloom));
  color = vec4(seen * (1.0 - amounts.y * smoothstep(0.4, 1.5, length(device))), 1.0);
}
