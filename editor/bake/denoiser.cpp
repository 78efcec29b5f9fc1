#include "editor/bake/denoiser.h"

#include "renderer/core/oriented_box.h"

namespace limen::bake {
namespace {

/// In sRGB steps. Points with less noise than this are left as they are.
constexpr float kInvisibleNoise = 0.4F;
/// The filter's standard deviation, in texels.
constexpr float kMinWidth = 0.6F;
constexpr float kMaxWidth = 2.4F;
constexpr float kWidthPerNoise = 0.42F;
constexpr float kUsualWidth = 1.4F;
/// About how many points a filter of that width averages on a large flat face.
constexpr float kUsualPoints = 18;
constexpr float kRadiusInWidths = 2.4F;
/// Flattens the gradient where the points are too close together to measure one.
constexpr float kRidge = 0.2F;
constexpr float kMinNormalCosine = 0.9F;

}  // namespace

Denoiser::Denoiser(const RayScene& rays, const std::vector<SampleBatch>& batches)
    : rays_(rays), batches_(batches), bvhs_(rays.scene().spaces.size()) {
  for (int index = 0; index < std::ssize(batches); ++index) {
    if (batches[index].receiver->charted) bvhs_[batches[index].receiver->space].put(index, batches[index].bounds);
  }
  for (renderer::DynamicBvh& bvh : bvhs_) bvh.rebuildIfNeeded();
}

float Denoiser::texelSizeOf(const SampleBatch& batch) const {
  constexpr double kMaxScale = 3;
  const double own = batch.receiver->charted->texelSize;
  double scale = 1;
  rays_.scene().spaces[batch.receiver->space].portalBvh.query(
      [near = batch.bounds.grown(own)](const Aabb& box) { return box.overlaps(near); },
      [&](PortalIndex portal) { scale = std::max(scale, scaleOf(rays_.scene().portals[portal].warp)); });
  return static_cast<float>(own / std::min(scale, kMaxScale));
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
          neighbours.push_back({position, rotation * point.normal,
                                point.sum / static_cast<float>(std::max(other.paths, 1)), point.area * areaScale,
                                portal});
      }
    };
    bvhs_[space].query(
        [there = renderer::transformedBounds(near, warp)](const Aabb& box) { return box.overlaps(there); }, addBatch);
  };
  const SpaceIndex space = batch.receiver->space;
  rays_.scene().spaces[space].lattice.forEachOverlap(bvhs_[space].bounds(), near, [&](const glm::dvec3& offset) {
    addFrom(space, translation(-offset), renderer::kNone);
  });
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

float Denoiser::weightOf(const SamplePoint& point, const Neighbour& neighbour, float width) {
  const glm::vec3 offset = neighbour.position - point.position;
  const float squared = glm::dot(offset, offset) / (width * width);
  const float cosine = glm::dot(point.normal, neighbour.normal);
  if (squared > kRadiusInWidths * kRadiusInWidths || cosine < kMinNormalCosine) return 0;
  // On one smooth surface, the line between two points is at right angles to their mean normal.
  if (std::abs(glm::dot(offset, point.normal + neighbour.normal)) > 0.1F * width) return 0;
  return neighbour.area * (cosine - kMinNormalCosine) * std::exp(-squared / 2);
}

float Denoiser::varianceFactorOf(const SampleBatch& batch) const {
  if (!batch.receiver->charted) return 1;
  const float width = kUsualWidth * texelSizeOf(batch);
  const std::vector<Neighbour> neighbours = neighboursOf(batch, width * kRadiusInWidths);
  glm::vec2 mean(0);
  for (std::size_t index = 0; index < batch.points.size(); index += 7) {
    glm::vec2 sums(0);
    for (const Neighbour& neighbour : neighbours) {
      const float weight = weightOf(batch.points[index], neighbour, width);
      sums += glm::vec2(weight, weight * weight);
    }
    if (sums.y > 0) mean += glm::vec2(kUsualPoints * sums.y / (sums.x * sums.x), 1);
  }
  return mean.y > 0 ? std::clamp(mean.x / mean.y, 0.15F, 5.0F) : 1;
}

void Denoiser::denoise(const SampleBatch& batch) const {
  for (SamplePoint& point : batch.points) point.light = point.sum / static_cast<float>(batch.paths);
  if (!batch.receiver->charted || batch.noise < kInvisibleNoise) return;
  const float width = std::clamp(batch.noise * kWidthPerNoise, kMinWidth, kMaxWidth) * texelSizeOf(batch);
  const float radius = width * kRadiusInWidths;
  const std::vector<Neighbour> neighbours = neighboursOf(batch, radius);
  for (SamplePoint& point : batch.points) {
    if (point.isBuried) continue;
    const bool isInTheOpen = point.nearest > 3 * radius;
    // Weighted least squares. A plain mean would be biased at an edge, where all its points lie to one side.
    float total = 0;
    glm::vec3 light(0);
    glm::vec3 centre(0);
    glm::mat3 spread(0);
    glm::mat3 covariance(0);
    for (const Neighbour& neighbour : neighbours) {
      const float weight = weightOf(point, neighbour, width);
      if (weight == 0) continue;
      if ((!isInTheOpen || neighbour.portal != renderer::kNone) && !sees(batch.receiver->space, point, neighbour))
        continue;
      const glm::vec3 offset = (neighbour.position - point.position) / width;
      total += weight;
      light += neighbour.light * weight;
      centre += offset * weight;
      spread += glm::outerProduct(offset, offset * weight);
      covariance += glm::outerProduct(neighbour.light, offset * weight);
    }
    if (total == 0) continue;
    light /= total;
    centre /= total;
    const glm::mat3 gradient = (covariance / total - glm::outerProduct(light, centre)) *
                               glm::inverse(spread / total - glm::outerProduct(centre, centre) + glm::mat3(kRidge));
    point.light = glm::max(light - gradient * centre, light / 2.0F);
  }
}

}  // namespace limen::bake
