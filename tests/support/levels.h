// Small levels that tests of several folders share.
#pragma once

#include <QString>
#include <string>

#include "tests/support/namespaces.h"

namespace limen::test {

/// The spawn faces `door`, flush on a solid shed. It leads out of `way-out` into a hall, which lies at a right angle
/// to the yard and has a red `chest` straight ahead of whoever comes in.
inline constexpr const char* kShedLevel = R"(limen: 1
name: Shed
spawn: {space: yard, position: [0, 0, 4]}
materials:
  red: {color: "#ff0000"}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      shed: {shape: box, position: [0, 1.5, -1], size: [3, 3, 2]}
    portals:
      door: {position: [0, 1.25, 0], size: [2, 2.5], link: way-out}
  hall:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 8]}
      chest: {shape: box, position: [2, 0.5, 0], size: [1, 1, 1], material: red}
    portals:
      way-out: {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: door}
)";

/// A red plank lies part way through a portal whose warp moves nothing.
inline constexpr const char* kPlankInPortalLevel = R"(limen: 1
spawn: {space: a, position: [1.2, 0, 2.2], rotation: [-15, 25, 0]}
materials: {red: {color: "#ff0000"}}
spaces:
  a:
    objects: {plank: {shape: box, position: [0, 1, 0.2], size: [0.3, 0.3, 2], material: red, body: {}}}
    portals: {in: {position: [0, 1.5, 0], size: [2, 3], link: out}}
  b: {portals: {out: {position: [0, 1.5, 0], rotation: [0, 180, 0], size: [2, 3], link: in}}})";

/// Replaces every occurrence.
inline std::string replaced(const std::string& text, const QString& before, const QString& after) {
  return QString::fromStdString(text).replace(before, after).toStdString();
}

}  // namespace limen::test
