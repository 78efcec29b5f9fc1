// One pass of bloom: what is brighter than a threshold, blurred along a line.
uniform vec2 stride;
uniform float threshold;
out vec4 color;

void main() {
  vec3 sum = vec3(0.0);
  for (int tap = -4; tap <= 4; ++tap) {
    vec3 seen = pictureAt(device + stride * float(tap)).rgb;
    float peak = max(max(seen.r, seen.g), seen.b);
    sum += seen * (threshold > 0.0 ? smoothstep(threshold, 1.0, peak) : 1.0) * float(5 - abs(tap));
  }
  color = vec4(sum / 25.0, 1.0);
}
