// Moves an editor camera as the mouse and the movement keys ask.
#pragma once

#include "editor/tools/editor_camera.h"
#include "editor/tools/tool_context.h"

namespace limen::ui {

class CameraController {
 public:
  enum class Motion { none, look, pan, orbit };

  explicit CameraController(tools::EditorCamera& camera) : camera_(camera) {}

  Motion motion() const { return motion_; }
  /// Panning and orbiting take hold of what is under the pixel.
  void begin(Motion motion, const tools::ToolContext& scope, const glm::dvec2& pixel);
  void end() { motion_ = Motion::none; }

  /// For looking and orbiting.
  void turn(const tools::ToolContext& scope, const glm::dvec2& degrees);
  /// What was taken hold of comes to lie under the pixel.
  void panTo(const tools::ToolContext& scope, const glm::dvec2& pixel);
  /// Toward the pixel. While looking, it changes the speed of flight.
  void dolly(const tools::ToolContext& scope, const glm::dvec2& pixel, double notches);
  /// `direction` is right, up and forward.
  void fly(const tools::ToolContext& scope, const glm::dvec3& direction, double seconds);

  /// In metres a second.
  double speed() const { return speed_; }

 private:
  glm::dvec3 pointUnder(const tools::ToolContext& scope, const glm::dvec2& pixel) const;

  tools::EditorCamera& camera_;
  Motion motion_ = Motion::none;
  glm::dvec3 held_{0};  // in the camera's space, where it seems to be
  double speed_ = 6;
};

}  // namespace limen::ui
