#include "editor/tools/tool_context.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {

ToolContext ToolContext::without(const Ref& thing) const {
  ToolContext past = *this;
  past.sight.ignores = [thing, ignores = sight.ignores](const Ref& ref, const SpaceEntry& member) {
    return ref == thing || (ignores && ignores(ref, member));
  };
  return past;
}

Ray ToolContext::rayAt(const glm::dvec2& pixel) const {
  const glm::dvec2 across = (pixel / lens.size() * 2.0 - 1.0) * glm::dvec2(1, -1) * lens.spread();
  const glm::dmat4 fromEye = glm::inverse(lens.toEye());
  if (lens.orthographic()) return {transformPoint(fromEye, {across, 0}), transformVector(fromEye, {0, 0, -1})};
  return {lens.eye(), glm::normalize(transformVector(fromEye, {across, -1}))};
}

bool ToolContext::sees(const PortalPath& passage, const glm::dvec3& point) const {
  const renderer::ViewCamera there = lensIn(passage);
  const auto pixel = there.pixelOf(point);
  if (!pixel) return false;
  const double slack = there.pixelSizeAt(point) * 4 + kFlushTolerance;
  return std::ranges::any_of(lookAt(*pixel).segments, [&](const RaySegment& stretch) {
    const double distance = glm::distance(stretch.ray.origin, point);
    return stretch.passage.portals == passage.portals && distance >= stretch.from - slack &&
           distance <= stretch.to + slack;
  });
}

std::optional<PortalPath> ToolContext::wayTo(const Id& target, const glm::dvec3& point,
                                             const std::vector<Id>& preferred) const {
  const auto isObject = [this](const Ref& ref, const SpaceEntry& member) {
    return ref.kind == Kind::object || !shows(ref, member);
  };
  const auto leadsThere = [&](const PortalPath& passage) {
    const auto pixel = passage.space == target ? lensIn(passage).pixelOf(point) : std::nullopt;
    if (!pixel || glm::clamp(*pixel, {}, lens.size()) != *pixel) return false;
    if (passage.portals.empty()) return true;
    return std::ranges::any_of(raycast(geometry, space, rayAt(*pixel), {isObject}).segments,
                               [&](const RaySegment& stretch) {
                                 return stretch.passage.portals == passage.portals &&
                                        glm::distance(stretch.ray.origin, point) >= stretch.from - kFlushTolerance;
                               });
  };
  if (PortalPath here{space}; preferred.empty() && leadsThere(here)) return here;
  std::vector<PortalPath> ways = passages();
  std::ranges::stable_partition(ways, [&](const PortalPath& way) { return way.portals == preferred; });
  const auto way = std::ranges::find_if(ways, leadsThere);
  return way == ways.end() ? std::nullopt : std::optional(*way);
}

glm::dmat3 ToolContext::frameIn(const PortalPath& passage) const {
  return passage.portals.empty() ? frame : turnBetween({0, 1, 0}, upBeyond(level(), space, frame[1], passage));
}

glm::dvec3 upBeyond(const Level& level, const Id& space, const glm::dvec3& up, const PortalPath& passage) {
  const Portal* last = level.portals.find(passage.portals.back());
  const bool carries = (last && last->carryGravity) || glm::dot(up, upOf(level, space)) < 0.9999;
  return carries ? glm::normalize(rotationOf(passage.warp) * up) : upOf(level, passage.space);
}

Nearness nearness(const renderer::ViewCamera& lens, const glm::dvec2& pixel, glm::dvec3 from, glm::dvec3 to) {
  const auto depth = [&](const glm::dvec3& point) { return -transformPoint(lens.toEye(), point).z; };
  const double nearest = 1e-3 * lens.scale();
  if (depth(from) > depth(to)) std::swap(from, to);
  if (depth(to) <= nearest) return {};
  if (depth(from) < nearest) from = glm::mix(from, to, (nearest - depth(from)) / (depth(to) - depth(from)));
  const auto start = lens.pixelOf(from);
  const auto end = lens.pixelOf(to);
  if (!start || !end) return {};
  const glm::dvec2 along = *end - *start;
  const double share = std::clamp(glm::dot(pixel - *start, along) / std::max(glm::dot(along, along), 1e-12), 0.0, 1.0);
  const double inSpace = lens.orthographic() ? share : share * depth(from) / glm::mix(depth(to), depth(from), share);
  return {glm::distance(pixel, *start + along * share), glm::mix(from, to, inSpace)};
}

}  // namespace limen::tools
