// Fills a closed portal with a larger view of itself. Where that shows the same hole, it looks further out again.
uniform mat3 outward;  // from a place on the closed one to the same place on the open one
uniform vec3 paint;
out vec4 color;

void main() {
  vec4 sum = vec4(0.0);
  vec2 place = device;
  for (int turn = 0; turn < 128 && sum.a < 0.998; ++turn) {
    vec3 next = outward * vec3(place, 1.0);
    place = next.xy / next.z;
    sum += pictureAt(place) * (1.0 - sum.a);
  }
  color = vec4(sum.a > 0.05 ? sum.rgb / sum.a : paint, 1.0);
}
