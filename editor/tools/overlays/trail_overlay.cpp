#include "editor/tools/overlays/trail_overlay.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Lifts the trail above the floor and any thin object on it. It scales with the player.
constexpr double kTrailHeight = 0.08;

glm::dvec3 trailPointOf(const gameplay::TrailSample& sample) {
  return sample.feet + sample.eye.up * (kTrailHeight * scaleOf(sample.eye.pose));
}

}  // namespace

Trail::Trail(std::shared_ptr<const gameplay::Recording> recording, const std::vector<Waypoint>& expected)
    : recording_(std::move(recording)) {
  const std::vector<gameplay::TrailSample>& samples = recording_->trail;
  for (std::size_t index = 1; index < samples.size(); ++index) {
    const glm::dvec3 from = trailPointOf(samples[index - 1]);
    const glm::dvec3 to = trailPointOf(samples[index]);
    if (samples[index].startsSegment || glm::distance(from, to) < kEpsilon) continue;
    Lines& lines = lines_[samples[index].space];
    const bool isCollinear = !lines.empty() && lines.back()[1] == from &&
                             glm::dot(glm::normalize(from - lines.back()[0]), glm::normalize(to - from)) > 0.999;
    if (isCollinear) {
      lines.back()[1] = to;
    } else {
      lines.push_back({from, to});
    }
  }
  for (const Waypoint& waypoint : expected) {
    std::ranges::copy(transformedLines(sphereWireframe(0.08), translation(waypoint.position)),
                      std::back_inserter(expectedMarkers_[waypoint.space]));
  }
}

const gameplay::TrailSample& Trail::sampleAt(std::int64_t tick) const {
  return *std::prev(
      std::ranges::upper_bound(recording_->trail, std::max<std::int64_t>(tick, 0), {}, &gameplay::TrailSample::tick));
}

void Trail::drawOverlay(const ToolContext& context, std::optional<std::int64_t> tick, OverlayBuilder& overlay) const {
  const auto draw = [&](const Id& space, const Lines& lines, const glm::vec4& color, double width) {
    if (context.level().spaces.contains(space))
      overlay.penInSpace(space, overlay.markerOcclusion()).drawLines(lines, color, width);
  };
  for (const auto& [space, lines] : lines_) draw(space, lines, colors::kTrail, 3);
  for (const auto& [space, lines] : expectedMarkers_) draw(space, lines, colors::kUnlinked, 2);
  if (!tick) return;
  const gameplay::TrailSample& sample = sampleAt(*tick);
  const double scale = scaleOf(sample.eye.pose);
  const glm::dvec3 eye = sample.eye.pose[3];
  if (context.space == sample.eye.space && glm::distance(context.rayAt({}).origin, eye) < scale / 2) return;
  const glm::dmat3 rotation = rotationOf(sample.eye.pose);
  const glm::dmat3 upright(rotation[0], sample.eye.up, glm::cross(rotation[0], sample.eye.up));
  draw(sample.space,
       transformedLines(playerWireframe(context.level().settings.player, true), poseFrom(sample.feet, upright * scale)),
       colors::kTrail, 2.5);
}

}  // namespace limen::tools
