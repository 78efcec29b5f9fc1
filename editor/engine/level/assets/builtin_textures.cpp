#include "editor/engine/level/assets/builtin_textures.h"

#include <map>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

constexpr int kPatternSide = 512;
constexpr std::string_view kNormalEnding = "-normal";

/// One point of a pattern. Lengths are shares of its side.
struct Grain {
  float shade = 1;  ///< sRGB
  float height = 0;
  float opacity = 1;
};

float chance(const glm::ivec2& cell) {
  auto bits = static_cast<std::uint32_t>(cell.x) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.y) * 0x85ebca6bU + 77;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  bits = (bits ^ bits >> 12) * 0x297a2d39U;
  return static_cast<float>(bits >> 8) / (1 << 23) - 1;
}

/// From −1 to 1, with so many bumps across and down.
float mottle(const glm::vec2& point, const glm::ivec2& bumps) {
  const glm::vec2 scaled = point * glm::vec2(bumps);
  const glm::ivec2 cell(scaled);
  const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, scaled - glm::vec2(cell));
  const auto at = [&](int x, int y) { return chance((cell + glm::ivec2(x, y)) % bumps + bumps); };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

float grit(const glm::vec2& point) {
  return 0.45F * mottle(point, {7, 7}) + 0.3F * mottle(point, {29, 29}) + 0.25F * mottle(point, {113, 113});
}

/// How far the nearest of so many evenly spaced lines is, across and down.
float toLines(const glm::vec2& point, const glm::vec2& lines) {
  const glm::vec2 away = glm::abs(glm::fract(point * lines + 0.5F) - 0.5F) / lines;
  return std::min(away.x, away.y);
}

/// Rows of stones with joints between them. Each row is shifted by `bond` of a stone.
Grain masonry(glm::vec2 point, const glm::vec2& count, float bond, float joint, float variety) {
  const float row = std::floor(point.y * count.y);
  const float rough = grit(point);
  point.x = glm::fract(point.x + row * bond / count.x);
  const float stone = glm::smoothstep(joint * 0.5F, joint * 1.6F, toLines(point, count) + rough * joint * 0.3F);
  const float shade = 0.95F - variety * (1 + chance(glm::ivec2(point * count))) + 0.04F * rough;
  return {glm::mix(0.72F, shade, stone), stone * joint * 0.9F + rough * 0.0012F};
}

Grain gridPattern(const glm::vec2& point) {
  const float lines = std::max(0.26F * (1 - glm::smoothstep(0.005F, 0.008F, toLines(point, {1, 1}))),
                               0.11F * (1 - glm::smoothstep(0.002F, 0.005F, toLines(point, {4, 4}))));
  return {1 - lines, -lines * 0.004F};
}

Grain checkerPattern(const glm::vec2& point) {
  const bool isDark = (point.x < 0.5F) != (point.y < 0.5F);
  return {(isDark ? 0.5F : 0.97F) + 0.025F * grit(point), std::min(toLines(point, {2, 2}), 0.004F) * 0.5F};
}

Grain planksPattern(const glm::vec2& point) {
  Grain plank = masonry(point, {1, 8}, 0.375F, 0.002F, 0.06F);
  const float fibres = 0.6F * mottle(point, {3, 96}) + 0.4F * mottle(point, {9, 240});
  plank.shade += 0.05F * fibres;
  plank.height += 0.0004F * fibres;
  return plank;
}

Grain shinglesPattern(const glm::vec2& place) {
  glm::vec2 point = place;
  const float row = std::floor(point.y * 8);
  point.x = glm::fract(point.x + row / 16);
  const glm::vec2 within = glm::fract(point * 8.0F);
  const float gap = glm::smoothstep(0.01F, 0.05F, 0.5F - std::abs(within.x - 0.5F));
  const float shade = 0.92F + 0.06F * chance(glm::ivec2(point * 8.0F)) + 0.03F * grit(point);
  return {shade * glm::mix(0.68F, 1.0F, gap * glm::smoothstep(0.0F, 0.35F, within.y)),
          (within.y + gap * 0.3F) * 0.012F};
}

Grain plasterPattern(const glm::vec2& point) { return {0.97F + 0.03F * grit(point), 0.0015F * grit(point)}; }

Grain grassPattern(const glm::vec2& point) {
  const float blades = 0.5F * mottle(point, {200, 90}) + 0.5F * mottle(point, {90, 200});
  return {0.87F + 0.05F * grit(point) + 0.09F * blades, 0.002F * blades};
}

Grain stripesPattern(const glm::vec2& point) {
  const float wave = std::abs(glm::fract((point.x + point.y) * 2) - 0.5F);
  return {glm::mix(0.2F, 1.0F, glm::smoothstep(0.245F, 0.255F, wave))};
}

Grain latticePattern(const glm::vec2& point) {
  const float away = toLines({point.x + point.y, point.x - point.y}, {4, 4});
  return {0.95F - away * 4, -away * away * 8, 1 - glm::smoothstep(0.022F, 0.032F, away)};
}

using Pattern = Grain (*)(const glm::vec2&);

const std::map<std::string, Pattern>& patterns() {
  static const std::map<std::string, Pattern> all{
      {"blocks", [](const glm::vec2& point) { return masonry(point, {2, 4}, 0.5F, 0.0035F, 0.025F); }},
      {"bricks", [](const glm::vec2& point) { return masonry(point, {4, 12}, 0.5F, 0.005F, 0.06F); }},
      {"tiles", [](const glm::vec2& point) { return masonry(point, {4, 4}, 0, 0.003F, 0.03F); }},
      {"checker", checkerPattern},
      {"grass", grassPattern},
      {"grid", gridPattern},
      {"lattice", latticePattern},
      {"planks", planksPattern},
      {"plaster", plasterPattern},
      {"shingles", shinglesPattern},
      {"stripes", stripesPattern}};
  return all;
}

Material patterned(const Id& id, const Color& color, const std::string& pattern, double scale, bool isBumpy = true) {
  Material material{{id}, color, std::string(kBuiltIn) + pattern};
  if (isBumpy) material.normalMap.path = material.texture.path + std::string(kNormalEnding);
  material.mapping.scale = glm::dvec2(scale);
  return material;
}

SharedImage imageOf(Pattern pattern, bool isNormalMap) {
  std::vector<Grain> grains;
  for (int y = 0; y < kPatternSide; ++y) {
    for (int x = 0; x < kPatternSide; ++x) grains.push_back(pattern((glm::vec2(x, y) + 0.5F) / float{kPatternSide}));
  }
  const auto at = [&](int x, int y) -> const Grain& {
    return grains[(y + kPatternSide) % kPatternSide * kPatternSide + (x + kPatternSide) % kPatternSide];
  };
  renderer::Image image{glm::ivec2(kPatternSide)};
  for (int y = 0; y < kPatternSide; ++y) {
    for (int x = 0; x < kPatternSide; ++x) {
      glm::vec4 pixel(glm::vec3(at(x, y).shade), at(x, y).opacity);
      if (isNormalMap) {
        const glm::vec3 normal(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height,
                               2.0F / kPatternSide);
        pixel = {glm::normalize(normal) * 0.5F + 0.5F, 1};
      }
      image.pixels.emplace_back(glm::clamp(pixel, 0.0F, 1.0F) * 255.0F + 0.5F);
    }
  }
  return std::make_shared<const renderer::Image>(std::move(image));
}

}  // namespace

SharedImage gridImage() {
  static const SharedImage image = imageOf(gridPattern, false);
  return image;
}

Result<SharedImage> drawPattern(const std::string& name) {
  if (name == "grid") return gridImage();
  const bool isNormalMap = name.ends_with(kNormalEnding);
  const std::string stem = name.substr(0, name.size() - (isNormalMap ? kNormalEnding.size() : 0));
  if (!patterns().contains(stem)) return fail("is not one of Limen's own pictures" + didYouMean(stem, patternNames()));
  return imageOf(patterns().at(stem), isNormalMap);
}

Material gridMaterial(const Id& id, const Color& color) { return patterned(id, color, "grid", 1, false); }

renderer::Texture missingTexture() {
  constexpr glm::u8vec4 kLoud{0xff, 0x30, 0xd0, 0xff};
  constexpr glm::u8vec4 kDark{0x30, 0x20, 0x38, 0xff};
  static const auto image =
      std::make_shared<const renderer::Image>(renderer::Image{{2, 2}, {kLoud, kDark, kDark, kLoud}});
  return {.image = image, .sharp = true};
}

std::vector<std::string> patternNames() {
  std::vector<std::string> names;
  for (const auto& entry : patterns()) names.push_back(entry.first);
  return names;
}

const std::vector<Material>& blockoutMaterials() {
  static const std::vector<Material> all = [] {
    std::vector<Material> set{patterned("grid-grey", {0xb8, 0xbc, 0xc2}, "grid", 1, false),
                              patterned("grid-orange", {0xf0, 0x9a, 0x4a}, "grid", 1, false),
                              patterned("grid-blue", {0x5a, 0x9b, 0xd8}, "grid", 1, false),
                              patterned("checker", {0xf0, 0xec, 0xe4}, "checker", 2, false),
                              patterned("bricks", {0xc8, 0x6a, 0x52}, "bricks", 1),
                              patterned("stone", {0xdc, 0xcf, 0xb4}, "blocks", 2),
                              patterned("planks", {0xc0, 0x8e, 0x5c}, "planks", 2),
                              patterned("shingles", {0xb8, 0x58, 0x44}, "shingles", 2),
                              patterned("plaster", {0xf2, 0xea, 0xda}, "plaster", 2),
                              patterned("grass", {0x86, 0xb8, 0x58}, "grass", 4, false),
                              patterned("hazard", {0xff, 0xc8, 0x2e}, "stripes", 1, false)};
    set.emplace_back(patterned("tiles", {0x8f, 0xc8, 0xc8}, "tiles", 1)).roughness = 0.3;
    set.emplace_back(patterned("lattice", {0x8a, 0x90, 0x9a}, "lattice", 1, false)).blend = Blend::cutout;
    set.push_back({{"steel"}, {0xc8, 0xcc, 0xd4}});
    set.back().roughness = 0.35;
    set.back().metalness = 1;
    set.push_back({{"glass"}, {0xb8, 0xe0, 0xe8}});
    set.back().roughness = 0.15;
    set.back().blend = Blend::blended;
    set.back().opacity = 0.25;
    set.push_back({{"glow"}, {0xff, 0xe0, 0xa8}});
    set.back().emission = {0xff, 0xd0, 0x80};
    set.push_back({{"hologram"}, {0x30, 0xc0, 0xff}});
    set.back().unlit = true;
    set.back().blend = Blend::additive;
    set.back().opacity = 0.5;
    return set;
  }();
  return all;
}

}  // namespace limen::inline level
