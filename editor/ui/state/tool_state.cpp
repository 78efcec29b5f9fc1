#include "editor/ui/state/tool_state.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/select_tool.h"

namespace limen::ui {

ToolState::ToolState(Document& document, ViewState& viewState)
    : document_(document), viewState_(viewState), tool_(std::make_unique<tools::SelectTool>()) {
  connect(this, &ToolState::toolChanged, &viewState, &ViewState::optionsChanged);
  connect(this, &ToolState::snappingChanged, &viewState, &ViewState::optionsChanged);
}

void ToolState::setSnapping(const tools::Snapping& snapping) {
  snapping_ = snapping;
  emit snappingChanged();
}

void ToolState::setTool(std::unique_ptr<tools::Tool> tool) {
  tool_ = std::move(tool);
  emit toolChanged();
}

InsertionPoint ToolState::spotAhead() const {
  const Geometry& geometry = document_.geometry();
  const tools::EditorCamera& camera = viewState_.camera();
  const RaycastOptions solid{
      [this](const Ref& ref, const SpaceEntry& member) { return viewState_.isUnseen(ref, member); }, false};
  const auto reach = [&](const Ray& ray) { return raycast(geometry, camera.space(), ray, solid).segments[0].to; };
  const Ray ahead{camera.position(), camera.forward()};
  const double room = camera.scale() * 5;
  const bool looksDown = glm::dot(ahead.direction, camera.up()) < -0.3 && reach(ahead) < 10 * room;
  const Ray down{ahead.at(looksDown ? reach(ahead) * 0.95 : std::min(reach(ahead) * 0.7, room)), -camera.up()};
  const glm::dvec3 floor = glm::transpose(camera.frame()) * down.at(reach(down) < 4 * room ? reach(down) : 0);
  glm::dvec3 snapped = glm::round(floor / snapping_.grid) * snapping_.grid;
  if (reach(down) < 4 * room) snapped.y = floor.y;
  const glm::dvec3 back = glm::transpose(camera.frame()) * -ahead.direction;
  const double quarters = std::round(glm::degrees(std::atan2(back.x, back.z)) / 90);
  return {camera.space(), poseFrom(camera.frame() * snapped, camera.frame() * rotationMatrix({0, 90 * quarters, 0}))};
}

void ToolState::setClickedPlace(const std::optional<SurfaceTarget>& place, QObject& menu) {
  clickedPlace_ = place;
  contextMenu_ = &menu;
}

InsertionPoint ToolState::spotToAdd() const {
  const std::optional<SurfaceTarget> place = clickedPlace();
  if (!place) return spotAhead();
  return {place->space, groundAt(document_.level(), *place), place};
}

}  // namespace limen::ui
