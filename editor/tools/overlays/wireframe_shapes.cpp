#include "editor/tools/overlays/wireframe_shapes.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

}  // namespace

Lines loopThrough(const std::vector<glm::dvec3>& corners) {
  Lines lines(corners.size());
  for (std::size_t index = 0; index < corners.size(); ++index) {
    lines[index] = {corners[index], corners[(index + 1) % corners.size()]};
  }
  return lines;
}

Lines placed(Lines lines, const glm::dmat4& pose) {
  for (auto& line : lines) line = {transformPoint(pose, line[0]), transformPoint(pose, line[1])};
  return lines;
}

Lines circle(double radius, int sides) {
  std::vector<glm::dvec3> corners;
  for (const glm::dvec2& point : ellipseOutline(glm::dvec2(2 * radius), sides)) corners.emplace_back(point, 0);
  return loopThrough(corners);
}

Lines arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& sideways) {
  const glm::dvec3 neck = glm::mix(from, to, 0.7);
  const glm::dvec3 barb = sideways * (glm::distance(from, to) * 0.2);
  return {{from, to}, {to, neck + barb}, {to, neck - barb}};
}

Lines boxEdges(const Aabb& box) {
  const auto corner = [&](int bits) { return glm::mix(box.low, box.high, glm::bvec3(bits & 1, bits & 2, bits & 4)); };
  Lines lines;
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) lines.push_back({corner(bits), corner(bits | axis)});
    }
  }
  return lines;
}

Lines playerFigure(const PlayerSettings& player, bool withHeading) {
  const double head = player.height * 0.075;
  const auto at = [&](double across, double up) { return glm::dvec3(across * player.radius, up * player.height, 0); };
  Lines lines = placed(circle(head, 16), poseOf({0, player.height - head, 0}, {}));
  append(lines, placed(circle(head, 16), poseOf({0, player.height - head, 0}, {0, 90, 0})));
  lines.push_back({at(0, 0.85), at(0, 0.48)});
  for (const double side : {-1.0, 1.0}) {
    append(lines, {{at(0, 0.8), at(side * 0.6, 0.78)},
                   {at(side * 0.6, 0.78), at(side, 0.46)},
                   {at(0, 0.48), at(side * 0.55, 0)}});
  }
  if (withHeading) {
    append(lines, placed(circle(player.radius, 24), poseOf({}, {90, 0, 0})));
    append(lines, arrow({0, 0, -player.radius}, {0, 0, -3 * player.radius}, {1, 0, 0}));
  }
  return lines;
}

Lines lampFigure() {
  Lines lines;
  for (const glm::dvec3& turn : {glm::dvec3(0), glm::dvec3(90, 0, 0), glm::dvec3(0, 90, 0)}) {
    Lines part = circle(0.08, 12);
    append(part, {{{{0, 0, 0.12}, {0, 0, 0.2}}}, {{{0, 0, -0.12}, {0, 0, -0.2}}}});
    append(lines, placed(part, poseOf({}, turn)));
  }
  return lines;
}

Lines spotFigure(double degrees) {
  const glm::dvec3 rim = rotationMatrix({degrees / 2, 0, 0}) * glm::dvec3(0, 0, -0.5);
  Lines lines = placed(circle(rim.y, 20), poseOf({0, 0, rim.z}, {}));
  for (const double roll : {0, 90, 180, 270}) lines.push_back({glm::dvec3(0), rotationMatrix({0, 0, roll}) * rim});
  append(lines, ballFigure(0.05));
  return lines;
}

Lines ballFigure(double radius) {
  Lines lines;
  for (const glm::dvec3& turn : {glm::dvec3(0), glm::dvec3(90, 0, 0), glm::dvec3(0, 90, 0)}) {
    append(lines, placed(circle(radius, 20), poseOf({}, turn)));
  }
  return lines;
}

Lines probeFigure(const Level& level, const Probe& probe) {
  const PlayerSettings& player = level.settings.player;
  const bool isBall = probe.traveller == ProbeTraveller::ball;
  const glm::dvec3 up = upOf(level, probe.space);
  const glm::dmat3 turn = rotationMatrix(probe.rotation);
  Lines lines = placed(
      isBall ? ballFigure(probe.diameter / 2) : playerFigure(player, false),
      poseFrom(probe.position, isBall ? turn : turnBetween({0, 1, 0}, up) * rotationMatrix({0, probe.rotation.y, 0})));
  const glm::dvec3 centre = probe.position + up * (isBall ? 0 : player.height / 2);
  const glm::dvec3 tip = centre - turn[2] * (isBall ? 2 * probe.diameter : player.height / 2);
  for (const int axis : {0, 1}) append(lines, arrow(centre, tip, turn[axis] / 2.0));
  return lines;
}

bool showsSpawn(const ToolContext& scope, const PortalPath& passage) {
  const Level& level = scope.level();
  const Spawn spawn = spawnOf(level);
  const double height = level.settings.player.height;
  const glm::dvec3 chest = spawn.position + upOf(level, spawn.space) * (height * 0.7);
  return level.settings.spawn && spawn.space == passage.space &&
         glm::distance(scope.lensIn(passage).eye(), chest) > height / 2;
}

}  // namespace limen::tools
