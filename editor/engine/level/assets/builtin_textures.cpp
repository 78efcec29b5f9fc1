#include "editor/engine/level/assets/builtin_textures.h"

#include <map>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

constexpr int kPatternSize = 512;
constexpr std::string_view kNormalSuffix = "-normal";

/// One sample of a pattern. Lengths are fractions of the pattern's side.
struct PatternSample {
  float shade = 1;  ///< sRGB
  float height = 0;
  float opacity = 1;
};

float hashCell(const glm::ivec2& cell) {
  auto bits = static_cast<std::uint32_t>(cell.x) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.y) * 0x85ebca6bU + 77;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  bits = (bits ^ bits >> 12) * 0x297a2d39U;
  return static_cast<float>(bits >> 8) / (1 << 23) - 1;
}

/// Tileable value noise from −1 to 1, with `cells` lattice cells across and down.
float valueNoise(const glm::vec2& point, const glm::ivec2& cells) {
  const glm::vec2 scaled = point * glm::vec2(cells);
  const glm::ivec2 cell(scaled);
  const glm::vec2 fraction = glm::smoothstep(0.0F, 1.0F, scaled - glm::vec2(cell));
  const auto at = [&](int x, int y) { return hashCell((cell + glm::ivec2(x, y)) % cells + cells); };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), fraction.x), glm::mix(at(0, 1), at(1, 1), fraction.x), fraction.y);
}

float fractalNoise(const glm::vec2& point) {
  return 0.45F * valueNoise(point, {7, 7}) + 0.3F * valueNoise(point, {29, 29}) + 0.25F * valueNoise(point, {113, 113});
}

/// The distance to the nearest grid line, with `lines` evenly spaced lines across and down.
float distanceToGrid(const glm::vec2& point, const glm::vec2& lines) {
  const glm::vec2 distance = glm::abs(glm::fract(point * lines + 0.5F) - 0.5F) / lines;
  return std::min(distance.x, distance.y);
}

/// Rows of stones with joints between them. Each row is shifted by `rowOffset` stone widths.
PatternSample masonry(glm::vec2 point, const glm::vec2& count, float rowOffset, float joint, float variation) {
  const float row = std::floor(point.y * count.y);
  const float noise = fractalNoise(point);
  point.x = glm::fract(point.x + row * rowOffset / count.x);
  const float stone = glm::smoothstep(joint * 0.5F, joint * 1.6F, distanceToGrid(point, count) + noise * joint * 0.3F);
  const float shade = 0.95F - variation * (1 + hashCell(glm::ivec2(point * count))) + 0.04F * noise;
  return {glm::mix(0.72F, shade, stone), stone * joint * 0.9F + noise * 0.0012F};
}

PatternSample gridPattern(const glm::vec2& point) {
  const float lines = std::max(0.26F * (1 - glm::smoothstep(0.005F, 0.008F, distanceToGrid(point, {1, 1}))),
                               0.11F * (1 - glm::smoothstep(0.002F, 0.005F, distanceToGrid(point, {4, 4}))));
  return {1 - lines, -lines * 0.004F};
}

PatternSample checkerPattern(const glm::vec2& point) {
  const bool isDark = (point.x < 0.5F) != (point.y < 0.5F);
  return {(isDark ? 0.5F : 0.97F) + 0.025F * fractalNoise(point),
          std::min(distanceToGrid(point, {2, 2}), 0.004F) * 0.5F};
}

PatternSample planksPattern(const glm::vec2& point) {
  PatternSample plank = masonry(point, {1, 8}, 0.375F, 0.002F, 0.06F);
  const float fibres = 0.6F * valueNoise(point, {3, 96}) + 0.4F * valueNoise(point, {9, 240});
  plank.shade += 0.05F * fibres;
  plank.height += 0.0004F * fibres;
  return plank;
}

PatternSample shinglesPattern(const glm::vec2& uv) {
  glm::vec2 point = uv;
  const float row = std::floor(point.y * 8);
  point.x = glm::fract(point.x + row / 16);
  const glm::vec2 inCell = glm::fract(point * 8.0F);
  const float gap = glm::smoothstep(0.01F, 0.05F, 0.5F - std::abs(inCell.x - 0.5F));
  const float shade = 0.92F + 0.06F * hashCell(glm::ivec2(point * 8.0F)) + 0.03F * fractalNoise(point);
  return {shade * glm::mix(0.68F, 1.0F, gap * glm::smoothstep(0.0F, 0.35F, inCell.y)),
          (inCell.y + gap * 0.3F) * 0.012F};
}

PatternSample plasterPattern(const glm::vec2& point) {
  return {0.97F + 0.03F * fractalNoise(point), 0.0015F * fractalNoise(point)};
}

PatternSample grassPattern(const glm::vec2& point) {
  const float blades = 0.5F * valueNoise(point, {200, 90}) + 0.5F * valueNoise(point, {90, 200});
  return {0.87F + 0.05F * fractalNoise(point) + 0.09F * blades, 0.002F * blades};
}

PatternSample stripesPattern(const glm::vec2& point) {
  const float wave = std::abs(glm::fract((point.x + point.y) * 2) - 0.5F);
  return {glm::mix(0.2F, 1.0F, glm::smoothstep(0.245F, 0.255F, wave))};
}

PatternSample latticePattern(const glm::vec2& point) {
  const float distance = distanceToGrid({point.x + point.y, point.x - point.y}, {4, 4});
  return {0.95F - distance * 4, -distance * distance * 8, 1 - glm::smoothstep(0.022F, 0.032F, distance)};
}

using Pattern = PatternSample (*)(const glm::vec2&);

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

Material patternMaterial(const Id& id, const Color& color, const std::string& pattern, double scale,
                         bool hasNormalMap = true) {
  Material material{{id}, color, {std::string(kBuiltinPrefix) + pattern}};
  if (hasNormalMap) material.normalMap.path = material.texture.path + std::string(kNormalSuffix);
  material.mapping.scale = glm::dvec2(scale);
  return material;
}

SharedImage rasterizePattern(Pattern pattern, bool isNormalMap) {
  std::vector<PatternSample> samples;
  for (int y = 0; y < kPatternSize; ++y) {
    for (int x = 0; x < kPatternSize; ++x) samples.push_back(pattern((glm::vec2(x, y) + 0.5F) / float{kPatternSize}));
  }
  const auto at = [&](int x, int y) -> const PatternSample& {
    return samples[(y + kPatternSize) % kPatternSize * kPatternSize + (x + kPatternSize) % kPatternSize];
  };
  renderer::Image image{glm::ivec2(kPatternSize)};
  for (int y = 0; y < kPatternSize; ++y) {
    for (int x = 0; x < kPatternSize; ++x) {
      glm::vec4 pixel(glm::vec3(at(x, y).shade), at(x, y).opacity);
      if (isNormalMap) {
        const glm::vec3 normal(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height,
                               2.0F / kPatternSize);
        pixel = {glm::normalize(normal) * 0.5F + 0.5F, 1};
      }
      image.pixels.emplace_back(glm::clamp(pixel, 0.0F, 1.0F) * 255.0F + 0.5F);
    }
  }
  return std::make_shared<const renderer::Image>(std::move(image));
}

}  // namespace

SharedImage gridImage() {
  static const SharedImage image = rasterizePattern(gridPattern, false);
  return image;
}

Result<SharedImage> builtinImage(const std::string& name) {
  if (name == "grid") return gridImage();
  const bool isNormalMap = name.ends_with(kNormalSuffix);
  const std::string stem = name.substr(0, name.size() - (isNormalMap ? kNormalSuffix.size() : 0));
  if (!patterns().contains(stem)) return fail("is not a built-in texture" + didYouMean(stem, patternNames()));
  return rasterizePattern(patterns().at(stem), isNormalMap);
}

Material gridMaterial(const Id& id, const Color& color) { return patternMaterial(id, color, "grid", 1, false); }

renderer::Texture missingTexture() {
  constexpr glm::u8vec4 kMagenta{0xff, 0x30, 0xd0, 0xff};
  constexpr glm::u8vec4 kDark{0x30, 0x20, 0x38, 0xff};
  static const auto image =
      std::make_shared<const renderer::Image>(renderer::Image{{2, 2}, {kMagenta, kDark, kDark, kMagenta}});
  return {.image = image, .pixelated = true};
}

std::vector<std::string> patternNames() {
  std::vector<std::string> names;
  for (const auto& pair : patterns()) names.push_back(pair.first);
  return names;
}

const std::vector<Material>& blockoutMaterials() {
  static const std::vector<Material> all = [] {
    std::vector<Material> materials{gridMaterial("grid-grey", {0xb8, 0xbc, 0xc2}),
                                    gridMaterial("grid-orange", {0xf0, 0x9a, 0x4a}),
                                    gridMaterial("grid-blue", {0x5a, 0x9b, 0xd8}),
                                    patternMaterial("checker", {0xf0, 0xec, 0xe4}, "checker", 2, false),
                                    patternMaterial("bricks", {0xc8, 0x6a, 0x52}, "bricks", 1),
                                    patternMaterial("stone", {0xdc, 0xcf, 0xb4}, "blocks", 2),
                                    patternMaterial("planks", {0xc0, 0x8e, 0x5c}, "planks", 2),
                                    patternMaterial("shingles", {0xb8, 0x58, 0x44}, "shingles", 2),
                                    patternMaterial("plaster", {0xf2, 0xea, 0xda}, "plaster", 2),
                                    patternMaterial("grass", {0x86, 0xb8, 0x58}, "grass", 4, false),
                                    patternMaterial("hazard", {0xff, 0xc8, 0x2e}, "stripes", 1, false)};
    materials.emplace_back(patternMaterial("tiles", {0x8f, 0xc8, 0xc8}, "tiles", 1)).roughness = 0.3;
    materials.emplace_back(patternMaterial("lattice", {0x8a, 0x90, 0x9a}, "lattice", 1, false)).blend = Blend::cutout;
    materials.push_back({{"steel"}, {0xc8, 0xcc, 0xd4}});
    materials.back().roughness = 0.35;
    materials.back().metalness = 1;
    materials.push_back({{"glass"}, {0xb8, 0xe0, 0xe8}});
    materials.back().roughness = 0.15;
    materials.back().blend = Blend::blended;
    materials.back().opacity = 0.25;
    materials.push_back({{"glow"}, {0xff, 0xe0, 0xa8}});
    materials.back().emission = {0xff, 0xd0, 0x80};
    materials.push_back({{"hologram"}, {0x30, 0xc0, 0xff}});
    materials.back().unlit = true;
    materials.back().blend = Blend::additive;
    materials.back().opacity = 0.5;
    return materials;
  }();
  return all;
}

}  // namespace limen::inline level
