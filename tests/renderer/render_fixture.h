// Small test levels, and a fixture that renders them.
#pragma once

#include "editor/engine/scene/level_scene.h"
#include "renderer/headless_renderer.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

inline constexpr renderer::Rgb kRed{0xff, 0x00, 0x00};
inline constexpr renderer::Rgb kGreen{0x00, 0xff, 0x00};
inline constexpr renderer::Rgb kBlue{0x00, 0x00, 0xff};
inline constexpr renderer::Rgb kFloorColor{0x80, 0x80, 0x00};
inline constexpr renderer::Rgb kHereColor{0xc0, 0x00, 0x00};
inline constexpr renderer::Rgb kThereColor{0x00, 0x00, 0xc0};
inline constexpr renderer::Rgb kPanelColor{0xff, 0x8c, 0x1a};

/// Two rooms of 6 × 3 × 6 with floors at y = 0. "in" (mask 37), on the back wall of "here" at z = −3, is paired with
/// "out" (mask 90), on the front wall of "there". Both are 2 × 2, and sunk into their walls by `sunk`.
Level twoRooms(double sunk = 0);

/// The room "here" alone, with "in" and "out" facing each other across it.
Level endlessCorridor();

Light lightAt(const Id& id, const Id& space, const glm::dvec3& position, double intensity = 3);

/// A level, and a small frame of it from the middle of "here".
struct RenderFixture {
  explicit RenderFixture(const Level& level, renderer::Mode mode = renderer::Mode::flat);

  void setCamera(const glm::dvec3& eye, const glm::dvec3& rotation = {}, const Id& space = "here");
  void update(const Level& level) { scene.update(geometry, geometry.update(level)); }
  renderer::ViewTree viewTree() const;
  renderer::RgbImage draw() { return draw(scene.scene()); }
  renderer::RgbImage draw(const renderer::Scene& other);
  renderer::RgbImage drawFrom(const glm::dvec3& eye, const glm::dvec3& rotation = {}, const Id& space = "here");

  Geometry geometry;
  LevelScene scene;
  renderer::Frame frame;
  renderer::FrameStats stats;
};

renderer::RgbImage renderLit(const Level& level, const glm::dvec3& eye = {0, 1, 0}, const glm::dvec3& rotation = {},
                             double seconds = 0);

/// The same scene, in which nothing occludes, or only flat faces do.
renderer::Scene withoutOccluders(renderer::Scene scene, bool keepsFlatFaces = false);

/// From 0 to 1, in a RapidCheck property.
double randomFraction();

int countOf(const renderer::RgbImage& image, const renderer::Rgb& color);
renderer::Rgb centrePixel(const renderer::RgbImage& image);
/// Counts the pixels that differ by more than `tolerance` in some channel.
int differences(const renderer::RgbImage& a, const renderer::RgbImage& b, int tolerance = 0);

}  // namespace limen::test
