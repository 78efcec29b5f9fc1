// A level and a helper for the tests of checks.
#pragma once

#include <QStringList>

#include "editor/checks/problems.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// It has no problems. `door` lies on a shed and leads into a hall, whose `hatch` leads on into a cellar.
inline constexpr const char* kValidLevel = R"(limen: 1
spawn: {space: yard, position: [0, 0, 4]}
reserved_mask_ids: [9]
materials: {red: {}, glass: {blend: blended}}
spaces:
  yard:
    groups: {farm: {}}
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: red, faces: {top: red}, group: farm}
      shed: {shape: box, position: [0, 2, -1], size: [6, 4, 2]}
    portals:
      door: {position: [0, 1.25, 0], size: [2, 2.5], link: way-out, frame: 0.1, frame_material: red}
      # more portals
  hall:
    objects:
      walls: {shape: room, position: [0, 2.5, 0], size: [12, 5, 8]}
      chest: {shape: box, position: [2, 1.5, 0], size: [1, 3, 3]}
    portals:
      way-out: {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: door, mask_id: 1}
      hatch: {position: [0, 1, -4], size: [1, 2], link: steps, mask_id: 2}
  cellar:
    objects:
      vault: {shape: room, position: [0, 2, 0], size: [4, 4, 4]}
    portals:
      steps: {position: [0, 1, -2], size: [1, 2], link: hatch}
bookmarks: {view: {space: hall}}
)";

/// "code id; code id".
inline QString problemsOf(const Level& level) {
  QStringList codes;
  for (const Problem& problem : checkLevel(level)) codes << QString::fromStdString(problem.code + " " + problem.id);
  return codes.join("; ");
}

}  // namespace limen::test
