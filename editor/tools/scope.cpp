#include "editor/tools/scope.h"

#include "editor/edits/placing.h"
#include "editor/level/warp.h"

namespace limen {

Scope Scope::without(const Ref& thing) const {
  Scope past = *this;
  past.sight.ignores = [thing, ignores = sight.ignores](const Ref& ref, const Member& member) {
    return ref == thing || (ignores && ignores(ref, member));
  };
  return past;
}

Ray Scope::rayAt(const glm::dvec2& pixel) const {
  const glm::dvec2 across = (pixel / lens.size() * 2.0 - 1.0) * glm::dvec2(1, -1) * lens.spread();
  const glm::dmat4 fromEye = glm::inverse(lens.toEye());
  if (lens.orthographic()) return {carryPoint(fromEye, {across, 0}), carryVector(fromEye, {0, 0, -1})};
  return {lens.eye(), glm::normalize(carryVector(fromEye, {across, -1}))};
}

bool Scope::sees(const Passage& passage, const glm::dvec3& point) const {
  const render::Lens there = lensIn(passage);
  const auto pixel = there.pixelOf(point);
  if (!pixel) return false;
  const double slack = there.pixelSizeAt(point) * 4 + kFlush;
  return std::ranges::any_of(lookAt(*pixel).stretches, [&](const Stretch& stretch) {
    const double distance = glm::distance(stretch.ray.origin, point);
    return stretch.passage.portals == passage.portals && distance >= stretch.from - slack &&
           distance <= stretch.to + slack;
  });
}

std::optional<Passage> Scope::wayTo(const Id& target, const glm::dvec3& point, const std::vector<Id>& preferred) const {
  const auto isObject = [this](const Ref& ref, const Member& member) {
    return ref.kind == Kind::object || !shows(ref, member);
  };
  const auto leadsThere = [&](const Passage& passage) {
    const auto pixel = passage.space == target ? lensIn(passage).pixelOf(point) : std::nullopt;
    if (!pixel || glm::clamp(*pixel, {}, lens.size()) != *pixel) return false;
    if (passage.portals.empty()) return true;
    return std::ranges::any_of(look(geometry, space, rayAt(*pixel), {isObject}).stretches, [&](const Stretch& stretch) {
      return stretch.passage.portals == passage.portals &&
             glm::distance(stretch.ray.origin, point) >= stretch.from - kFlush;
    });
  };
  if (Passage here{space}; preferred.empty() && leadsThere(here)) return here;
  std::vector<Passage> ways = passages();
  std::ranges::stable_partition(ways, [&](const Passage& way) { return way.portals == preferred; });
  const auto way = std::ranges::find_if(ways, leadsThere);
  return way == ways.end() ? std::nullopt : std::optional(*way);
}

glm::dmat3 Scope::frameIn(const Passage& passage) const {
  return passage.portals.empty() ? frame : turnBetween({0, 1, 0}, upBeyond(level(), space, frame[1], passage));
}

glm::dvec3 upBeyond(const Level& level, const Id& space, const glm::dvec3& up, const Passage& passage) {
  const Portal* last = level.portals.find(passage.portals.back());
  const bool carries = (last && last->carryGravity) || glm::dot(up, upOf(level, space)) < 0.9999;
  return carries ? glm::normalize(turnOf(passage.warp) * up) : upOf(level, passage.space);
}

Nearness nearness(const render::Lens& lens, const glm::dvec2& pixel, glm::dvec3 from, glm::dvec3 to) {
  const auto depth = [&](const glm::dvec3& point) { return -carryPoint(lens.toEye(), point).z; };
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

}  // namespace limen
