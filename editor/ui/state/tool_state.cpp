#include "editor/ui/state/tool_state.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/face_tool.h"
#include "editor/tools/select_tool.h"

namespace limen::ui {

ToolState::ToolState(Document& document, ViewState& viewState)
    : document_(document), viewState_(viewState), tool_(std::make_unique<tools::SelectTool>()) {
  connect(this, &ToolState::toolChanged, &viewState, &ViewState::optionsChanged);
  connect(this, &ToolState::snappingChanged, &viewState, &ViewState::optionsChanged);
  connect(this, &ToolState::toolUsed, &viewState, &ViewState::optionsChanged);
}

void ToolState::selectFaces(std::vector<FaceRef> faces) {
  auto tool = std::make_unique<tools::FaceTool>([this](const Id& material) { emit materialPickedUp(material); });
  tool->select(std::move(faces));
  setTool(std::move(tool));
}

std::vector<FaceRef> ToolState::selectedFaces() const {
  const auto* tool = dynamic_cast<const tools::FaceTool*>(tool_.get());
  return tool ? tool->selectedFaces() : std::vector<FaceRef>();
}

void ToolState::setSnapping(const tools::Snapping& snapping) {
  snapping_ = snapping;
  emit snappingChanged();
}

void ToolState::setTool(std::unique_ptr<tools::Tool> tool) {
  tool_ = std::move(tool);
  emit toolChanged();
}

InsertionPoint ToolState::insertionPointAhead() const {
  const Geometry& geometry = document_.geometry();
  const tools::EditorCamera& camera = viewState_.camera();
  const RaycastOptions options{viewState_.hiddenFilter(), false};
  const auto hitDistance = [&](const Ray& ray) {
    return raycast(geometry, camera.space(), ray, options).segments[0].to;
  };
  const Ray ahead{camera.position(), camera.forward()};
  const double range = camera.scale() * 5;
  const double toSurface = hitDistance(ahead);
  const bool looksDown = glm::dot(ahead.direction, camera.up()) < -0.3 && toSurface < 10 * range;
  const Ray down{ahead.at(looksDown ? toSurface * 0.95 : std::min(toSurface * 0.7, range)), -camera.up()};
  const double toFloor = hitDistance(down);
  const glm::dvec3 floor = glm::transpose(camera.basis()) * down.at(toFloor < 4 * range ? toFloor : 0);
  glm::dvec3 snapped = glm::round(floor / snapping_.grid) * snapping_.grid;
  if (toFloor < 4 * range) snapped.y = floor.y;
  const glm::dvec3 back = glm::transpose(camera.basis()) * -ahead.direction;
  const double quarterTurns = std::round(glm::degrees(std::atan2(back.x, back.z)) / 90);
  return {camera.space(),
          poseFrom(camera.basis() * snapped, camera.basis() * rotationMatrix({0, 90 * quarterTurns, 0}))};
}

void ToolState::setClickedSurface(const std::optional<SurfaceTarget>& surface, QObject& menu) {
  clickedSurface_ = surface;
  contextMenu_ = &menu;
}

InsertionPoint ToolState::insertionPoint() const {
  const std::optional<SurfaceTarget> surface = clickedSurface();
  if (!surface) return insertionPointAhead();
  return {surface->space, groundPoseAt(document_.level(), *surface), surface};
}

}  // namespace limen::ui
