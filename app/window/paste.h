// Brings clippings and prefabs into the open level, where the designer points.
#pragma once

#include <QString>
#include <functional>

#include "editor/io/yaml/level_file.h"

namespace limen::app {

class MainWindow;

enum class PasteAt { pointer, sameSpot };

/// Reads it in the background, with its paths starting from the level file `origin`. It must own all that it uses.
using ReadPart = std::function<tl::expected<io::ParsedLevel, io::Failures>(const std::filesystem::path& origin)>;

/// One undo step called `name`.
/// What could not be read is explained under the heading `refusal`.
void pasteInto(MainWindow& window, const ReadPart& read, PasteAt where, const QString& name, const QString& refusal,
               const std::function<void()>& onPasted = {});

}  // namespace limen::app
