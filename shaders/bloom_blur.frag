// One pass of bloom: an optional brightness threshold, and a one-dimensional tent blur.
uniform vec2 stride;
uniform float threshold;
out vec4 color;

void main() {
  vec3 sum = vec3(0.0);
  for (int tap = -4; tap <= 4; ++tap) {
    vec3 texel = sampleSource(ndc + stride * float(tap)).rgb;
    float peak = max(max(texel.r, texel.g), texel.b);
    sum += texel * (threshold > 0.0 ? smoothstep(threshold, 1.0, peak) : 1.0) * float(5 - abs(tap));
  }
  color = vec4(sum / 25.0, 1.0);
}
