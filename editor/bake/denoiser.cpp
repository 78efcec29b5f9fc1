#include "editor/bake/denoiser.h"

#include "renderer/core/oriented_box.h"

namespace limen::bake {
namespace {

/// In sRGB steps. Points with less noise than this are left as they are.
constexpr float kInvisibleNoise = 0.4F;
/// The filter's standard deviation, in texels.
constexpr float kMinWidth = 0.6F;
constexpr float kMaxWidth = 2.4F;
constexpr float kWidthPerNoise = 0.55F;
constexpr float kRadiusInWidths = 2.4F;
constexpr float kMinNormalCosine = 0.9F;

}  // namespace

Denoiser::Denoiser(const RayScene& rays, const std::vector<SampleBatch>& batches)
    : rays_(rays), batches_(batches), bvhs_(rays.scene().spaces.size()) {
  for (int index = 0; index < std::ssize(batches); ++index) {
    if (batches[index].receiver->charted) bvhs_[batches[index].receiver->space].put(index, batches[index].bounds);
  }
  for (renderer::DynamicBvh& bvh : bvhs_) bvh.rebuildIfNeeded();
}

std::vector<Denoiser::Neighbour> Denoiser::neighboursOf(const SampleBatch& batch, double radius) const {
  const Aabb near = batch.bounds.grown(radius);
  std::vector<Neighbour> neighbours;
  const auto addFrom = [&](SpaceIndex space, const glm::dmat4& warp, PortalIndex portal) {
    const glm::dmat4 back = glm::inverse(warp);
    const glm::mat3 rotation = rotationOf(back);
    const auto areaScale = static_cast<float>(scaleOf(back) * scaleOf(back));
    const auto addBatch = [&](int index) {
      const SampleBatch& other = batches_[index];
      for (const SamplePoint& point : other.points) {
        const glm::dvec3 position = transformPoint(back, point.position);
        if (!point.isBuried && near.contains(position))
          neighbours.push_back({position, rotation * point.normal, point.sum / static_cast<float>(other.paths),
                                point.area * areaScale, portal});
      }
    };
    bvhs_[space].query(
        [there = renderer::transformedBounds(near, warp)](const Aabb& box) { return box.overlaps(there); }, addBatch);
  };
  const SpaceIndex space = batch.receiver->space;
  addFrom(space, glm::dmat4(1), renderer::kNone);
  rays_.scene().spaces[space].portalBvh.query([&](const Aabb& box) { return box.overlaps(near); },
                                              [&](PortalIndex index) {
                                                const renderer::Portal& portal = rays_.scene().portals[index];
                                                if (portal.exitSpace != renderer::kNone)
                                                  addFrom(portal.exitSpace, portal.warp, index);
                                              });
  return neighbours;
}

bool Denoiser::sees(SpaceIndex space, const SamplePoint& point, const Neighbour& neighbour) const {
  // The line is lifted over the bulge of a round surface, and over the sill of a portal.
  const float distance = glm::distance(point.position, neighbour.position);
  const float lift = distance * (glm::distance(point.normal, neighbour.normal) / 4 + 0.01F);
  const glm::vec3 from = point.position + point.normal * lift;
  const glm::vec3 to = neighbour.position + neighbour.normal * lift;
  if (neighbour.portal == renderer::kNone) return !rays_.isOccluded(space, from, to);
  const BakeRay ray{space, from, glm::normalize(to - from)};
  const std::optional<SurfaceHit> hit = distance > 0 ? rays_.intersect(ray, distance) : std::nullopt;
  if (!hit || hit->portal != neighbour.portal) return false;
  const BakeRay beyond = rays_.throughPortal(ray, *hit);
  return !rays_.isOccluded(beyond.space, beyond.origin, transformPoint(rays_.scene().portals[hit->portal].warp, to));
}

void Denoiser::denoise(const SampleBatch& batch) const {
  for (SamplePoint& point : batch.points) point.light = point.sum / static_cast<float>(batch.paths);
  if (!batch.receiver->charted || batch.noise < kInvisibleNoise) return;
  const float width = std::clamp(batch.noise * kWidthPerNoise, kMinWidth, kMaxWidth) *
                      static_cast<float>(batch.receiver->charted->texelSize);
  const float radius = width * kRadiusInWidths;
  const std::vector<Neighbour> neighbours = neighboursOf(batch, radius);
  for (SamplePoint& point : batch.points) {
    if (point.isBuried) continue;
    const bool isInTheOpen = point.nearest > 3 * radius;
    glm::vec3 sum(0);
    float total = 0;
    for (const Neighbour& neighbour : neighbours) {
      const glm::vec3 offset = neighbour.position - point.position;
      const float squared = glm::dot(offset, offset);
      const float cosine = glm::dot(point.normal, neighbour.normal);
      if (squared > radius * radius || cosine < kMinNormalCosine) continue;
      // On one smooth surface, the line between two points is at right angles to their mean normal.
      if (std::abs(glm::dot(offset, point.normal + neighbour.normal)) > 0.1F * width) continue;
      if ((!isInTheOpen || neighbour.portal != renderer::kNone) && !sees(batch.receiver->space, point, neighbour))
        continue;
      const float weight = neighbour.area * (cosine - kMinNormalCosine) * std::exp(-squared / (2 * width * width));
      sum += neighbour.light * weight;
      total += weight;
    }
    if (total > 0) point.light = sum / total;
  }
}

}  // namespace limen::bake
