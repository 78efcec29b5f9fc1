#include "editor/bake/receiver_results.h"

#include "editor/bake/lightmap_builder.h"

namespace limen::bake {
namespace {

/// Each side has the mean of the points that face its way.
renderer::AmbientCube cubeOf(const Receiver& receiver) {
  renderer::AmbientCube cube{};
  for (std::size_t side = 0; side < cube.size(); ++side) {
    glm::vec4 sum(0, 0, 0, 1e-12);
    for (const SamplePoint& point : receiver.points) {
      const float cosine = std::max(glm::dot(point.normal, directionOfSide(side)), 0.0F);
      if (!point.isBuried) sum += glm::vec4(point.light, 1) * (cosine * cosine + 1e-4F);
    }
    cube[side] = glm::vec3(sum) / sum.w;
  }
  return cube;
}

}  // namespace

scene::BakedObject bakedObjectOf(const Receiver& receiver, const PathTracer& tracer) {
  scene::BakedObject object =
      receiver.charted ? lightmapOf(receiver, tracer) : scene::BakedObject{.cube = cubeOf(receiver)};
  object.fingerprint = receiver.fingerprint;
  return object;
}

renderer::ProbeGrid::Block probeBlockOf(const Receiver& receiver, double spacing, const RayScene& rays) {
  using renderer::LightProbe;
  const auto range = static_cast<float>(spacing * LightProbe::kSurfaceRange);
  renderer::ProbeGrid::Block block;
  for (const SamplePoint& point : receiver.points) {
    if (point.isBuried) continue;
    LightProbe& probe = block[point.index / 6];
    probe.light[point.index % 6] = renderer::packLight(point.light);
    const std::optional<SurfaceHit> hit = rays.intersect({receiver.space, point.position, point.normal}, range);
    probe.isBuried = false;
    if (hit)
      probe.surfaces[point.index % 6] = {
          glm::round(hit->normal * 127.0F),
          static_cast<std::uint8_t>(-glm::dot(hit->normal, point.normal) * hit->distance / range * 255)};
  }
  return block;
}

}  // namespace limen::bake
