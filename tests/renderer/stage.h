// Small levels to draw, and a way to draw them.
#pragma once

#include "editor/scene/level_scene.h"
#include "renderer/headless.h"

namespace limen::test {

inline constexpr render::Rgb kFloorColor{0x80, 0x80, 0x00};
inline constexpr render::Rgb kHereColor{0xc0, 0x00, 0x00};
inline constexpr render::Rgb kThereColor{0x00, 0x00, 0xc0};
inline constexpr render::Rgb kPanelColor{0xff, 0x8c, 0x1a};

/// Two rooms of 6 × 3 × 6 with floors at y = 0. "in" (mask 37), on the back wall of "here" at z = −3, is paired with
/// "out" (mask 90), on the front wall of "there". Both are 2 × 2, and sunk into their walls by `sunk`.
Level twoRooms(double sunk = 0);

/// The room "here" alone, with "in" and "out" facing each other across it.
Level endlessCorridor();

/// A level, and a small flat frame of it from the middle of "here".
struct Stage {
  explicit Stage(const Level& level);

  void look(const glm::dvec3& eye, const glm::dvec3& rotation = {}, const Id& space = "here");
  render::Plan plan() const;
  render::Picture draw() { return draw(scene.scene()); }
  render::Picture draw(const render::Scene& other);

  Geometry geometry;
  LevelScene scene;
  render::Frame frame;
  render::Stats stats;
};

int countOf(const render::Picture& picture, const render::Rgb& color);
render::Rgb middleOf(const render::Picture& picture);
/// The pixels that differ by more than `tolerance` in some channel.
int differences(const render::Picture& a, const render::Picture& b, int tolerance = 0);

}  // namespace limen::test
