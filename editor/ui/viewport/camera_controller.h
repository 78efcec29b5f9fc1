// Moves an EditorCamera from mouse and keyboard input: look, pan, orbit, dolly and fly.
#pragma once

#include "editor/tools/editor_camera.h"
#include "editor/tools/tool_context.h"

namespace limen::ui {

class CameraController {
 public:
  enum class Mode { none, look, pan, orbit };

  explicit CameraController(tools::EditorCamera& camera) : camera_(camera) {}

  Mode mode() const { return mode_; }
  /// The point under `pixel` becomes the anchor for panning and orbiting.
  void begin(Mode mode, const tools::ToolContext& context, const glm::dvec2& pixel);
  void end() { mode_ = Mode::none; }

  void rotate(const tools::ToolContext& context, const glm::dvec2& degrees);
  /// Moves the camera so that the anchor lies under `pixel`.
  void panTo(const tools::ToolContext& context, const glm::dvec2& pixel);
  /// Moves toward `pixel`. In look mode it changes the flight speed instead.
  void dolly(const tools::ToolContext& context, const glm::dvec2& pixel, double notches);
  /// `direction` is right, up and forward.
  void fly(const tools::ToolContext& context, const glm::dvec3& direction, double seconds);

  /// In metres per second.
  double speed() const { return speed_; }

 private:
  glm::dvec3 pointUnder(const tools::ToolContext& context, const glm::dvec2& pixel) const;

  tools::EditorCamera& camera_;
  Mode mode_ = Mode::none;
  glm::dvec3 anchor_{0};  // its apparent position, in the camera's space
  double speed_ = 6;
};

}  // namespace limen::ui
