#include "editor/tools/overlays/probe_overlay.h"

#include "editor/edits/transform/transform.h"

namespace limen::tools {
namespace {

/// Up to this many ticks of a trajectory are merged into one line, unless it bends sharply.
constexpr std::size_t kTicksPerLine = 4;

Lines simplifiedLines(const std::vector<glm::dvec3>& points) {
  Lines lines;
  for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
    if (to + 1 < points.size() && to - from < kTicksPerLine) {
      const glm::dvec3 before = points[to] - points[to - 1];
      const glm::dvec3 after = points[to + 1] - points[to];
      if (glm::dot(before, after) > 0.99 * glm::length(before) * glm::length(after)) continue;
    }
    lines.push_back({points[from], points[to]});
    from = to;
  }
  return lines;
}

Lines travellerWireframe(const Level& level, const Probe& probe) {
  if (probe.traveller == ProbeTraveller::ball) return sphereWireframe(probe.diameter / 2);
  const PlayerSettings& player = level.settings.player;
  return transformedLines(playerWireframe(player, false), translation({0, -player.height / 2, 0}));
}

/// "lands after 1.25 s at 9.8 m/s".
std::string describeEnd(const gameplay::Trajectory& trajectory) {
  const std::string time = "after " + shortNumber(std::round(trajectory.seconds * 100) / 100) + " s";
  if (trajectory.end == gameplay::Trajectory::End::atRest) return "at rest " + time;
  return (trajectory.end == gameplay::Trajectory::End::landed ? "lands " : "") + time + " at " +
         shortNumber(std::round(trajectory.speed * 10) / 10) + " m/s";
}

}  // namespace

ProbeTrajectories traceProbes(const Geometry& geometry) {
  ProbeTrajectories trajectories;
  const Level& level = geometry.level();
  level.probes.forEach([&](const Probe& probe) {
    if (!isHidden(level, probe)) trajectories.emplace(probe.id, gameplay::simulateProbe(geometry, probe));
  });
  return trajectories;
}

void drawTrajectories(const ToolContext& context, const ProbeTrajectories& trajectories, OverlayBuilder& overlay) {
  for (const auto& [id, trajectory] : trajectories) {
    const Probe& probe = *context.level().probes.find(id);
    if (!context.isShown(refOf(probe), probe)) continue;
    const bool isSelected = context.isSelected(refOf(probe));
    const auto draw = [&](const Id& space, const Lines& lines, const glm::vec4& color, double width) {
      overlay.penInSpace(space, overlay.markerOcclusion(isSelected)).drawLines(lines, color, width);
    };
    draw(probe.space, probeWireframe(context.level(), probe), isSelected ? colors::kSelected : colors::kTrajectory, 2);
    for (const auto& leg : trajectory.legs) draw(leg.space, simplifiedLines(leg.points), colors::kTrajectory, 2.5);

    const Id& endSpace = trajectory.legs.back().space;
    const Lines traveller = transformedLines(travellerWireframe(context.level(), probe), trajectory.endPose);
    draw(endSpace, traveller, colors::kTrajectory, 1.5);
    const glm::dvec3 end = trajectory.endPose[3];
    const auto path = context.findPathTo(endSpace, end);
    if (path && (isSelected || context.isVisible(*path, end)))
      overlay.addLabel(*path, end, describeEnd(trajectory), colors::kTrajectory, RayHit{refOf(probe), *path, end});
  }
}

}  // namespace limen::tools
