#include "renderer/planning/shaft_culler.h"

#include <algorithm>

namespace limen::renderer {
namespace {

constexpr std::size_t kMaxOccluderMeshes = 16;
constexpr double kDepthSamplesPerHeight = 32;
/// In metres at scale 1. Without depth clamping, nearer surfaces are not drawn.
constexpr double kMinOccluderDepth = 0.05;

BoundedRay transformedRay(const BoundedRay& ray, const glm::dmat4& transform) {
  return {transform * glm::dvec4(ray.origin, 1), glm::dmat3(transform) * ray.direction, ray.length};
}

/// Clockwise on the screen.
std::array<glm::dvec2, 4> cornersOf(const std::array<glm::dvec2, 2>& rect) {
  const auto& [min, max] = rect;
  return {min, {max.x, min.y}, max, {min.x, max.y}};
}

}  // namespace

void ShaftCuller::addOccluder(const Instance& instance, const glm::dmat4& pose, double pixels) {
  const auto place = std::ranges::upper_bound(occluders_, pixels, std::greater(), &Occluder::pixels);
  occluders_.insert(place, {&instance, pose, glm::inverse(pose), pixels});
  if (occluders_.size() > kMaxOccluderMeshes) occluders_.pop_back();
}

bool ShaftCuller::hides(const OrientedBox& obb) const {
  const std::optional<glm::dvec2> centre = hasOccluders() ? view_.camera.pixelOf(obb.centre) : std::nullopt;
  if (!centre) return false;
  // The depth buffer is only an estimate, but it spares most visible boxes the exact test.
  const double depth = signedDistance(view_.camera.eyePlane(), obb.centre);
  const auto isCovered = [&](const glm::dvec2& pixel) { return sampledDepthAt(pixel) < depth; };
  const std::optional<Rect> bounds = isCovered(*centre) ? screenBoundsOf(obb) : std::nullopt;
  if (!bounds || !std::ranges::all_of(cornersOf(*bounds), isCovered)) return false;

  const Shaft shaft = shaftTo(obb, *bounds);
  const bool isHidden = std::ranges::any_of(occluders_, [&](const Occluder& occluder) {
    Shaft local = shaft;
    local.ray = transformedRay(shaft.ray, occluder.inverse);
    for (HalfSpace& side : local.sides) side = transformedPlane(side, occluder.pose);
    for (HalfSpace& cap : local.caps) cap = transformedPlane(cap, occluder.pose);
    return occluder.instance->mesh->occluderMesh->blocks(local, *occluder.instance);
  });
  budget_ += isHidden ? 1 : -1;
  return isHidden;
}

BoundedRay ShaftCuller::rayThrough(const glm::dvec2& pixel) const {
  BoundedRay ray{view_.camera.rayOrigin(pixel), view_.camera.rayDirection(pixel)};
  const HalfSpace& front = view_.frustum.front();
  const double slope = glm::dot(glm::dvec3(front), ray.direction);
  if (slope > 0) ray.origin += ray.direction * std::max(-signedDistance(front, ray.origin) / slope, 0.0);
  return ray;
}

std::optional<ShaftCuller::Rect> ShaftCuller::screenBoundsOf(const OrientedBox& obb) const {
  if (obb.overlaps(-view_.frustum.front())) return {};
  Rect bounds{viewBounds_[1], viewBounds_[0]};
  for (int corner = 0; corner < 8; ++corner) {
    const std::optional<glm::dvec2> pixel = view_.camera.pixelOf(obb.corner(corner));
    if (!pixel) return {};
    const glm::dvec2 clamped = glm::clamp(*pixel, viewBounds_[0], viewBounds_[1]);
    bounds = {glm::min(bounds[0], clamped), glm::max(bounds[1], clamped)};
  }
  return Rect{bounds[0] - 0.5, bounds[1] + 0.5};
}

double ShaftCuller::sampledDepthAt(const glm::dvec2& pixel) const {
  const double spacing = view_.camera.size().y / kDepthSamplesPerHeight;
  const glm::ivec2 sample(glm::clamp(pixel, viewBounds_[0], viewBounds_[1]) / spacing + 0.5);
  const auto [found, isNew] = depths_.try_emplace({sample.x, sample.y});
  if (!isNew) return found->second;
  BoundedRay ray = rayThrough(glm::dvec2(sample) * spacing);
  for (const Occluder& occluder : occluders_) {
    const OccluderMesh& mesh = *occluder.instance->mesh->occluderMesh;
    ray.length = std::min(ray.length, mesh.firstHit(transformedRay(ray, occluder.inverse), *occluder.instance));
  }
  return found->second = signedDistance(view_.camera.eyePlane(), ray.origin) + ray.length;
}

Shaft ShaftCuller::shaftTo(const OrientedBox& obb, const Rect& bounds) const {
  const ViewCamera& camera = view_.camera;
  const std::array outline = cornersOf(bounds);
  Shaft shaft;
  for (std::size_t side = 0; side < 4; ++side)
    shaft.sides[side] = camera.sidePlane(outline[side], outline[(side + 1) % 4]);
  // Off centre, since a ray through the middle of a symmetric mesh would meet an edge exactly.
  shaft.ray = rayThrough(glm::mix(bounds[0], bounds[1], glm::dvec2(0.4713, 0.5391)));
  const glm::dvec3 along = glm::normalize(shaft.ray.direction);
  const HalfSpace back(-along, glm::dot(along, obb.centre) - obb.radiusAlong(along) - kOccluderBias);
  shaft.caps = {offsetPlane(view_.frustum.front(), kOccluderBias),
                offsetPlane(camera.eyePlane(), kMinOccluderDepth * camera.scale()), back};
  shaft.ray.length = signedDistance(back, shaft.ray.origin) / glm::length(shaft.ray.direction);
  return shaft;
}

}  // namespace limen::renderer
