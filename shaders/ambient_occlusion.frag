// Estimates ambient occlusion from points on a spiral around each pixel. Each pixel of a 3 × 3 block turns the spiral
// differently, and ambient_occlusion_blur.frag averages them. Green and blue pass the distance's logarithm on to it.
in vec2 ndc;
uniform sampler2D sourceImage;
uniform ivec2 lastPixel;
uniform vec2 halfExtent;  // of the image at a distance of 1
out vec4 color;

const int sampleCount = 8;
const float radius = 0.75;
const float strength = 2.0;
const float minAmbient = 0.4;

vec3 pointAt(ivec2 pixel) {
  pixel = clamp(pixel, ivec2(0), lastPixel);
  vec2 across = ((vec2(pixel) + 0.5) * (2.0 / vec2(lastPixel + 1)) - 1.0) * halfExtent;
  return vec3(across, -1.0) * unpackDistance(texelFetch(sourceImage, pixel, 0).rgb);
}

// Toward the neighbour that is more likely to lie on the same surface.
vec3 tangentAt(ivec2 pixel, vec3 point, ivec2 axis) {
  vec3 ahead = pointAt(pixel + axis) - point;
  vec3 behind = point - pointAt(pixel - axis);
  float aheadLength = dot(ahead, ahead);
  float behindLength = dot(behind, behind);
  return behindLength == 0.0 || (aheadLength > 0.0 && aheadLength < behindLength) ? ahead : behind;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 point = pointAt(pixel);
  vec3 normal = cross(tangentAt(pixel, point, ivec2(1, 0)), tangentAt(pixel, point, ivec2(0, 1)));
  normal /= max(length(normal), 1e-20);
  float height = float(lastPixel.y + 1);
  float pixels = min(radius * 0.5 / (halfExtent.y * max(-point.z, 1e-4)), 0.2) * height;
  float reach = pixels / height * 2.0 * halfExtent.y * -point.z;

  float phase = (float((pixel.x % 3) * 3 + (pixel.x + pixel.y) % 3) + 0.5) / 9.0;
  vec2 direction = vec2(cos(phase * 25.13274), sin(phase * 25.13274));
  const mat2 goldenAngle = mat2(-0.737369, 0.67549, -0.67549, -0.737369);
  float occlusion = 0.0;
  for (int index = 0; index < sampleCount; ++index) {
    float along = (float(index) + phase) / float(sampleCount);
    vec3 offset = pointAt(ivec2(gl_FragCoord.xy + direction * (1.0 + along * (0.3 + 0.7 * along) * pixels))) - point;
    float squared = dot(offset, offset) + 1e-12;
    float falloff = max(1.0 - squared / (2.0 * reach * reach + 1e-12), 0.0);
    occlusion += max(dot(offset, normal) * inversesqrt(squared) - 0.1, 0.0) * falloff;
    direction = goldenAngle * direction;
  }
  float ambient = max(1.0 - strength * occlusion / float(sampleCount) * smoothstep(1.0, 4.0, pixels), minAmbient);
  float octaves = clamp(log2(max(-point.z, 1e-4)) + 8.0, 0.0, 15.9) * 16.0;
  color = vec4(ambient, floor(octaves) / 255.0, fract(octaves), 1.0);
}
