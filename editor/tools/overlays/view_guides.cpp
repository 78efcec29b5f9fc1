#include "editor/tools/overlays/view_guides.h"

#include "editor/edits/transform/transform.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

constexpr double kMinGridPixels = 10;
/// Only the largest visible objects get edges, which bounds the cost in large levels.
constexpr std::size_t kMaxEdgeObjects = 400;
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

void drawObjectEdges(const ToolContext& context, OverlayBuilder& overlay) {
  const renderer::ViewCamera& camera = context.camera;
  const Aabb frustum{{-camera.halfExtent(), -camera.farDistance()}, {camera.halfExtent(), 0}};
  std::vector<const Object*> objects =
      context.geometry.objectsIn(context.space, transformed(frustum, glm::inverse(camera.viewMatrix())));
  const auto diagonalOf = [](const Object* object) { return glm::length(object->size); };
  std::erase_if(objects, [&](const Object* object) {
    // The edges of a thin cylinder would merge into a black shape.
    const bool isSmall = object->shape == Shape::cylinder ? object->size.x < 2 * object->sides * camera.pixelSizeAt({})
                                                          : diagonalOf(object) < 8 * camera.pixelSizeAt({});
    return object->cut || isSmall || !context.isShown(refOf(*object), *object);
  });
  std::ranges::stable_sort(objects, std::greater(), diagonalOf);
  objects.resize(std::min(objects.size(), kMaxEdgeObjects));
  OverlayPen pen = overlay.penInSpace(context.space, renderer::Occlusion::dimmed);
  for (const Object* object : objects) pen.drawLines(wireframeOf(context.geometry, refOf(*object)), kEdgeColor, 1);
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
