#include "renderer/passes/overlay_pass.h"

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/core/clipping.h"

namespace limen::renderer {
namespace {

constexpr float kDimmedOpacity = 0.28F;
constexpr std::size_t kMaxCopies = 12;
constexpr std::size_t kMaxCopiedLines = 20000;
/// Overlays are moved this far toward the eye to show on a portal, which is itself biased forward.
constexpr double kOverlayBias = 3 * kFlushDepth;

/// The offsets at which the view draws a grid or a batch. In a space that wraps, they are those of its nearest copies.
template <class Item>
std::vector<glm::dvec3> offsetsOf(const Item& item, const View& view, std::size_t maxCopies) {
  if (item.space != view.space) return {};
  if (!item.onlyAtWarp) return view.nearestCells(maxCopies);
  const auto isSame = [](const glm::dvec4& expected, const glm::dvec4& found) {
    return glm::distance(expected, found) <= 1e-6 * glm::length(expected);
  };
  for (int column = 0; column < 3; ++column) {
    if (!isSame((*item.onlyAtWarp)[column], view.warp[column])) return {};
  }
  if (isSame((*item.onlyAtWarp)[3], view.warp[3])) return {glm::dvec3(0)};
  for (const glm::dvec3& cell : view.cells) {
    if (isSame((*item.onlyAtWarp)[3] + glm::dvec4(cell, 0), view.warp[3])) return {cell};
  }
  return {};
}

/// A point's pixel, and its depth biased toward the eye by the length of `pixels` pixels. Without the bias, the edge of
/// a wide line would sink into the sloping surface under it.
glm::dvec3 projectWithBias(const glm::dvec3& point, double pixels, const ViewCamera& camera,
                           const Projection& projection) {
  const double distance = signedDistance(camera.eyePlane(), point);
  const double nearer = distance - kOverlayBias - pixels * camera.pixelSizeAt(point);
  return {camera.pixelOf(point).value_or(glm::dvec2(0)),
          projection.depthAt(camera.orthographic() ? nearer : std::max(nearer, distance / 2))};
}

}  // namespace

void OverlayPass::draw(const Overlay& overlay, const View& view, const Projection& projection, FrameStats& stats) {
  setDepthFunc(GL_GEQUAL);
  for (const OverlayGrid& grid : overlay.grids) {
    if (!offsetsOf(grid, view, 1).empty() && grid.step > 0) drawGrid(grid, view, projection, stats);
  }

  // Clip just past the exit portal's plane, or its outline would be drawn over that of the portal looked through.
  clipPlanes_ = view.frustum;
  if (view.parent != kNone) clipPlanes_.front() = offsetPlane(clipPlanes_.front(), 2 * kFlushDepth);
  clipPlanes_.push_back(offsetPlane(view.camera.eyePlane(), 1e-6));
  for (const OverlayBatch& batch : overlay.batches) {
    vertices_.clear();
    const std::size_t copies = std::clamp<std::size_t>(kMaxCopiedLines / (batch.lines.size() + 1), 1, kMaxCopies);
    for (const glm::dvec3& offset : offsetsOf(batch, view, copies)) {
      for (OverlayTriangle triangle : batch.triangles) {
        for (glm::dvec3& vertex : triangle.vertices) vertex += offset;
        addTriangle(triangle, view, projection);
      }
      for (const OverlayLine& line : batch.lines)
        addLine({line.from + offset, line.to + offset, line.color, line.width}, view, projection);
    }
    if (vertices_.empty()) continue;
    buffer_.setData(std::as_bytes(std::span(vertices_)), GL_STREAM_DRAW);
    batchProgram_.use();
    const auto drawBatch = [&](GLenum depthTest, float opacity) {
      setDepthFunc(depthTest);
      batchProgram_.set("opacity", opacity);
      buffer_.draw(GL_TRIANGLES, 0, vertices_.size(), stats);
    };
    if (batch.occlusion == Occlusion::dimmed) drawBatch(GL_LESS, kDimmedOpacity);
    drawBatch(batch.occlusion == Occlusion::onTop ? GL_ALWAYS : GL_GEQUAL, 1);
  }
}

void OverlayPass::drawGrid(const OverlayGrid& grid, const View& view, const Projection& projection,
                           FrameStats& stats) const {
  const glm::dmat4 pose = glm::scale(grid.pose, glm::dvec3(grid.step));
  const glm::dmat4 toSteps = glm::inverse(pose);
  const ViewCamera& camera = view.camera;
  glm::dvec3 centre = toSteps * glm::dvec4(camera.eye(), 1);
  double radius = std::max(30 * camera.scale() / grid.step, 12 * std::abs(centre.y));
  if (camera.orthographic()) {
    const glm::dvec3 direction = toSteps * glm::dvec4(camera.directionTo({}), 0);
    const double steepness = std::abs(glm::normalize(direction).y);
    if (steepness < 0.01) return;
    centre -= direction * (centre.y / direction.y);
    radius = 4 * glm::length(camera.halfExtent()) / grid.step / steepness;
  }

  gridProgram_.use();
  gridProgram_.set("toClip", glm::mat4(projection.toBiasedClip() * pose));
  gridProgram_.set("exitPlane", glm::vec4(view.frustum.front() * pose));
  gridProgram_.set("centre", glm::vec2(centre.x, centre.z));
  gridProgram_.set("radius", static_cast<float>(radius));
  gridProgram_.set("lineColor", grid.color);
  setClipDistance(0, true);
  if (grid.skyOnly) {
    setDepthRange(0, 0);
  } else {
    setEnabled(GL_POLYGON_OFFSET_FILL, true);
    setPolygonOffset(1, 0);
  }
  quad_.draw(GL_TRIANGLE_FAN, 0, 4, stats);
  setDepthRange(0, 1);
  setEnabled(GL_POLYGON_OFFSET_FILL, false);
  setClipDistance(0, false);
}

void OverlayPass::addLine(const OverlayLine& line, const View& view, const Projection& projection) {
  glm::dvec3 from = line.from;
  glm::dvec3 to = line.to;
  if (!clipLine(from, to, clipPlanes_)) return;
  const double halfWidth = line.width / 2 + 0.5;
  const std::array ends{projectWithBias(from, 4 * halfWidth, view.camera, projection),
                        projectWithBias(to, 4 * halfWidth, view.camera, projection)};
  const glm::dvec2 delta = ends[1] - ends[0];
  if (glm::length(delta) < 1e-6) return;
  const glm::dvec2 along = glm::normalize(delta);
  const auto corner = [&](int end, double side) {
    // Extending the ends slightly closes the notch where two lines meet.
    const glm::dvec2 pixel = glm::dvec2(ends[end]) + glm::dvec2(-along.y, along.x) * side * halfWidth +
                             along * ((end - 0.5) * (halfWidth - 1));
    return ScreenVertex{glm::vec3(projection.toNdc(pixel), ends[end].z), line.color,
                        glm::vec2(side * halfWidth, halfWidth)};
  };
  vertices_.insert(vertices_.end(),
                   {corner(0, -1), corner(1, -1), corner(1, 1), corner(0, -1), corner(1, 1), corner(0, 1)});
}

void OverlayPass::addTriangle(const OverlayTriangle& triangle, const View& view, const Projection& projection) {
  std::vector<glm::dvec3> polygon(triangle.vertices.begin(), triangle.vertices.end());
  clipPolygon(polygon, clipPlanes_);
  for (std::size_t last = 2; last < polygon.size(); ++last) {
    for (const std::size_t index : {std::size_t{0}, last - 1, last}) {
      const glm::dvec3 projected = projectWithBias(polygon[index], 2, view.camera, projection);
      vertices_.push_back({glm::vec3(projection.toNdc(projected), projected.z), triangle.color, {0, 1}});
    }
  }
}

}  // namespace limen::renderer
