#include "editor/bake/receivers.h"

#include <glm/gtx/component_wise.hpp>

#include "editor/engine/level/assets/asset.h"

namespace limen::bake {
namespace {

constexpr std::int64_t kMaxTexels = 20'000'000;
/// A larger object gets probes that are further apart.
constexpr double kMaxBlocksPerObject = 200;
constexpr std::size_t kPointsPerCube = 192;
constexpr std::size_t kBatchSize = 64;

void addBlocksAround(const Aabb& bounds, const renderer::ProbeGrid& grid, std::set<renderer::ProbeGrid::Key>& keys) {
  for (int lod = 0;; ++lod) {
    const double blockSize = renderer::ProbeGrid::kBlockSize * grid.spacingAt(lod);
    const Aabb around = bounds.grown(1.5 * grid.spacingAt(lod));
    const glm::dvec3 counts = glm::floor(around.max / blockSize) - glm::floor(around.min / blockSize) + 1.0;
    if (counts.x * counts.y * counts.z > kMaxBlocksPerObject) continue;
    const glm::ivec3 min(glm::floor(around.min / blockSize));
    const glm::ivec3 size(counts);
    for (int index = 0; index < size.x * size.y * size.z; ++index)
      keys.insert({lod, min.x + index % size.x, min.y + index / size.x % size.y, min.z + index / size.x / size.y});
    return;
  }
}

void addLightmapPoints(Receiver& receiver) {
  const glm::dmat4& pose = receiver.instance->pose;
  const ChartedMesh& charted = *receiver.charted;
  for (const MeshChart& chart : charted.charts) {
    const glm::vec3 normal = transformVector(pose, chart.normal);
    for (const ChartSample& sample : samplesOf(*receiver.instance->mesh, charted, chart)) {
      const glm::vec3 position = transformPoint(pose, sample.position);
      const glm::ivec2 texel = chart.origin + sample.texel;
      receiver.points.push_back(
          {position + normal * surfaceOffsetAt(position), glm::normalize(transformVector(pose, sample.normal)),
           static_cast<std::uint32_t>(texel.y * charted.layout->size.x + texel.x), static_cast<float>(sample.area)});
    }
  }
}

/// Evenly spread over its triangles by area.
void addSurfacePoints(Receiver& receiver) {
  const renderer::Instance& instance = *receiver.instance;
  const auto forEach = [&](const auto& visit) {
    for (const renderer::Submesh& submesh : instance.mesh->submeshes)
      forEachTriangle(*instance.mesh, submesh, instance.pose, visit);
  };
  double total = 0;
  forEach([&](const auto& triangle) { total += glm::length(normalOf(triangle)); });
  double due = 0.5;
  Random random(receiver.seed, 0);
  forEach([&](const auto& triangle) {
    due += glm::length(normalOf(triangle)) / total * kPointsPerCube;
    while (static_cast<double>(receiver.points.size()) + 1 <= due) {
      const glm::vec3 position = pointOn(triangle, random.nextPair());
      const glm::vec3 normal = glm::normalize(normalOf(triangle));
      receiver.points.push_back(
          {position + normal * surfaceOffsetAt(position), normal, static_cast<std::uint32_t>(receiver.points.size())});
    }
  });
}

void addProbePoints(Receiver& receiver, const renderer::ProbeGrid::Key& key, const renderer::ProbeGrid& grid) {
  constexpr std::size_t kSides = std::tuple_size_v<renderer::AmbientCube>;
  for (std::size_t probe = 0; probe < std::tuple_size_v<renderer::ProbeGrid::Block>; ++probe) {
    for (std::size_t side = 0; side < kSides; ++side)
      receiver.points.push_back({grid.positionOf(key, static_cast<int>(probe)), directionOfSide(side),
                                 static_cast<std::uint32_t>(probe * kSides + side)});
  }
}

}  // namespace

double probeSpacingOf(const BakeSettings& settings) { return 4 * settings.texelSize; }

glm::vec3 directionOfSide(std::size_t side) {
  glm::vec3 direction(0);
  direction[static_cast<int>(side / 2)] = side % 2 == 0 ? 1 : -1;
  return direction;
}

Result<std::vector<Receiver>> receiversOf(const BakeInputs& inputs, const RayScene& rays) {
  const BakeSettings& settings = inputs.level().settings.bake;
  const renderer::ProbeGrid grid{probeSpacingOf(settings)};
  std::vector<Receiver> receivers;
  std::map<const renderer::Mesh*, std::shared_ptr<const ChartedMesh>> chartedMeshes;
  std::map<Id, std::set<renderer::ProbeGrid::Key>> blocks;
  std::int64_t texels = 0;
  for (const auto& [ref, instance] : inputs.instances()) {
    if (ref.kind == Kind::object && inputs.changeableObjects().contains(ref.key)) continue;
    const scene::BakeInput& input = inputs.entries().at(ref);
    Receiver receiver{ref, {}, rays.spaceIndex(input.space), input.hash, &instance};
    const Object* object = ref.kind == Kind::object ? inputs.level().objects.find(ref.key) : nullptr;
    receiver.albedo = 0.1F;
    for (const auto& material : instance.materials)
      receiver.albedo = std::max(receiver.albedo, glm::compMax(inputs.colorsOf(*material).albedo));
    const auto isUnlit = [](const auto& material) { return material->unlit; };
    if (!(object && modelOf(*object)) && !std::ranges::all_of(instance.materials, isUnlit)) {
      const auto [charted, isNew] = chartedMeshes.try_emplace(instance.mesh.get());
      if (isNew) charted->second = chartsOf(*instance.mesh, settings.texelSize);
      receiver.charted = charted->second;
    }
    std::set<renderer::ProbeGrid::Key>& keys = blocks[input.space];
    const auto countProbeSides = [&] {
      return std::ssize(keys) * 6 * std::int64_t{std::tuple_size_v<renderer::ProbeGrid::Block>};
    };
    texels -= countProbeSides();
    addBlocksAround(input.bounds, grid, keys);
    texels += countProbeSides() +
              (receiver.charted ? receiver.charted->layout->size.x * receiver.charted->layout->size.y : 0);
    if (texels > kMaxTexels)
      return fail("the bake would have more than the limit of " + std::to_string(kMaxTexels) +
                  " texels; raise 'bake.texel_size'");
    receivers.push_back(std::move(receiver));
  }
  for (const auto& [space, keys] : blocks) {
    for (const renderer::ProbeGrid::Key& key : keys) {
      std::uint64_t seed = 0;
      for (const int number : key) seed = seed * 1'000'003 + static_cast<std::uint64_t>(number);
      receivers.push_back({{Kind::space, space}, key, rays.spaceIndex(space), seed});
    }
  }
  return receivers;
}

void addPoints(Receiver& receiver, const BakeSettings& settings) {
  if (receiver.block) return addProbePoints(receiver, *receiver.block, {probeSpacingOf(settings)});
  receiver.charted ? addLightmapPoints(receiver) : addSurfacePoints(receiver);
}

std::vector<SampleBatch> batchesOf(Receiver& receiver) {
  std::vector<SampleBatch> batches;
  const double reach = receiver.charted ? 12 * receiver.charted->texelSize : INFINITY;
  for (SamplePoint& point : receiver.points) {
    // A batch of a lightmap stays small, and on one side of a wall.
    const auto canJoin = [&](const SampleBatch& batch) {
      const SamplePoint& first = batch.points.front();
      return batch.points.size() < kBatchSize && glm::distance(first.position, point.position) < reach &&
             (!receiver.charted || glm::dot(first.normal, point.normal) > 0.5F);
    };
    if (batches.empty() || !canJoin(batches.back())) batches.push_back({&receiver, {&point, 0}});
    SampleBatch& batch = batches.back();
    batch.points = {batch.points.data(), batch.points.size() + 1};
    batch.bounds.include(glm::dvec3(point.position));
  }
  return batches;
}

}  // namespace limen::bake
