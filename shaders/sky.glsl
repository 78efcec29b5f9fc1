// A gradient sky with the sun's disc and halo, in sRGB.
uniform vec3 skyUp;
uniform vec3 skyZenith;
uniform vec3 skyHorizon;
uniform vec3 skyNadir;
uniform vec3 skySun;
uniform vec3 skySunColor;

vec3 skyColor(vec3 direction) {
  float height = dot(direction, skyUp);
  float flatness = 1.0 - abs(height);
  float haze = flatness * flatness * flatness;
  vec3 sky = height > 0.0 ? mix(skyZenith, skyHorizon, haze * flatness) : mix(skyNadir, skyHorizon, haze * haze * haze);
  float fromSun = 1.0 - dot(direction, skySun);
  float glow = 0.55 / (1.0 + 90.0 * fromSun) + clamp((0.0005 - fromSun) * 6000.0, 0.0, 1.0);
  return sky + min(skySunColor * glow, 1.0) * (1.0 - sky);
}
