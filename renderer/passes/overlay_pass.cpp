#include "renderer/passes/overlay_pass.h"

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/clipping.h"

namespace limen::renderer {
namespace {

constexpr float kDimmedOpacity = 0.28F;
/// A sketch is lifted by this much, so that it shows on a portal, which is itself brought forward.
constexpr double kLift = 3 * kFlushDepth;

template <class Item>
bool belongsIn(const Item& item, const View& view) {
  if (item.space != view.space) return false;
  for (int column = 0; item.onlyAtWarp && column < 4; ++column) {
    const glm::dvec4& wanted = (*item.onlyAtWarp)[column];
    if (glm::distance(wanted, view.warp[column]) > 1e-6 * glm::length(wanted)) return false;
  }
  return true;
}

/// A point's pixel, and its depth once it is lifted toward the eye by the length of a few pixels. Without that, the
/// side of a line would sink into the slanting surface that the line lies on.
glm::dvec3 lifted(const glm::dvec3& point, double pixels, const ViewCamera& lens, const Projection& projection) {
  const double distance = signedDistance(lens.ahead(), point);
  const double nearer = distance - kLift - pixels * lens.pixelSizeAt(point);
  return {lens.pixelOf(point).value_or(glm::dvec2(0)),
          projection.depthAt(lens.orthographic() ? nearer : std::max(nearer, distance / 2))};
}

}  // namespace

OverlayPass::OverlayPass() {
  const std::array<glm::vec3, 4> square{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
  square_.fill(std::as_bytes(std::span(square)), GL_STATIC_DRAW);
}

void OverlayPass::paint(const Overlay& overlay, const View& view, const Projection& projection, FrameStats& stats) {
  testDepth(GL_GEQUAL);
  for (const OverlayGrid& grid : overlay.grids) {
    if (belongsIn(grid, view) && grid.step > 0) paintGrid(grid, view, projection, stats);
  }

  // What lies in the exit's plane, such as the exit's own outline, would double the entry's.
  bounds_ = view.frustum;
  if (view.parent != kNone) bounds_.front() = advanced(bounds_.front(), 2 * kFlushDepth);
  bounds_.push_back(advanced(view.camera.ahead(), 1e-6));
  for (const OverlayBatch& sketch : overlay.sketches) {
    if (!belongsIn(sketch, view)) continue;
    corners_.clear();
    for (const OverlayTriangle& triangle : sketch.triangles) addTriangle(triangle, view, projection);
    for (const OverlayLine& line : sketch.lines) addLine(line, view, projection);
    if (corners_.empty()) continue;
    vertices_.fill(std::as_bytes(std::span(corners_)), GL_STREAM_DRAW);
    sketch_.use();
    const auto draw = [&](GLenum depthTest, float opacity) {
      testDepth(depthTest);
      sketch_.set("opacity", opacity);
      vertices_.draw(GL_TRIANGLES, 0, corners_.size(), stats);
    };
    if (sketch.occlusion == Occlusion::dimmed) draw(GL_LESS, kDimmedOpacity);
    draw(sketch.occlusion == Occlusion::onTop ? GL_ALWAYS : GL_GEQUAL, 1);
  }
}

void OverlayPass::paintGrid(const OverlayGrid& grid, const View& view, const Projection& projection,
                            FrameStats& stats) const {
  const glm::dmat4 pose = glm::scale(grid.pose, glm::dvec3(grid.step));
  const glm::dmat4 toSteps = glm::inverse(pose);
  const ViewCamera& lens = view.camera;
  glm::dvec3 centre = toSteps * glm::dvec4(lens.eye(), 1);
  double radius = std::max(30 * lens.scale() / grid.step, 12 * std::abs(centre.y));
  if (lens.orthographic()) {
    const glm::dvec3 sight = toSteps * glm::dvec4(lens.sightTo({}), 0);
    const double steepness = std::abs(glm::normalize(sight).y);
    if (steepness < 0.01) return;
    centre -= sight * (centre.y / sight.y);
    radius = 4 * glm::length(lens.spread()) / grid.step / steepness;
  }

  grid_.use();
  grid_.set("toClip", glm::mat4(projection.toLiftedClip() * pose));
  grid_.set("exit", glm::vec4(view.frustum.front() * pose));
  grid_.set("centre", glm::vec2(centre.x, centre.z));
  grid_.set("radius", static_cast<float>(radius));
  grid_.set("paint", grid.color);
  turn(GL_CLIP_DISTANCE0, true);
  if (grid.behind) {
    glDepthRange(0, 0);
  } else {
    turn(GL_POLYGON_OFFSET_FILL, true);
    offsetPolygons(1, 0);
  }
  square_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  glDepthRange(0, 1);
  turn(GL_POLYGON_OFFSET_FILL, false);
  turn(GL_CLIP_DISTANCE0, false);
}

void OverlayPass::addLine(const OverlayLine& line, const View& view, const Projection& projection) {
  glm::dvec3 from = line.from;
  glm::dvec3 to = line.to;
  if (!clipLine(from, to, bounds_)) return;
  const double reach = line.width / 2 + 0.5;
  const std::array ends{lifted(from, 4 * reach, view.camera, projection),
                        lifted(to, 4 * reach, view.camera, projection)};
  const glm::dvec2 span = ends[1] - ends[0];
  if (glm::length(span) < 1e-6) return;
  const glm::dvec2 along = glm::normalize(span);
  const auto corner = [&](int end, double side) {
    // Ends stick out a little, which closes the notch where two lines meet.
    const glm::dvec2 pixel =
        glm::dvec2(ends[end]) + glm::dvec2(-along.y, along.x) * side * reach + along * ((end - 0.5) * (reach - 1));
    return Corner{glm::vec3(projection.toDevice(pixel), ends[end].z), line.color, glm::vec2(side * reach, reach)};
  };
  corners_.insert(corners_.end(),
                  {corner(0, -1), corner(1, -1), corner(1, 1), corner(0, -1), corner(1, 1), corner(0, 1)});
}

void OverlayPass::addTriangle(const OverlayTriangle& triangle, const View& view, const Projection& projection) {
  std::vector<glm::dvec3> polygon(triangle.corners.begin(), triangle.corners.end());
  clipPolygon(polygon, bounds_);
  for (std::size_t last = 2; last < polygon.size(); ++last) {
    for (const std::size_t index : {std::size_t{0}, last - 1, last}) {
      const glm::dvec3 seen = lifted(polygon[index], 2, view.camera, projection);
      corners_.push_back({glm::vec3(projection.toDevice(seen), seen.z), triangle.color, {0, 1}});
    }
  }
}

}  // namespace limen::renderer
