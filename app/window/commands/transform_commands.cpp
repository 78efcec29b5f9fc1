// Duplicating, nudging and turning the selection by key, and doing any of that again.
#include "app/window/menus.h"
#include "editor/edits/transform/transform.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/work_plane.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/tool_state.h"

namespace limen::app {
namespace {

void perform(Document& document, const QString& name, const RepeatStep& motion, const std::function<void()>& then) {
  document.history().applyToMany(name, [motion](Draft& draft) { return applyMotion(draft, motion); }, then);
}

void performAndRecord(Document& document, ui::ToolState& toolState, const QString& name, const RepeatStep& motion) {
  perform(document, name, motion,
          [&, motion, before = document.draft()] { toolState.repeater().record(motion, before, document.draft()); });
}

/// The grid's axes where the selection is, turned by quarters so that X is to the right as the viewer sees it.
glm::dmat3 viewerAxes(const tools::ToolContext& scope, const Id& space) {
  const auto pivot = tools::pivotOf(scope.level(), scope.selection, glm::dmat3(1));
  const auto way = scope.wayTo(space, pivot.value_or(glm::dvec3(0)));
  if (!way && space != scope.space) return turnBetween({0, 1, 0}, upOf(scope.level(), space));
  const PortalPath passage = way.value_or(PortalPath{space});
  const glm::dmat3 frame = scope.frameIn(passage);
  const glm::dvec3 right = glm::transpose(glm::dmat3(scope.lensIn(passage).toEye()))[0];
  return facing(tools::nearestAxis(frame, glm::cross(right, frame[1]) + frame[2] * 1e-9), frame[1]);
}

}  // namespace

void addTransformCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState,
                          const std::function<tools::ToolContext()>& scope) {
  const auto hasSelection = [&] { return !document.selection().empty(); };
  commands.add({.id = "edit.duplicate",
                .text = QObject::tr("&Duplicate"),
                .icon = "files",
                .shortcut = "Ctrl+D",
                .run = [&] { performAndRecord(document, toolState, QObject::tr("Duplicate"), {true}); },
                .enabled = hasSelection});
  commands.add({.id = "edit.repeat",
                .text = QObject::tr("R&epeat"),
                .icon = "repeat",
                .shortcut = "Ctrl+R",
                .help = QObject::tr("Does the last move or turn again, with the duplicate that came before it."),
                .run =
                    [&] {
                      perform(document, QObject::tr("Repeat"), toolState.repeater().motionFor(document.draft()),
                              [&] { toolState.repeater().repeated(document.draft()); });
                    },
                .enabled = [&] { return !document.selection().empty() && toolState.repeater().canRepeat(); }});

  using Matrix = std::function<glm::dmat4(const glm::dmat3& axes, const glm::dvec3& pivot)>;
  const auto offer = [&](ui::Command command, const Matrix& matrix) {
    command.enabled = hasSelection;
    command.run = [&, scope, matrix, name = command.text] {
      const Id space = spaceOf(document.level(), document.selection().back());
      const glm::dmat3 axes = viewerAxes(scope(), space);
      if (const auto pivot = tools::pivotOf(document.level(), document.selection(), axes)) {
        performAndRecord(document, toolState, name, {false, matrix(axes, *pivot), space});
      }
    };
    commands.add(std::move(command));
  };
  const auto nudge = [&](const QString& id, const QString& text, const QString& shortcut, const glm::dvec3& direction) {
    offer({"nudge." + id, text, "", shortcut}, [&, direction](const glm::dmat3& axes, const glm::dvec3&) {
      return translation(axes * direction * toolState.snapping().grid);
    });
  };
  nudge("left", QObject::tr("Nudge Left"), "Ctrl+Left", {-1, 0, 0});
  nudge("right", QObject::tr("Nudge Right"), "Ctrl+Right", {1, 0, 0});
  nudge("away", QObject::tr("Nudge Away"), "Ctrl+Up", {0, 0, -1});
  nudge("nearer", QObject::tr("Nudge Nearer"), "Ctrl+Down", {0, 0, 1});
  nudge("up", QObject::tr("Nudge Up"), "Ctrl+PgUp", {0, 1, 0});
  nudge("down", QObject::tr("Nudge Down"), "Ctrl+PgDown", {0, -1, 0});
  const auto turning = [](double degrees) {
    return [degrees](const glm::dmat3& axes, const glm::dvec3& pivot) { return turnAbout(pivot, axes[1], degrees); };
  };
  offer({"turn.left", QObject::tr("Turn 90° Left"), "", ","}, turning(90));
  offer({"turn.right", QObject::tr("Turn 90° Right"), "", "."}, turning(-90));
}

}  // namespace limen::app
