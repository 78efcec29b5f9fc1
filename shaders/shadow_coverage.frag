// Each pixel says whether any texel of its block of a shadow map is at the far plane, and so is lit.
uniform sampler2DShadow shadowMap;
uniform int blockSize;
out vec4 color;

void main() {
  vec2 first = vec2(ivec2(gl_FragCoord.xy) * blockSize) + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int y = 0; y < blockSize; ++y) {
    for (int x = 0; x < blockSize; ++x)
      lit = max(lit, textureLod(shadowMap, vec3((first + vec2(x, y)) * texel, 1.0), 0.0));
  }
  color = vec4(step(0.5, lit));
}
