// Fills a closed portal with a larger view of itself, iterating where that view shows the same hole.
uniform mat3 toSource;  // homography from the closed view to the open one, in NDC
uniform vec3 portalColor;
out vec4 color;

void main() {
  vec4 sum = vec4(0.0);
  vec2 coord = ndc;
  for (int i = 0; i < 128 && sum.a < 0.998; ++i) {
    vec3 next = toSource * vec3(coord, 1.0);
    coord = next.xy / next.z;
    sum += sampleSource(coord) * (1.0 - sum.a);
  }
  color = vec4(sum.a > 0.05 ? sum.rgb / sum.a : portalColor, 1.0);
}
