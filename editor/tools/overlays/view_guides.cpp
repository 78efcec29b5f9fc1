#include "editor/tools/overlays/view_guides.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

constexpr double kMinGridPixels = 10;
/// Only the largest visible objects get edges, which bounds the cost in large levels.
constexpr std::size_t kMaxEdgeObjects = 400;
constexpr std::size_t kMaxWireframeObjects = 5000;
const glm::vec4 kWireframeBackground{0.09, 0.1, 0.12, 1};
const glm::vec4 kWireframeColor{0.8, 0.84, 0.9, 0.9};
const glm::vec4 kSectionColor{0.3, 0.33, 0.4, 1};
/// Dark, since most surfaces are light, but still visible against a black sky.
const glm::vec4 kGridColor{0.24, 0.26, 0.32, 0.5};
const glm::vec4 kEdgeColor{0.08, 0.09, 0.12, 0.75};

}  // namespace

double gridStepOf(const ToolContext& context) {
  const double step = context.snapping.grid;
  if (!context.camera.orthographic()) return step;
  return step * std::exp2(std::max(0.0, std::ceil(std::log2(kMinGridPixels * context.camera.pixelSizeAt({}) / step))));
}

void drawViewGrid(const ToolContext& context, OverlayBuilder& overlay) {
  renderer::OverlayGrid grid{overlay.scene().spaceIndex(context.space), glm::dmat4(1), glm::dmat4(context.basis),
                             gridStepOf(context), kGridColor};
  grid.skyOnly = !context.camera.orthographic();
  if (context.camera.orthographic()) {
    const glm::dmat3 axes = glm::transpose(glm::dmat3(context.camera.viewMatrix()));
    // Just in front of the camera, so that it is drawn over everything.
    const glm::dvec3 origin = axes[2] * (glm::dot(context.camera.eye(), axes[2]) - 1);
    grid.pose = poseFrom(origin, {axes[0], axes[2], -axes[1]});
    OverlayPen pen = overlay.penInSpace(context.space, renderer::Occlusion::onTop);
    for (int index = 0; index < 2; ++index) {
      const glm::dvec3 along = glm::abs(axes[index]);
      const int axis = along.x > std::max(along.y, along.z) ? 0 : along.y > along.z ? 1 : 2;
      const glm::dvec3 middle = origin + axes[index] * glm::dot(context.camera.eye(), axes[index]);
      const glm::dvec3 half = axes[index] * context.camera.halfExtent()[index];
      pen.drawLines({{middle - half, middle + half}}, colors::withAlpha(colors::kAxes[axis], 0.7F), 1);
    }
  }
  overlay.drawList.grids.push_back(grid);
}

void drawObjectEdges(const ToolContext& context, OverlayBuilder& overlay, bool isWireframe) {
  const renderer::ViewCamera& camera = context.camera;
  const glm::dmat4 fromEye = glm::inverse(camera.viewMatrix());
  const Aabb frustum{{-camera.halfExtent(), -camera.farDistance()}, {camera.halfExtent(), 0}};
  std::vector<std::pair<double, const Object*>> objects;
  for (const Object* object : context.geometry.objectsIn(context.space, transformed(frustum, fromEye))) {
    const double diagonal = glm::length(localBoundsOf(*object).size());
    // The edges of a thin cylinder would merge into a black shape.
    const bool isSmall = object->shape() == Shape::cylinder
                             ? object->size().x < 2 * object->sides() * camera.pixelSizeAt({})
                             : diagonal < 8 * camera.pixelSizeAt({});
    if (!object->cut() && (isWireframe || !isSmall) && context.isShown(refOf(*object), *object))
      objects.emplace_back(-diagonal, object);
  }
  std::ranges::stable_sort(objects, {}, [](const auto& pair) { return pair.first; });
  objects.resize(std::min(objects.size(), isWireframe ? kMaxWireframeObjects : kMaxEdgeObjects));

  const Plane nearPlane = Plane::through(transformPoint(fromEye, {0, 0, -kFlushTolerance / 4}), fromEye[2]);
  OverlayPen fill = overlay.penInSpace(context.space, renderer::Occlusion::hidden);
  if (isWireframe) {
    const Aabb screen{{-camera.halfExtent(), -kFlushTolerance / 2}, {camera.halfExtent(), -kFlushTolerance / 2}};
    fill.fillPolygon(transformed(boxSolid(screen).faces[static_cast<std::size_t>(Face::front)], fromEye).vertices,
                     kWireframeBackground);
  }
  OverlayPen pen =
      overlay.penInSpace(context.space, isWireframe ? renderer::Occlusion::onTop : renderer::Occlusion::dimmed);
  for (const auto& [size, object] : objects) {
    pen.drawLines(wireframeOf(context.geometry, refOf(*object)), isWireframe ? kWireframeColor : kEdgeColor, 1);
    // Where a slice goes through a solid, its inside would otherwise be seen as empty.
    const Aabb inView = transformed(localBoundsOf(*object), camera.viewMatrix() * poseOf(*object));
    if (inView.max.z < 0 || object->shape() == Shape::mesh) continue;
    for (const Solid& solid : context.geometry.csgOf(*object)->solids) {
      const Solid kept = clipped(transformed(solid, poseOf(*object)), nearPlane);
      if (!kept.faces.empty() && kept.faces.back().plane.normal == nearPlane.normal &&
          kept.faces.back().plane.offset == nearPlane.offset)
        fill.fillPolygon(kept.faces.back().vertices, kSectionColor);
    }
  }
}

void drawCameraIcon(const ToolContext& context, const EditorCamera& camera, OverlayBuilder& overlay) {
  if (camera.space() != context.space) return;
  const double size = 10 * context.camera.pixelSizeAt({});
  const std::vector<glm::dvec3> vertices{
      {-size, -size, -2 * size}, {size, -size, -2 * size}, {size, size, -2 * size}, {-size, size, -2 * size}};
  Lines lines = lineLoop(vertices);
  for (const glm::dvec3& vertex : vertices) lines.push_back({glm::dvec3(0), vertex});
  lines = transformedLines(lines, poseFrom(camera.position(), camera.orientation()));
  OverlayPen pen = overlay.penInSpace(context.space, renderer::Occlusion::onTop);
  pen.drawLines(lines, kEdgeColor, 3.5);
  pen.drawLines(lines, colors::kHover);
}

std::string describeDirection(const glm::dvec3& direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > 1 - 1e-9) return std::string(direction[axis] > 0 ? "+" : "−") + "XYZ"[axis];
  }
  return shortNumber(direction.x) + ", " + shortNumber(direction.y) + ", " + shortNumber(direction.z);
}

}  // namespace limen::tools
