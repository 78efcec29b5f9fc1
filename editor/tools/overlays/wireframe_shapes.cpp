#include "editor/tools/overlays/wireframe_shapes.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

/// Copies of a shape in the XY, XZ and YZ planes.
Lines inThreePlanes(const Lines& shape) {
  Lines lines;
  for (const glm::dvec3& rotation : {glm::dvec3(0), glm::dvec3(90, 0, 0), glm::dvec3(0, 90, 0)}) {
    append(lines, transformedLines(shape, poseOf({}, rotation)));
  }
  return lines;
}

}  // namespace

Lines lineLoop(const std::vector<glm::dvec3>& vertices) {
  Lines lines(vertices.size());
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    lines[index] = {vertices[index], vertices[(index + 1) % vertices.size()]};
  }
  return lines;
}

Lines transformedLines(Lines lines, const glm::dmat4& pose) {
  for (auto& line : lines) line = {transformPoint(pose, line[0]), transformPoint(pose, line[1])};
  return lines;
}

Lines circle(double radius, int sides) {
  std::vector<glm::dvec3> vertices;
  for (const glm::dvec2& point : ellipseOutline(glm::dvec2(2 * radius), sides)) vertices.emplace_back(point, 0);
  return lineLoop(vertices);
}

Lines arrow(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& sideways) {
  const glm::dvec3 headBase = glm::mix(from, to, 0.7);
  const glm::dvec3 headOffset = sideways * (glm::distance(from, to) * 0.2);
  return {{from, to}, {to, headBase + headOffset}, {to, headBase - headOffset}};
}

Lines boxEdges(const Aabb& box) {
  const auto corner = [&](int bits) { return glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4)); };
  Lines lines;
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) lines.push_back({corner(bits), corner(bits | axis)});
    }
  }
  return lines;
}

Lines playerWireframe(const PlayerSettings& player, bool withHeading) {
  const double head = player.height * 0.075;
  const auto at = [&](double across, double up) { return glm::dvec3(across * player.radius, up * player.height, 0); };
  Lines lines = transformedLines(circle(head, 16), poseOf({0, player.height - head, 0}, {}));
  append(lines, transformedLines(circle(head, 16), poseOf({0, player.height - head, 0}, {0, 90, 0})));
  lines.push_back({at(0, 0.85), at(0, 0.48)});
  for (const double side : {-1.0, 1.0}) {
    append(lines, {{at(0, 0.8), at(side * 0.6, 0.78)},
                   {at(side * 0.6, 0.78), at(side, 0.46)},
                   {at(0, 0.48), at(side * 0.55, 0)}});
  }
  if (withHeading) {
    append(lines, transformedLines(circle(player.radius, 24), poseOf({}, {90, 0, 0})));
    append(lines, arrow({0, 0, -player.radius}, {0, 0, -3 * player.radius}, {1, 0, 0}));
  }
  return lines;
}

Lines pointLightWireframe() {
  Lines part = circle(0.08, 12);
  append(part, {{{{0, 0, 0.12}, {0, 0, 0.2}}}, {{{0, 0, -0.12}, {0, 0, -0.2}}}});
  return inThreePlanes(part);
}

Lines spotLightWireframe(double degrees) {
  const glm::dvec3 rim = rotationMatrix({degrees / 2, 0, 0}) * glm::dvec3(0, 0, -0.5);
  Lines lines = transformedLines(circle(rim.y, 20), poseOf({0, 0, rim.z}, {}));
  for (const double roll : {0, 90, 180, 270}) lines.push_back({glm::dvec3(0), rotationMatrix({0, 0, roll}) * rim});
  append(lines, sphereWireframe(0.05));
  return lines;
}

Lines sphereWireframe(double radius) { return inThreePlanes(circle(radius, 20)); }

Lines probeWireframe(const Level& level, const Probe& probe) {
  const PlayerSettings& player = level.settings.player;
  const bool isBall = probe.traveller == ProbeTraveller::ball;
  const glm::dvec3 up = upOf(level, probe.space);
  const glm::dmat3 rotation = rotationMatrix(probe.rotation);
  const glm::dmat3 upright = rotationBetween({0, 1, 0}, up) * rotationMatrix({0, probe.rotation.y, 0});
  const Lines traveller = isBall ? sphereWireframe(probe.diameter / 2) : playerWireframe(player, false);
  Lines lines = transformedLines(traveller, poseFrom(probe.position, isBall ? rotation : upright));
  const glm::dvec3 centre = probe.position + up * (isBall ? 0 : player.height / 2);
  const glm::dvec3 tip = centre - rotation[2] * (isBall ? 2 * probe.diameter : player.height / 2);
  for (const int axis : {0, 1}) append(lines, arrow(centre, tip, rotation[axis] / 2.0));
  return lines;
}

bool isSpawnShown(const ToolContext& context, const PortalPath& path) {
  const Level& level = context.level();
  const Spawn spawn = spawnOf(level);
  const double height = level.settings.player.height;
  const glm::dvec3 chest = spawn.position + upOf(level, spawn.space) * (height * 0.7);
  return level.settings.spawn && spawn.space == path.space &&
         glm::distance(context.cameraIn(path).eye(), chest) > height / 2;
}

}  // namespace limen::tools
