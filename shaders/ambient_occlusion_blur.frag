// A bilateral 3 × 3 box filter for ambient_occlusion.frag's output.
in vec2 ndc;
uniform sampler2D sourceImage;
uniform ivec2 lastPixel;
out vec4 color;

// The ambient factor, and the distance's logarithm in sixteenths of an octave.
vec2 sampleAt(ivec2 offset) {
  vec3 texel = texelFetch(sourceImage, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), lastPixel), 0).rgb;
  return vec2(texel.r, texel.g * 255.0 + texel.b);
}

// On a slanting surface, opposite pixels differ much from the centre, but their mean does not.
vec2 weightedPair(ivec2 offset, vec2 centre) {
  vec2 one = sampleAt(offset);
  vec2 other = sampleAt(-offset);
  vec2 differences = min(abs(vec2(one.y, other.y) - centre.y), abs(one.y + other.y - 2.0 * centre.y));
  vec2 weights = clamp(2.0 - 1.5 * differences, 0.0, 1.0);
  return vec2(dot(weights, vec2(one.x, other.x)), weights.x + weights.y);
}

void main() {
  vec2 centre = sampleAt(ivec2(0));
  vec2 sum = vec2(centre.x, 1.0);
  for (int index = 0; index < 4; ++index) sum += weightedPair(ivec2(index % 3 - 1, index / 3 - 1), centre);
  color = vec4(sum.x / sum.y);
}
