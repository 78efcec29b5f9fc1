#include "editor/engine/scene/effect_volumes.h"

#include <random>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/warp.h"

namespace limen::scene {
namespace {

/// Of a spill's grid: across, and away from the portal.
constexpr int kSpillColumns = 8;
constexpr int kSpillRows = 16;
/// How much wider it gets to each side, for each metre that it flows.
constexpr double kSpillFan = 0.45;

/// Its vertices are the last ones, row by row.
void addGrid(renderer::Mesh& mesh, int columns, int rows) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size()) - (columns + 1) * (rows + 1);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t corner = first + row * (columns + 1) + column;
      const std::uint32_t below = corner + columns + 1;
      mesh.indices.insert(mesh.indices.end(), {corner, below, below + 1, corner, below + 1, corner + 1});
    }
  }
}

std::shared_ptr<const renderer::Mesh> shared(renderer::Mesh mesh, const Aabb& bounds) {
  mesh.submeshes = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
  mesh.low = bounds.low;
  mesh.high = bounds.high;
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

renderer::Instance figuresOf(const Object& object, const Emitter& emitter) {
  renderer::Mesh mesh;
  std::seed_seq seed(object.id.begin(), object.id.end());
  std::mt19937 chance(seed);
  const auto share = [&] { return static_cast<float>(chance() % 4096) / 4096; };
  for (int figure = 0; figure < emitter.count; ++figure) {
    const glm::vec3 own{(static_cast<float>(figure) + share()) / static_cast<float>(emitter.count), share(), share()};
    for (const glm::vec2& corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
      mesh.vertices.push_back({{}, own, corner});
    addGrid(mesh, 1, 1);
  }
  const renderer::Material look{
      .color = rgbOf(emitter.color),
      .opacity = static_cast<float>(emitter.opacity),
      .blend = renderer::Blend::additive,
      .unlit = true,
      .twoSided = true,
      .texture = stretchedPictureOf(emitter.picture),
      .particles = renderer::Particles{emitter.size, static_cast<float>(emitter.life), static_cast<float>(emitter.rise),
                                       static_cast<float>(emitter.wobble)}};
  return {.mesh = shared(std::move(mesh), {-object.size / 2.0, object.size / 2.0}),
          .materials = {std::make_shared<const renderer::Material>(look)},
          .pose = poseOf(object),
          .slack = std::max(std::abs(emitter.rise), emitter.wobble) + glm::length(emitter.size) / 2};
}

struct Layer {
  int number = 0;
  double height = 0;     ///< in the fog's frame
  double thickness = 0;  ///< from 0 to 1
};

std::vector<Layer> layersOf(const Object& object) {
  std::vector<Layer> layers(object.groundFog->layers);
  for (int number = 0; number < std::ssize(layers); ++number) {
    const double share = (number + 0.5) / static_cast<double>(layers.size());
    layers[number] = {number, (share - 0.5) * object.size.y, 1 - share};
  }
  return layers;
}

/// `inFog` is where it is in the fog's frame.
renderer::Vertex vertexOf(const Layer& layer, const glm::dvec3& inFog, double shown = 1) {
  return {inFog, {0, 1, 0}, {inFog.x, inFog.z}, {layer.number, 0, 0, std::round(255 * layer.thickness * shown)}};
}

renderer::Instance mistOf(const Object& object, const GroundFog& fog) {
  renderer::Mesh mesh;
  const glm::dvec3 half = object.size / 2.0;
  for (const Layer& layer : layersOf(object)) {
    for (const glm::dvec2& corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
      mesh.vertices.push_back(vertexOf(layer, {corner.x * half.x, layer.height, corner.y * half.z}));
    }
    addGrid(mesh, 1, 1);
  }
  // Its layers are half thick on average, and each lets e^−thickness through.
  const double thickness = -std::log(1 - fog.opacity * 0.999) * 2 / fog.layers;
  const renderer::Material look{
      .color = rgbOf(fog.color),
      .opacity = static_cast<float>(thickness),
      .blend = renderer::Blend::blended,
      .unlit = !fog.lightMap.path.empty(),
      .twoSided = true,
      .texture = stretchedPictureOf(fog.lightMap),
      .fogLayers = renderer::FogLayers{
          {half.x, half.z}, static_cast<float>(fog.border), static_cast<float>(fog.size), fog.drift}};
  return {shared(std::move(mesh), {-half, half}), {std::make_shared<const renderer::Material>(look)}, poseOf(object)};
}

/// The two ends of the line in which a level plane cuts an opening.
std::optional<std::array<glm::dvec3, 2>> cutAt(const Polygon& opening, double height) {
  std::vector<glm::dvec3> ends;
  for (std::size_t index = 0; index < opening.corners.size(); ++index) {
    const glm::dvec3& from = opening.corners[index];
    const glm::dvec3& to = opening.corners[(index + 1) % opening.corners.size()];
    if ((from.y < height) != (to.y < height)) ends.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
  }
  if (ends.size() != 2 || glm::distance(ends[0], ends[1]) < kEpsilon) return {};
  return std::array{ends[0], ends[1]};
}

}  // namespace

renderer::Instance airyInstanceOf(const Object& object) {
  return object.emitter ? figuresOf(object, *object.emitter) : mistOf(object, *object.groundFog);
}

std::optional<renderer::Instance> spillOf(const Object& fog, const renderer::Instance& own, const Portal& entry,
                                          const Portal& exit) {
  const Polygon opening = transformed(openingOf(entry), glm::inverse(own.pose));
  const glm::dvec3 level(-opening.plane.normal.x, 0, -opening.plane.normal.z);
  if (glm::length(level) < 0.3) return {};
  const glm::dvec3 onward = glm::normalize(level);
  const double reach = fog.groundFog->spill;
  renderer::Mesh mesh;
  Aabb bounds;
  for (const Layer& layer : layersOf(fog)) {
    const auto ends = cutAt(opening, layer.height);
    if (!ends || !meets(Aabb{own.mesh->low, own.mesh->high}, (*ends)[0], (*ends)[1] - (*ends)[0], 1)) continue;
    const glm::dvec3 across = glm::normalize((*ends)[1] - (*ends)[0]);
    for (int row = 0; row <= kSpillRows; ++row) {
      const double way = std::pow(static_cast<double>(row) / kSpillRows, 1.5);
      for (int column = 0; column <= kSpillColumns; ++column) {
        const double aside = 2.0 * column / kSpillColumns - 1;
        const glm::dvec3 point =
            glm::mix((*ends)[0], (*ends)[1], (aside + 1) / 2) + (onward + across * (aside * kSpillFan)) * (way * reach);
        const double flank = glm::mix(1.0, 1 - aside * aside, glm::smoothstep(0.0, 0.08, way));
        renderer::Vertex& vertex = mesh.vertices.emplace_back(vertexOf(
            layer, point, flank * (1 - 0.5 * glm::smoothstep(0.0, 0.3, way)) * (1 - glm::smoothstep(0.3, 1.0, way))));
        vertex.position.y -= static_cast<float>(fog.groundFog->pour * glm::smoothstep(0.0, 0.55, way));
        bounds.include(glm::dvec3(vertex.position));
      }
    }
    addGrid(mesh, kSpillColumns, kSpillRows);
  }
  if (mesh.indices.empty()) return {};
  return renderer::Instance{shared(std::move(mesh), bounds.grown(kFlushTolerance)), own.materials,
                            warpOf(entry, exit) * own.pose};
}

}  // namespace limen::scene
