// One widget for each type of property.
#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>

#include "editor/engine/level/properties/properties.h"
#include "editor/ui/widgets/live_line_edit.h"

namespace limen::ui {

/// Makes each selected entry's new value from its old one, so that a vector's other numbers can stay as they are.
/// It must own all that it uses.
using ValueChange = std::function<Value(const Value&)>;

struct EditorHooks {
  /// Returns whether the change was made.
  std::function<bool(const ValueChange&, Typing)> change;
  /// The ids that a property of Type::id or Type::ids may name.
  std::function<std::vector<std::pair<QString, QIcon>>()> choices;
  /// The ids that a property of Type::ids stands for while it is left out.
  std::function<std::vector<Id>()> automaticIds;
  /// Where a property of Type::path starts from.
  std::function<std::filesystem::path()> folder;
};

struct ValueEditor {
  QWidget* widget = nullptr;
  /// One value for each selected entry. Where they differ, it shows that they do.
  std::function<void(const std::vector<Value>&)> show;
};

ValueEditor makeValueEditor(const Property& property, const EditorHooks& hooks);

}  // namespace limen::ui
