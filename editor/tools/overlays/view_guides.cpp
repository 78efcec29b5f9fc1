#include "editor/tools/overlays/view_guides.h"

#include "editor/edits/transform/transform.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

constexpr double kFinestGrid = 10;  // pixels
/// Only the largest objects in sight get edges, so that a large level costs no more than a small one.
constexpr std::size_t kMaxEdged = 400;
/// Dark, since surfaces are mostly light, but not so dark as to be lost on a black sky.
const glm::vec4 kGridInk{0.24, 0.26, 0.32, 0.5};
const glm::vec4 kEdgeInk{0.08, 0.09, 0.12, 0.75};

}  // namespace

double gridStepOf(const ToolContext& scope) {
  const double step = scope.snapping.grid;
  if (!scope.lens.orthographic()) return step;
  return step * std::exp2(std::max(0.0, std::ceil(std::log2(kFinestGrid * scope.lens.pixelSizeAt({}) / step))));
}

void markGrid(const ToolContext& scope, OverlayBuilder& book) {
  renderer::OverlayGrid grid{book.scene().spaceIndex(scope.space), glm::dmat4(1), glm::dmat4(scope.frame),
                             gridStepOf(scope), kGridInk};
  grid.behind = !scope.lens.orthographic();
  if (scope.lens.orthographic()) {
    const glm::dmat3 axes = glm::transpose(glm::dmat3(scope.lens.toEye()));
    // Just ahead of the eye, and so over everything.
    const glm::dvec3 origin = axes[2] * (glm::dot(scope.lens.eye(), axes[2]) - 1);
    grid.pose = poseFrom(origin, {axes[0], axes[2], -axes[1]});
    OverlayPen pen = book.everywhere(scope.space, renderer::Occlusion::onTop);
    for (int index = 0; index < 2; ++index) {
      const glm::dvec3 along = glm::abs(axes[index]);
      const int axis = along.x > std::max(along.y, along.z) ? 0 : along.y > along.z ? 1 : 2;
      const glm::dvec3 middle = origin + axes[index] * glm::dot(scope.lens.eye(), axes[index]);
      const glm::dvec3 half = axes[index] * scope.lens.spread()[index];
      pen.lines({{middle - half, middle + half}}, ink::faint(ink::kAxes[axis], 0.7F), 1);
    }
  }
  book.overlay.grids.push_back(grid);
}

void markEdges(const ToolContext& scope, OverlayBuilder& book) {
  const renderer::ViewCamera& lens = scope.lens;
  const Aabb sight{{-lens.spread(), -lens.reach()}, {lens.spread(), 0}};
  std::vector<const Object*> objects =
      scope.geometry.objectsIn(scope.space, transformed(sight, glm::inverse(lens.toEye())));
  const auto extent = [](const Object* object) { return glm::length(object->size); };
  std::erase_if(objects, [&](const Object* object) {
    // The edges of a thin cylinder would only blacken it.
    const bool isSmall = object->shape == Shape::cylinder ? object->size.x < 2 * object->sides * lens.pixelSizeAt({})
                                                          : extent(object) < 8 * lens.pixelSizeAt({});
    return object->cut || isSmall || !scope.shows(refOf(*object), *object);
  });
  std::ranges::stable_sort(objects, std::greater(), extent);
  objects.resize(std::min(objects.size(), kMaxEdged));
  OverlayPen pen = book.everywhere(scope.space, renderer::Occlusion::dimmed);
  for (const Object* object : objects) pen.lines(linesOf(scope.geometry, refOf(*object)), kEdgeInk, 1);
}

void markCamera(const ToolContext& scope, const EditorCamera& camera, OverlayBuilder& book) {
  if (camera.space() != scope.space) return;
  const double size = 10 * scope.lens.pixelSizeAt({});
  const std::vector<glm::dvec3> corners{
      {-size, -size, -2 * size}, {size, -size, -2 * size}, {size, size, -2 * size}, {-size, size, -2 * size}};
  Lines lines = loopThrough(corners);
  for (const glm::dvec3& corner : corners) lines.push_back({glm::dvec3(0), corner});
  lines = placed(lines, poseFrom(camera.position(), camera.orientation()));
  OverlayPen pen = book.everywhere(scope.space, renderer::Occlusion::onTop);
  pen.lines(lines, kEdgeInk, 3.5);
  pen.lines(lines, ink::kHover);
}

std::string describeDirection(const glm::dvec3& direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > 1 - 1e-9) return std::string(direction[axis] > 0 ? "+" : "−") + "XYZ"[axis];
  }
  return shortNumber(direction.x) + ", " + shortNumber(direction.y) + ", " + shortNumber(direction.z);
}

}  // namespace limen::tools
