in vec3 shade;
out vec4 color;

#ifdef LIT
in vec2 gridPoint;
in float ahead;

// How much of a pixel the lines of a grid cover. Lines that crowd together fade out before they can shimmer.
float lines(vec2 p, vec2 pixel, vec2 perPixel, float halfWidth) {
  vec2 away = abs(fract(p + 0.5) - 0.5);
  vec2 cover = clamp((halfWidth - away) * perPixel + 0.85, 0.0, 1.0) * clamp(1.15 - 5.0 * pixel, 0.0, 1.0);
  return max(cover.x, cover.y);
}

float gridShade() {
  vec2 pixel = fwidth(gridPoint) + 1e-6;
  vec2 perPixel = 1.0 / pixel;
  return 1.0 - max(0.15 * lines(gridPoint, pixel, perPixel, 0.004),
                   0.055 * lines(gridPoint * 4.0, pixel * 4.0, perPixel * 0.25, 0.004));
}

// A trace of haze tells near from far where faces are lit alike. It is the same in every space, so it has no seams.
vec4 finished(vec3 lit) {
  const vec3 haze = vec3(0.80, 0.85, 0.92);
  float far = max(ahead, 0.0);
  return vec4(mix(min(lit, 1.0) * gridShade(), haze, 0.22 * far / (far + 45.0)), 1.0);
}
#endif

#ifdef LAMPS
in vec3 point;
in vec3 facing;
flat in vec3 albedo;
uniform int lampCount;
uniform vec4 lampPlaces[8];  // position, and 1 / range^2
uniform vec3 lampLights[8];

vec3 lampLight() {
  vec3 n = normalize(facing);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < lampCount; ++i) {
    vec3 toLamp = lampPlaces[i].xyz - point;
    float square = max(dot(toLamp, toLamp), 1e-4);
    float share = square * lampPlaces[i].w;
    float inRange = max(1.0 - share * share, 0.0);
    sum += lampLights[i] * (max(dot(n, toLamp), 0.0) * inversesqrt(square) / square * inRange * inRange);
  }
  return sum;
}

vec3 toSrgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
#endif

void main() {
#if defined(LAMPS)
  color = finished(toSrgb(albedo * (shade + lampLight())));
#elif defined(LIT)
  color = finished(shade);
#else
  color = vec4(shade, 1.0);
#endif
}
