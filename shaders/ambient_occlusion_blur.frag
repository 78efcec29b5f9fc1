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

vec2 weightedSample(ivec2 offset, vec2 centre) {
  vec2 other = sampleAt(offset);
  return vec2(other.x, 1.0) * clamp(2.0 - 1.5 * abs(other.y - centre.y), 0.0, 1.0);
}

void main() {
  vec2 centre = sampleAt(ivec2(0));
  vec2 sum = vec2(centre.x, 1.0);
  for (int index = 0; index < 4; ++index) {
    ivec2 offset = ivec2(index % 3 - 1, index / 3 - 1);
    sum += weightedSample(offset, centre) + weightedSample(-offset, centre);
  }
  color = vec4(sum.x / sum.y);
}
