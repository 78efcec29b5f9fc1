// The Face menu's commands, which align the textures of the selected faces.
#include "app/window/menus.h"
#include "editor/edits/brushes/texture_lock.h"

namespace limen::app {

void addFaceCommands(ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  using Faces = std::vector<FaceRef>;
  const auto add = [&](const QString& name, const QString& text, const QString& keys,
                       const std::function<void(Level&, const Faces&, const tools::Snapping&)>& change) {
    const auto run = [&, text, change] {
      document.history().applyInBackground(
          QString(text).remove('&'),
          [change, faces = toolState.selectedFaces(), snapping = toolState.snapping()](Draft& draft) -> Result<> {
            change(draft.level, faces, snapping);
            return {};
          });
    };
    commands.add({.id = "face." + name,
                  .text = text,
                  .shortcut = keys,
                  .help = tr("Acts on the faces that Paint and Align Faces has selected."),
                  .run = run,
                  .enabled = [&] { return !toolState.selectedFaces().empty(); }});
  };
  // The offset is in quarters of a grid step, and the angle in rotation steps.
  const auto addTransform = [&](const QString& name, const QString& text, const QString& keys, const glm::dvec2& offset,
                                const glm::dvec2& scale, double angle) {
    add(name, text, keys, [=](Level& level, const Faces& faces, const tools::Snapping& snapping) {
      transformTextures(level, faces, offset * (snapping.grid / 4), scale, angle * snapping.angle);
    });
  };
  const glm::dvec2 same(1);
  const double step = std::pow(2, 0.25);
  addTransform("left", tr("Shift Texture &Left"), "Alt+Left", {-1, 0}, same, 0);
  addTransform("right", tr("Shift Texture &Right"), "Alt+Right", {1, 0}, same, 0);
  addTransform("up", tr("Shift Texture &Up"), "Alt+Up", {0, -1}, same, 0);
  addTransform("down", tr("Shift Texture &Down"), "Alt+Down", {0, 1}, same, 0);
  addTransform("larger", tr("Enlar&ge Texture"), "Alt+PgUp", {}, same * step, 0);
  addTransform("smaller", tr("&Shrink Texture"), "Alt+PgDown", {}, same / step, 0);
  addTransform("anticlockwise", tr("Rotate Texture &Anticlockwise"), "Alt+,", {}, same, 1);
  addTransform("clockwise", tr("Rotate Texture &Clockwise"), "Alt+.", {}, same, -1);
  addTransform("flipAcross", tr("Flip Texture &Horizontally"), "Alt+Home", {}, {-1, 1}, 0);
  addTransform("flipDown", tr("Flip Texture &Vertically"), "Alt+End", {}, {1, -1}, 0);

  const auto addChange = [&](const QString& name, const QString& text, const QString& keys, const UvChange& change) {
    add(name, text, keys,
        [change](Level& level, const Faces& faces, const tools::Snapping&) { changeMapping(level, faces, change); });
  };
  addChange("fit", tr("&Fit Texture"), "Shift+F", fitToFace);
  addChange("justifyLeft", tr("Justify &Left"), "Alt+Shift+Left", justify(0, 0));
  addChange("justifyRight", tr("Justify &Right"), "Alt+Shift+Right", justify(0, 1));
  addChange("justifyTop", tr("Justify &Top"), "Alt+Shift+Up", justify(1, 0));
  addChange("justifyBottom", tr("Justify &Bottom"), "Alt+Shift+Down", justify(1, 1));
  addChange("centre", tr("Justify &Centre"), "Alt+Shift+Home", [](const glm::dvec2& min, const glm::dvec2& max) {
    return justify(0, 0.5)(min, max) * justify(1, 0.5)(min, max);
  });
  add("reset", tr("R&eset Alignment"), "Shift+R", [](Level& level, const Faces& faces, const tools::Snapping&) {
    editFaces(level, faces, [](FaceStyle& style) { style.uv.reset(); });
  });
  add("hide", tr("Draw or Do &Not Draw"), "", [](Level& level, const Faces& faces, const tools::Snapping&) {
    editFaces(level, faces, [](FaceStyle& style) { style.isDrawn = !style.isDrawn; });
  });

  const Edit lock = [](Draft& draft) -> Result<> {
    for (const Ref& ref : ofKind(withContents(draft.level, draft.selection), Kind::object))
      draft.level.objects.edit(ref.key, [&](Object& object) { lockTextures(draft.level, object); });
    return {};
  };
  commands.add({.id = "face.lock",
                .text = tr("Loc&k Textures to Selection"),
                .help = tr("From now on, the selected objects' textures move with them. Those of brushes always do."),
                .run = backgroundEdit(document, tr("Lock Textures"), lock),
                .enabled = [&] { return !document.selection().empty(); }});
}

}  // namespace limen::app
