#include "editor/engine/scene/effect_volumes.h"

#include <random>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::scene {
namespace {

/// The spill's grid: columns run across the portal, rows away from it.
constexpr int kSpillColumns = 8;
constexpr int kSpillRows = 16;
/// How many metres the spill widens to each side for each metre that it flows.
constexpr double kSpillSpread = 0.45;

/// The grid's vertices are the mesh's last ones, row by row.
void addGridIndices(renderer::Mesh& mesh, int columns, int rows) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size()) - (columns + 1) * (rows + 1);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t corner = first + row * (columns + 1) + column;
      const std::uint32_t below = corner + columns + 1;
      mesh.indices.insert(mesh.indices.end(), {corner, below, below + 1, corner, below + 1, corner + 1});
    }
  }
}

std::shared_ptr<const renderer::Mesh> finishMesh(renderer::Mesh mesh, const Aabb& bounds) {
  mesh.submeshes = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
  mesh.min = bounds.min;
  mesh.max = bounds.max;
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

renderer::Instance particlesOf(const Object& object, const Emitter& emitter) {
  renderer::Mesh mesh;
  std::seed_seq seed(object.id.begin(), object.id.end());
  std::mt19937 rng(seed);
  const auto random = [&] { return static_cast<float>(rng() % 4096) / 4096; };
  for (int particle = 0; particle < emitter.count; ++particle) {
    const glm::vec3 seeds{(static_cast<float>(particle) + random()) / static_cast<float>(emitter.count), random(),
                          random()};
    for (const glm::vec2& corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}})
      mesh.vertices.push_back({{}, seeds, corner});
    addGridIndices(mesh, 1, 1);
  }
  const renderer::Material material{
      .color = rgbOf(emitter.color),
      .opacity = static_cast<float>(emitter.opacity),
      .blend = renderer::Blend::additive,
      .unlit = true,
      .twoSided = true,
      .texture = clampedTextureOf(emitter.picture),
      .particles = renderer::Particles{emitter.size, static_cast<float>(emitter.life), static_cast<float>(emitter.rise),
                                       static_cast<float>(emitter.wobble)}};
  return {.mesh = finishMesh(std::move(mesh), {-object.size() / 2.0, object.size() / 2.0}),
          .materials = {std::make_shared<const renderer::Material>(material)},
          .pose = poseOf(object),
          .boundsMargin = std::max(std::abs(emitter.rise), emitter.wobble) + glm::length(emitter.size) / 2};
}

struct Layer {
  int index = 0;
  double height = 0;   ///< in the fog's local coordinates
  double density = 0;  ///< from 0 to 1
};

std::vector<Layer> layersOf(const Object& object) {
  std::vector<Layer> layers(object.groundFog()->layers);
  for (int index = 0; index < std::ssize(layers); ++index) {
    const double fraction = (index + 0.5) / static_cast<double>(layers.size());
    layers[index] = {index, (fraction - 0.5) * object.size().y, 1 - fraction};
  }
  return layers;
}

/// `position` is in the fog's local coordinates.
renderer::Vertex vertexOf(const Layer& layer, const glm::dvec3& position, double fade = 1) {
  return {position, {0, 1, 0}, {position.x, position.z}, {layer.index, 0, 0, std::round(255 * layer.density * fade)}};
}

renderer::Instance groundFogOf(const Object& object, const GroundFog& fog) {
  renderer::Mesh mesh;
  const glm::dvec3 half = object.size() / 2.0;
  for (const Layer& layer : layersOf(object)) {
    for (const glm::dvec2& corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
      mesh.vertices.push_back(vertexOf(layer, {corner.x * half.x, layer.height, corner.y * half.z}));
    }
    addGridIndices(mesh, 1, 1);
  }
  // The layers' mean density is one half, and each transmits e^−(opticalDepth × density).
  const double opticalDepth = -std::log(1 - fog.opacity * 0.999) * 2 / fog.layers;
  const renderer::Material material{
      .color = rgbOf(fog.color),
      .opacity = static_cast<float>(opticalDepth),
      .blend = renderer::Blend::blended,
      .unlit = !fog.lightMap.path.empty(),
      .twoSided = true,
      .texture = clampedTextureOf(fog.lightMap),
      .fogLayers = renderer::FogLayers{
          {half.x, half.z}, static_cast<float>(fog.border), static_cast<float>(fog.size), fog.drift}};
  return {finishMesh(std::move(mesh), {-half, half}),
          {std::make_shared<const renderer::Material>(material)},
          poseOf(object)};
}

/// The ends of the line in which a horizontal plane cuts an opening.
std::optional<std::array<glm::dvec3, 2>> horizontalSection(const Polygon& opening, double height) {
  std::vector<glm::dvec3> ends;
  for (std::size_t index = 0; index < opening.vertices.size(); ++index) {
    const glm::dvec3& from = opening.vertices[index];
    const glm::dvec3& to = opening.vertices[(index + 1) % opening.vertices.size()];
    if ((from.y < height) != (to.y < height)) ends.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
  }
  if (ends.size() != 2 || glm::distance(ends[0], ends[1]) < kEpsilon) return {};
  return std::array{ends[0], ends[1]};
}

}  // namespace

renderer::Instance effectInstanceOf(const Object& object) {
  return object.emitter() ? particlesOf(object, *object.emitter()) : groundFogOf(object, *object.groundFog());
}

std::optional<renderer::Instance> fogSpillOf(const Object& fog, const renderer::Instance& source,
                                             const Portal& entrance, const Portal& exit) {
  const Polygon opening = transformed(openingOf(entrance), glm::inverse(source.pose));
  const glm::dvec3 horizontal(-opening.plane.normal.x, 0, -opening.plane.normal.z);
  if (glm::length(horizontal) < 0.3) return {};
  const glm::dvec3 flow = glm::normalize(horizontal);
  const double distance = fog.groundFog()->spill;
  renderer::Mesh mesh;
  Aabb bounds;
  for (const Layer& layer : layersOf(fog)) {
    const auto ends = horizontalSection(opening, layer.height);
    if (!ends || !rayIntersects(Aabb{source.mesh->min, source.mesh->max}, (*ends)[0], (*ends)[1] - (*ends)[0], 1))
      continue;
    const glm::dvec3 across = glm::normalize((*ends)[1] - (*ends)[0]);
    for (int row = 0; row <= kSpillRows; ++row) {
      const double progress = std::pow(static_cast<double>(row) / kSpillRows, 1.5);
      for (int column = 0; column <= kSpillColumns; ++column) {
        const double lateral = 2.0 * column / kSpillColumns - 1;
        const glm::dvec3 point = glm::mix((*ends)[0], (*ends)[1], (lateral + 1) / 2) +
                                 (flow + across * (lateral * kSpillSpread)) * (progress * distance);
        const double edgeFade = glm::mix(1.0, 1 - lateral * lateral, glm::smoothstep(0.0, 0.08, progress));
        const double fade =
            edgeFade * (1 - 0.5 * glm::smoothstep(0.0, 0.3, progress)) * (1 - glm::smoothstep(0.3, 1.0, progress));
        renderer::Vertex& vertex = mesh.vertices.emplace_back(vertexOf(layer, point, fade));
        vertex.position.y -= static_cast<float>(fog.groundFog()->pour * glm::smoothstep(0.0, 0.55, progress));
        bounds.include(glm::dvec3(vertex.position));
      }
    }
    addGridIndices(mesh, kSpillColumns, kSpillRows);
  }
  if (mesh.indices.empty()) return {};
  return renderer::Instance{finishMesh(std::move(mesh), bounds.grown(kFlushTolerance)), source.materials,
                            warpOf(entrance, exit) * source.pose};
}

}  // namespace limen::scene
