// An editor widget for each PropertyType.
#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>

#include "editor/engine/level/properties/properties.h"
#include "editor/ui/widgets/live_line_edit.h"

namespace limen::ui {

/// Maps each selected entry's old value to its new one, so that editing one vector component keeps the others.
/// It may run on another thread, so it must capture by value.
using ValueChange = std::function<Value(const Value&)>;

using Choices = std::vector<std::pair<QString, QIcon>>;

struct EditorHooks {
  /// Returns whether the change was made.
  std::function<bool(const ValueChange&, Typing)> change;
  /// The ids that a PropertyType::id or PropertyType::ids property may refer to.
  std::function<Choices()> choices;
  /// The ids that an unset PropertyType::ids property defaults to.
  std::function<std::vector<Id>()> automaticIds;
  /// The folder that a PropertyType::path property is relative to.
  std::function<std::filesystem::path()> folder;
};

struct ValueEditor {
  QWidget* widget = nullptr;
  /// Takes one value per selected entry, and shows a "mixed" state if they differ.
  std::function<void(const std::vector<Value>&)> show;
};

ValueEditor makeValueEditor(const Property& property, const EditorHooks& hooks);

}  // namespace limen::ui
