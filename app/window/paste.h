// Pastes clipboard contents and prefabs into the open level.
#pragma once

#include <QString>
#include <functional>

#include "editor/io/yaml/level_file.h"

namespace limen::app {

class MainWindow;

enum class PasteAt { pointer, samePosition };

/// Reads the level to paste, with paths relative to the file `origin`. Runs on a worker, so it must capture by value.
using ClippingReader = std::function<tl::expected<io::ParsedLevel, io::Failures>(const std::filesystem::path& origin)>;

/// Makes one undo step called `name`. Read errors are shown in a message box under `errorTitle`.
void pasteInto(MainWindow& window, const ClippingReader& read, PasteAt where, const QString& name,
               const QString& errorTitle, const std::function<void()>& onPasted = {});

}  // namespace limen::app
