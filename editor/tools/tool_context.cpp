#include "editor/tools/tool_context.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {

ToolContext ToolContext::ignoring(const Ref& ignored) const {
  ToolContext result = *this;
  result.raycastOptions.ignores = [ignored, ignores = raycastOptions.ignores](const Ref& ref, const SpaceEntry& entry) {
    return ref == ignored || (ignores && ignores(ref, entry));
  };
  return result;
}

Ray ToolContext::rayAt(const glm::dvec2& pixel) const {
  const glm::dvec2 offset = (pixel / camera.size() * 2.0 - 1.0) * glm::dvec2(1, -1) * camera.halfExtent();
  const glm::dmat4 fromEye = glm::inverse(camera.viewMatrix());
  if (camera.orthographic()) return {transformPoint(fromEye, {offset, 0}), transformVector(fromEye, {0, 0, -1})};
  return {camera.eye(), glm::normalize(transformVector(fromEye, {offset, -1}))};
}

bool ToolContext::isVisible(const PortalPath& path, const glm::dvec3& point) const {
  const renderer::ViewCamera pathCamera = cameraIn(path);
  const auto pixel = pathCamera.pixelOf(point);
  if (!pixel) return false;
  const double tolerance = pathCamera.pixelSizeAt(point) * 4 + kFlushTolerance;
  const double distance = glm::distance(rayAt(*pixel, path).origin, point);
  return std::ranges::any_of(raycastAt(*pixel).segments, [&](const RaySegment& segment) {
    return segment.path.portals == path.portals && distance >= segment.from - tolerance &&
           distance <= segment.to + tolerance;
  });
}

std::optional<PortalPath> ToolContext::findPathTo(const Id& target, const glm::dvec3& point,
                                                  const std::optional<PortalPath>& preferred) const {
  const auto isObject = [this](const Ref& ref, const SpaceEntry& entry) {
    return ref.kind == Kind::object || !isShown(ref, entry);
  };
  const auto showsPoint = [&](const PortalPath& path) {
    const auto pixel = path.space == target ? cameraIn(path).pixelOf(point) : std::nullopt;
    if (!pixel || glm::clamp(*pixel, {}, camera.size()) != *pixel) return false;
    if (path.portals.empty()) return true;
    const RaycastResult result = raycast(geometry, space, rayAt(*pixel), {isObject});
    return std::ranges::any_of(result.segments, [&](const RaySegment& part) {
      return part.path.portals == path.portals &&
             glm::distance(rayAt(*pixel, path).origin, point) >= part.from - kFlushTolerance;
    });
  };
  const Lattice& lattice = geometry.latticeOf(target);
  if (PortalPath here{space}; (!preferred || preferred->portals.empty()) && !lattice.isPeriodic() && showsPoint(here))
    return here;
  std::vector<PortalPath> paths = portalPaths();
  const auto isPreferred = [&](const PortalPath& path) { return preferred && path.portals == preferred->portals; };
  std::ranges::stable_partition(paths, isPreferred);
  for (const PortalPath& path : paths) {
    if (path.space != target) continue;
    // Of a space that wraps, the preferred copy is tried first, and then those nearest to the camera.
    const glm::dvec3 eye = camera.orthographic() ? point : cameraIn(path).eye();
    std::vector<glm::dvec3> offsets = lattice.offsetsAround(eye - point, std::min(lattice.repeats, 1));
    if (isPreferred(path)) offsets.insert(offsets.begin(), lattice.offsetAt(path.warp[3] - preferred->warp[3]));
    for (const glm::dvec3& offset : offsets) {
      if (showsPoint(path.toCopy(offset))) return path.toCopy(offset);
    }
  }
  return {};
}

glm::dmat3 ToolContext::basisIn(const PortalPath& path) const {
  return path.portals.empty() ? basis : rotationBetween({0, 1, 0}, upBeyond(level(), space, basis[1], path));
}

glm::dvec3 upBeyond(const Level& level, const Id& space, const glm::dvec3& up, const PortalPath& path) {
  const auto isMirror = [&](const Id& id) { return level.portals.contains(id) && level.portals.find(id)->isMirror; };
  if (std::ranges::all_of(path.portals, isMirror)) return up;
  const Portal* last = level.portals.find(path.portals.back());
  const bool carries = (last && last->carryGravity) || glm::dot(up, upOf(level, space)) < 0.9999;
  return carries ? glm::normalize(rotationOf(path.warp) * up) : upOf(level, path.space);
}

ScreenDistance screenDistanceTo(const renderer::ViewCamera& camera, const glm::dvec2& pixel, glm::dvec3 from,
                                glm::dvec3 to) {
  const auto depth = [&](const glm::dvec3& point) { return -transformPoint(camera.viewMatrix(), point).z; };
  const double nearDepth = 1e-3 * camera.scale();
  if (depth(from) > depth(to)) std::swap(from, to);
  if (depth(to) <= nearDepth) return {};
  if (depth(from) < nearDepth) from = glm::mix(from, to, (nearDepth - depth(from)) / (depth(to) - depth(from)));
  const auto start = camera.pixelOf(from);
  const auto end = camera.pixelOf(to);
  if (!start || !end) return {};
  const glm::dvec2 along = *end - *start;
  const double fraction =
      std::clamp(glm::dot(pixel - *start, along) / std::max(glm::dot(along, along), 1e-12), 0.0, 1.0);
  const double worldFraction =
      camera.orthographic() ? fraction : fraction * depth(from) / glm::mix(depth(to), depth(from), fraction);
  return {glm::distance(pixel, *start + along * fraction), glm::mix(from, to, worldFraction)};
}

}  // namespace limen::tools
