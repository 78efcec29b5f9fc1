// Composites bloom and the vignette over the frame.
uniform sampler2D bloomImage;
uniform vec2 bloomScale;
uniform vec2 amounts;
out vec4 color;

void main() {
  vec3 texel = sampleSource(ndc).rgb;
  vec3 bloom = textureLod(bloomImage, clamp(ndc * 0.5 + 0.5, 0.003, 0.997) * bloomScale, 0.0).rgb;
  texel += (1.0 - texel) * (1.0 - exp(-3.0 * amounts.x * bloom));
  color = vec4(texel * (1.0 - amounts.y * smoothstep(0.4, 1.5, length(ndc))), 1.0);
}
