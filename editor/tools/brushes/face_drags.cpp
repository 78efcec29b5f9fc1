#include "editor/tools/brushes/face_drags.h"

#include "editor/edits/brushes/vertex_edits.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/refusable_drag.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

/// Moves the wall, the base or the top that a face of a shape with corners belongs to.
Result<> pushPlanFace(Draft& draft, const Object& object, const Polygon& face, double distance) {
  const glm::dvec3 up = rotationMatrix(object.rotation)[1];
  const glm::dvec3 middle = meanOf(face.vertices);
  const double rise = glm::dot(face.plane.normal, up) * distance;
  if (std::abs(glm::dot(face.plane.normal, up)) > 0.5) {
    const Level before = draft.level;
    const bool isTop = glm::dot(middle - object.position, up) > object.height() / 2;
    Object changed = object;
    changed.edit().height = roundNoise(object.height() + (isTop ? rise : -rise));
    if (!isTop) changed.position = roundNoise(object.position + up * rise);
    if (changed.height() <= 0) return fail("That would leave no solid.");
    draft.level.objects.put(changed);
    moveAttachments(before, draft.level);
    return {};
  }
  std::vector<Component> walls = componentsOf(object);
  std::erase_if(walls, [&](const Component& wall) {
    return wall.size() != 2 || std::abs(glm::dot(glm::normalize(wall[1] - wall[0]), face.plane.normal)) > 1e-6;
  });
  if (walls.empty()) return fail("Drag its corner with the vertex tool instead.");
  const Component wall =
      std::ranges::min(walls, {}, [&](const Component& one) { return glm::distance(meanOf(one), middle); });
  return moveComponents(draft, object.space, {wall}, face.plane.normal * distance);
}

class FlatFaceDrag : public RefusableDrag {
 public:
  FlatFaceDrag(const ToolContext& context, const DragTarget& target, Polygon face, bool extrudes)
      : RefusableDrag(context, target), face_(std::move(face)), extrudes_(extrudes) {}

  std::string name() const override { return extrudes_ ? "Extrude" : "Push or Pull"; }

 private:
  std::string usage() const override { return "Type a distance"; }

  Result<> apply(Draft& draft, const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const double dragged = distanceAlongAxis(context, target_.path, {target_.point, face_.plane.normal}, pointer.pixel);
    const double distance = typed.empty() ? context.snapping.length(dragged) : dragged < 0 ? -typed[0] : typed[0];
    label_ = formatMetres(std::abs(distance));
    if (distance == 0) return {};
    const Object& object = *start_.level.objects.find(target_.entries.back().key);
    if (extrudes_) return extrudeFace(draft, object.id, face_, distance);
    return object.hasCorners() ? pushPlanFace(draft, object, face_, distance) : pushFaces(draft, face_.plane, distance);
  }

  Polygon face_;
  bool extrudes_;
};

}  // namespace

std::unique_ptr<Drag> dragFlatFace(const ToolContext& context, const DragTarget& target, const Polygon& face,
                                   bool extrudes) {
  return std::make_unique<FlatFaceDrag>(context, target, face, extrudes);
}

}  // namespace limen::tools
