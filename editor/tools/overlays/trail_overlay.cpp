#include "editor/tools/overlays/trail_overlay.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Clear of the floor and of a carpet, in the player's scale.
constexpr double kTrailLift = 0.08;

glm::dvec3 trailPointOf(const gameplay::TrailSample& print) {
  return print.feet + print.eye.up * (kTrailLift * scaleOf(print.eye.pose));
}

}  // namespace

Trail::Trail(std::shared_ptr<const gameplay::Recording> recording, const std::vector<Waypoint>& kept)
    : recording_(std::move(recording)) {
  const std::vector<gameplay::TrailSample>& prints = recording_->trail;
  for (std::size_t index = 1; index < prints.size(); ++index) {
    const glm::dvec3 from = trailPointOf(prints[index - 1]);
    const glm::dvec3 to = trailPointOf(prints[index]);
    if (prints[index].isArrival || glm::distance(from, to) < kEpsilon) continue;
    Lines& lines = lines_[prints[index].space];
    const bool runsOn = !lines.empty() && lines.back()[1] == from &&
                        glm::dot(glm::normalize(from - lines.back()[0]), glm::normalize(to - from)) > 0.999;
    if (runsOn) {
      lines.back()[1] = to;
    } else {
      lines.push_back({from, to});
    }
  }
  for (const Waypoint& waypoint : kept) {
    std::ranges::copy(placed(ballFigure(0.08), translation(waypoint.position)),
                      std::back_inserter(keptMarks_[waypoint.space]));
  }
}

const gameplay::TrailSample& Trail::at(std::int64_t tick) const {
  return *std::prev(
      std::ranges::upper_bound(recording_->trail, std::max<std::int64_t>(tick, 0), {}, &gameplay::TrailSample::tick));
}

void Trail::mark(const ToolContext& scope, std::optional<std::int64_t> tick, OverlayBuilder& book) const {
  const auto occlusion = scope.lens.orthographic() ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden;
  const auto draw = [&](const Id& space, const Lines& lines, const glm::vec4& color, double width) {
    if (scope.level().spaces.contains(space)) book.everywhere(space, occlusion).lines(lines, color, width);
  };
  for (const auto& [space, lines] : lines_) draw(space, lines, ink::kTrail, 3);
  for (const auto& [space, lines] : keptMarks_) draw(space, lines, ink::kLoose, 2);
  if (!tick) return;
  const gameplay::TrailSample& print = at(*tick);
  const double scale = scaleOf(print.eye.pose);
  const glm::dvec3 eye = print.eye.pose[3];
  if (scope.space == print.eye.space && glm::distance(scope.rayAt({}).origin, eye) < scale / 2) return;
  const glm::dmat3 view = rotationOf(print.eye.pose);
  const glm::dmat3 upright(view[0], print.eye.up, glm::cross(view[0], print.eye.up));
  draw(print.space, placed(playerFigure(scope.level().settings.player, true), poseFrom(print.feet, upright * scale)),
       ink::kTrail, 2.5);
}

}  // namespace limen::tools
