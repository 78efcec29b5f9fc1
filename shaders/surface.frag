// With LIT, a surface shaded in linear light and tone-mapped. Fog and blending come after that, in sRGB, so that a
// portal can lay the fog of the nearer stretch over a finished view. The result is premultiplied.
in vec4 tint;
in vec3 point;
in vec3 facing;
in vec2 uv;
out vec4 color;

uniform vec4 eye;     // homogeneous, so that it may be infinitely far away
uniform vec3 finish;  // roughness, metalness, and the opacity at which a cut-out ends
uniform vec3 emission;
uniform vec3 blending;  // whether its opacity counts, whether it covers what lies behind, and whether it is ruled
uniform sampler2D colorMap;
uniform sampler2D normalMap;
uniform sampler2D finishMap;
uniform sampler2D emissionMap;
uniform sampler2D occlusionMap;
uniform vec2 mapStrengths;  // of the normal map and the occlusion map
uniform float hasPicture;  // a figure without one is a round blur

#ifdef EVERY_MAP
in vec2 secondUv;
uniform vec4 usesSecondUv;  // for the normal, finish, emission and occlusion maps
vec2 uvOfMap(int map) { return mix(uv, secondUv, usesSecondUv[map]); }
#else
vec2 uvOfMap(int map) { return uv; }
#endif

// How much of a pixel the lines of a grid cover. Lines that crowd together fade out before they can shimmer.
float lines(vec2 p, vec2 pixel, vec2 perPixel) {
  vec2 away = abs(fract(p + 0.5) - 0.5);
  vec2 cover = clamp((0.004 - away) * perPixel + 0.85, 0.0, 1.0) * clamp(1.15 - 5.0 * pixel, 0.0, 1.0);
  return max(cover.x, cover.y);
}

float ruling() {
  vec2 pixel = fwidth(uv) + 1e-6;
  vec2 perPixel = 1.0 / pixel;
  return max(0.28 * lines(uv, pixel, perPixel), 0.11 * lines(uv * 4.0, pixel * 4.0, perPixel * 0.25));
}

// The picture's axes come from how it lies on the screen, so meshes need no tangents.
vec3 bumped(vec3 n) {
  vec2 at = uvOfMap(0);
  vec3 bump = (texture(normalMap, at).xyz * 255.0 - 128.0) / 127.0;
  bump.xy *= mapStrengths.x;
  vec3 x = cross(dFdy(point), n);
  vec3 y = cross(n, dFdx(point));
  vec3 right = x * dFdx(at.x) + y * dFdy(at.x);
  vec3 down = x * dFdx(at.y) + y * dFdy(at.y);
  return normalize(right * (bump.x / max(length(right), 1e-18)) - down * (bump.y / max(length(down), 1e-18)) +
                   n * max(bump.z, 0.05));
}

// Leaves all but the brightest colours as they are. Those bend toward white without changing their hue.
vec3 toneMapped(vec3 light) {
  const float knee = 0.85;
  const float room = 1.0 - knee;
  float peak = max(max(light.r, light.g), max(light.b, knee));
  float mapped = 1.0 - room * room / (peak - knee + room);
  return mix(vec3(mapped), light * (mapped / peak), 1.0 / (1.0 + 0.2 * (peak - mapped)));
}

vec3 toSrgb(vec3 c) { return min(c * 12.92, 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055); }

// Highlights make what is seen through more opaque.
vec4 shaded(vec3 albedo, float opacity, vec3 sight) {
  vec3 n = normalize(facing);
#ifndef MIST
  n *= dot(n, cross(dFdx(point), dFdy(point))) < 0.0 ? -1.0 : 1.0;  // for the back of a two-sided surface
#endif
  vec2 finished = finish.xy;
#ifdef EVERY_MAP
  finished *= texture(finishMap, uvOfMap(1)).gb;
#endif
  Surface s = Surface(point, n, n, sight, max(finished.x, 0.1), 2e-3 + 0.5 * length(fwidth(point)));
#ifdef NORMAL_MAP
  s.normal = bumped(n);
#endif
  gatherLight(s);
  vec3 around = ambientAt(s);
  vec3 glow = emission;
#ifdef EVERY_MAP
  glow *= texture(emissionMap, uvOfMap(2)).rgb;
  around *= mix(1.0, texture(occlusionMap, uvOfMap(3)).r, mapStrengths.y);
#endif
  vec3 body = albedo * (diffuse + around * shareOfAmbient(s));
#ifdef GLOSSY
  float polish = 1.0 - s.roughness * s.roughness;
  float grazing = 1.0 - abs(dot(s.normal, sight));
  grazing *= grazing;
  float rise = dot(reflect(sight, s.normal), up);
  vec3 mirrored = around * mix(0.45, 1.15, smoothstep(-s.roughness - 0.2, s.roughness + 0.2, rise));
  vec3 shine = polish * (0.04 * highlights + (0.04 + 0.35 * polish * grazing * grazing) * mirrored);
  vec3 metal = mix(body, albedo * (highlights + mirrored), polish);
  shine *= (1.0 - finished.y) * step(1e-3, opacity);
  float cover = mix(opacity, 1.0, min(shine.g, 1.0));
  return vec4(toneMapped(((mix(body, metal, finished.y) + glow) * opacity + shine) / max(cover, 1e-6)), cover);
#else
  return vec4(toneMapped(body + glow), opacity);
#endif
}

void main() {
#ifndef LIT
  color = tint;
#else
  vec4 albedo = tint;
#if defined(MIST) && defined(COLOR_MAP)
  albedo *= texture(colorMap, 0.5 + 0.5 * uv / mistBox.xy);
#elif defined(COLOR_MAP)
  albedo *= texture(colorMap, uv);
#endif
#ifdef MIST
  albedo.a = 1.0 - exp(-albedo.a * mistAt(uv));
#elif defined(FIGURES)
  float blur = max(1.0 - 4.0 * dot(uv - 0.5, uv - 0.5), 0.0);
  albedo.a *= max(blur * blur, hasPicture);
#endif
#ifdef RULED
  albedo.rgb *= 1.0 - blending.z * ruling();
#endif
  float opacity = mix(1.0, albedo.a, blending.x);
  vec3 sight = normalize(point * eye.w - eye.xyz);
#ifdef SHADED
  color = shaded(albedo.rgb, opacity, sight);
#else
  color = vec4(albedo.rgb, opacity);
#endif
  color = vec4(toSrgb(color.rgb), blending.y) * color.a;
#ifdef FOG
  float span = max(dot(fogStart, vec4(point, 1.0)), 0.0) / max(dot(fogStart.xyz, sight), 1e-9);
  float climb = dot(fogRise.xyz, sight) * span;
  color.rgb = mix(fog.rgb * color.a, color.rgb, clearness(span, dot(fogRise, vec4(point, 1.0)) - climb, climb));
#endif
#ifdef CUTOUT
  if (albedo.a < finish.z) discard;
#endif
#endif
}
