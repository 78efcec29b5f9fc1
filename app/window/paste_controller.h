// Pastes clipboard contents and prefabs into the open level.
#pragma once

#include "editor/edits/clipboard.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/state/tool_state.h"
#include "editor/ui/viewport/viewport_layout.h"

namespace limen::app {

enum class PasteAt { pointer, samePosition };

/// Reads the level to paste, with paths relative to the file `origin`. Runs on a worker, so it must capture by value.
using ClippingReader = std::function<tl::expected<io::ParsedLevel, io::Failures>(const std::filesystem::path& origin)>;

class PasteController {
 public:
  PasteController(Document& document, ui::ToolState& toolState, ui::StatusMessages& status,
                  ui::ViewportLayout& viewports)
      : document_(document), toolState_(toolState), status_(status), viewports_(viewports) {}

  /// Makes one undo step called `name`. Read errors are shown in a message box under `errorTitle`.
  void paste(const ClippingReader& read, PasteAt where, const QString& name, const QString& errorTitle,
             const std::function<void()>& onPasted = {}, const std::optional<ClipboardSource>& cut = {});

  /// Under the pointer, or else ahead of the camera.
  SurfaceTarget targetSurface() const;

 private:
  Document& document_;
  ui::ToolState& toolState_;
  ui::StatusMessages& status_;
  ui::ViewportLayout& viewports_;
};

}  // namespace limen::app
