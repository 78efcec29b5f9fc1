// Keyboard commands that duplicate, nudge, rotate, mirror and align the selection, and Repeat.
#include "app/window/menus.h"
#include "editor/edits/transform/arrange.h"
#include "editor/edits/transform/transform.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/work_plane.h"

namespace limen::app {
namespace {

void applyStep(Document& document, const QString& name, const RepeatStep& step, const std::function<void()>& onDone) {
  document.history().applyInBackground(name, [step](Draft& draft) { return applyRepeatStep(draft, step); }, onDone);
}

void applyAndRecord(Document& document, ui::ToolState& toolState, const QString& name, const RepeatStep& step) {
  applyStep(document, name, step,
            [&, step, before = document.draft()] { toolState.repeater().record(step, before, document.draft()); });
}

/// The grid axes at the selection, rotated in steps of 90° so that X points right on the screen.
glm::dmat3 viewerAxes(const tools::ToolContext& context, const Id& space) {
  const auto pivot = tools::pivotOf(context.level(), context.selection, glm::dmat3(1));
  const auto foundPath = context.findPathTo(space, pivot.value_or(glm::dvec3(0)));
  if (!foundPath && space != context.space) return rotationBetween({0, 1, 0}, upOf(context.level(), space));
  const PortalPath path = foundPath.value_or(PortalPath{space});
  const glm::dmat3 frame = context.basisIn(path);
  const glm::dvec3 right = glm::transpose(glm::dmat3(context.cameraIn(path).viewMatrix()))[0];
  return lookRotation(tools::nearestAxis(frame, glm::cross(right, frame[1]) + frame[2] * 1e-9), frame[1]);
}

}  // namespace

void addTransformCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState,
                          const std::function<tools::ToolContext()>& context) {
  const auto hasSelection = [&] { return !document.selection().empty(); };
  commands.add({.id = "edit.duplicate",
                .text = tr("&Duplicate"),
                .icon = "files",
                .shortcut = "Ctrl+D",
                .run = [&] { applyAndRecord(document, toolState, tr("Duplicate"), {true}); },
                .enabled = hasSelection});
  const auto repeat = [&] {
    applyStep(document, tr("Repeat"), toolState.repeater().stepFor(document.draft()),
              [&] { toolState.repeater().continueFrom(document.draft()); });
  };
  commands.add({.id = "edit.repeat",
                .text = tr("R&epeat"),
                .icon = "repeat",
                .shortcut = "Ctrl+R",
                .help = tr("Repeats the last move or rotation, with the duplicate that came before it."),
                .run = repeat,
                .enabled = [&] { return !document.selection().empty() && toolState.repeater().canRepeat(); }});

  using MatrixFunction = std::function<glm::dmat4(const glm::dmat3& axes, const glm::dvec3& pivot)>;
  const auto addCommand = [&](ui::Command command, const MatrixFunction& matrix) {
    command.enabled = hasSelection;
    command.run = [&, context, matrix, name = command.text] {
      const Id space = spaceOf(document.level(), document.selection().back());
      const glm::dmat3 axes = viewerAxes(context(), space);
      if (const auto pivot = tools::pivotOf(document.level(), document.selection(), axes)) {
        applyAndRecord(document, toolState, name, {false, matrix(axes, *pivot), space});
      }
    };
    commands.add(std::move(command));
  };
  const auto addNudge = [&](const QString& id, const QString& text, const QString& keys, const glm::dvec3& direction) {
    addCommand({"nudge." + id, text, "", keys}, [&, direction](const glm::dmat3& axes, const glm::dvec3&) {
      return translation(axes * direction * toolState.snapping().grid);
    });
  };
  addNudge("left", tr("Nudge Left"), "Ctrl+Left", {-1, 0, 0});
  addNudge("right", tr("Nudge Right"), "Ctrl+Right", {1, 0, 0});
  addNudge("away", tr("Nudge Away"), "Ctrl+Up", {0, 0, -1});
  addNudge("nearer", tr("Nudge Nearer"), "Ctrl+Down", {0, 0, 1});
  addNudge("up", tr("Nudge Up"), "Ctrl+PgUp", {0, 1, 0});
  addNudge("down", tr("Nudge Down"), "Ctrl+PgDown", {0, -1, 0});
  const auto rotateBy = [](double degrees) {
    return [=](const glm::dmat3& axes, const glm::dvec3& pivot) { return rotationAbout(pivot, axes[1], degrees); };
  };
  addCommand({"turn.left", tr("Turn 90° Left"), "", ","}, rotateBy(90));
  addCommand({"turn.right", tr("Turn 90° Right"), "", "."}, rotateBy(-90));

  using Arrange = std::function<Result<>(Draft&, const Id& space, const glm::dmat3& axes)>;
  const auto addArrange = [&](const QString& id, const QString& text, const QString& keys, const Arrange& arrange) {
    const auto run = [&, context, arrange, name = QString(text).remove('&')] {
      const Id space = spaceOf(document.level(), document.selection().back());
      document.history().applyInBackground(
          name, [=, axes = viewerAxes(context(), space)](Draft& draft) { return arrange(draft, space, axes); });
    };
    commands.add({.id = id, .text = text, .shortcut = keys, .run = run, .enabled = hasSelection});
  };
  const auto mirrorAlong = [](int axis) {
    return [=](Draft& draft, const Id& space, const glm::dmat3& axes) -> Result<> {
      const std::optional<glm::dvec3> pivot = tools::pivotOf(draft.level, draft.selection, axes);
      if (pivot) mirrorSelection(draft.level, draft.selection, space, Plane::through(*pivot, axes[axis]));
      return {};
    };
  };
  addArrange("mirror.across", tr("Mirror &Left to Right"), "Ctrl+I", mirrorAlong(0));
  addArrange("mirror.vertical", tr("Mirror &Top to Bottom"), "", mirrorAlong(1));
  addArrange("mirror.depth", tr("Mirror &Near to Far"), "Ctrl+Shift+I", mirrorAlong(2));
  const auto addAlign = [&](const QString& id, const QString& text, const glm::dvec3& direction, double where = 1) {
    addArrange("align." + id, text, "", [=](Draft& draft, const Id& space, const glm::dmat3& axes) {
      return alignSelection(draft.level, draft.selection, space, axes * direction, where);
    });
  };
  addAlign("left", tr("Align &Left Sides"), {-1, 0, 0});
  addAlign("middle", tr("Align &Middles Across"), {1, 0, 0}, 0.5);
  addAlign("right", tr("Align &Right Sides"), {1, 0, 0});
  addAlign("top", tr("Align &Tops"), {0, 1, 0});
  addAlign("height", tr("Align Middles in &Height"), {0, 1, 0}, 0.5);
  addAlign("bottom", tr("Align &Bottoms"), {0, -1, 0});
  addAlign("near", tr("Align &Near Sides"), {0, 0, 1});
  addAlign("depth", tr("Align Middles in De&pth"), {0, 0, 1}, 0.5);
  addAlign("far", tr("Align &Far Sides"), {0, 0, -1});
  addArrange("align.distribute", tr("&Distribute Evenly"), "",
             [](Draft& draft, const Id& space, const glm::dmat3& axes) {
               return distributeSelection(draft.level, draft.selection, space, axes);
             });
}

}  // namespace limen::app
