#include "editor/tools/overlays/probe_overlay.h"

#include "editor/edits/transform/transform.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

/// Of a leg's points, each this many make one line, unless it bends sharply among them.
constexpr std::size_t kTicksPerLine = 4;

Lines linesAlong(const std::vector<glm::dvec3>& points) {
  Lines lines;
  for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
    const bool goesOn = to + 1 < points.size() && to - from < kTicksPerLine;
    if (goesOn) {
      const glm::dvec3 before = points[to] - points[to - 1];
      const glm::dvec3 after = points[to + 1] - points[to];
      if (glm::dot(before, after) > 0.99 * glm::length(before) * glm::length(after)) continue;
    }
    lines.push_back({points[from], points[to]});
    from = to;
  }
  return lines;
}

Lines travellerFigure(const Level& level, const Probe& probe) {
  if (probe.traveller == ProbeTraveller::ball) return ballFigure(probe.diameter / 2);
  const PlayerSettings& player = level.settings.player;
  return placed(playerFigure(player, false), translation({0, -player.height / 2, 0}));
}

/// "lands after 1.25 s at 9.8 m/s".
std::string describeEnd(const gameplay::Trajectory& arc) {
  const std::string time = "after " + shortNumber(std::round(arc.seconds * 100) / 100) + " s";
  if (arc.end == gameplay::Trajectory::End::atRest) return "at rest " + time;
  return (arc.end == gameplay::Trajectory::End::landed ? "lands " : "") + time + " at " +
         shortNumber(std::round(arc.speed * 10) / 10) + " m/s";
}

}  // namespace

Arcs traceProbes(const Geometry& geometry) {
  Arcs arcs;
  const Level& level = geometry.level();
  level.probes.forEach([&](const Probe& probe) {
    if (!isHidden(level, probe)) arcs.emplace(probe.id, gameplay::trace(geometry, probe));
  });
  return arcs;
}

void markArcs(const ToolContext& scope, const Arcs& arcs, OverlayBuilder& book) {
  for (const auto& [id, arc] : arcs) {
    const Probe& probe = *scope.level().probes.find(id);
    if (!scope.shows(refOf(probe), probe)) continue;
    const bool isSelected = std::ranges::count(scope.selection, refOf(probe)) > 0;
    const auto occlusion =
        isSelected || scope.lens.orthographic() ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden;
    book.everywhere(probe.space, occlusion)
        .lines(linesOf(scope.geometry, refOf(probe)), isSelected ? ink::kSelected : ink::kArc, 2);
    for (const gameplay::Trajectory::Leg& leg : arc.legs)
      book.everywhere(leg.space, occlusion).lines(linesAlong(leg.points), ink::kArc, 2.5);

    const Id& space = arc.legs.back().space;
    book.everywhere(space, occlusion).lines(placed(travellerFigure(scope.level(), probe), arc.endPose), ink::kArc);
    const glm::dvec3 end = arc.endPose[3];
    const auto way = scope.wayTo(space, end);
    if (way && (isSelected || scope.sees(*way, end)))
      book.label(*way, end, describeEnd(arc), ink::kArc, RayHit{refOf(probe), *way, end});
  }
}

}  // namespace limen::tools
