// Edits the user-defined key/value properties of several entries at once.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A property of at least one entry. `text` is set only if all entries have the same value.
struct SharedCustomProperty {
  std::string name;
  std::optional<std::string> text;
};

std::vector<SharedCustomProperty> customPropertiesOf(const Level& level, const Selection& entries);

/// Adds the property to entries that lack it.
void setCustomProperty(Level& level, const Selection& entries, const std::string& name, const std::string& text);
/// An empty `from` adds an empty property. Fails if one of the entries already has `to`.
Result<> renameCustomProperty(Level& level, const Selection& entries, const std::string& from, const std::string& to);
void removeCustomProperty(Level& level, const Selection& entries, const std::string& name);

}  // namespace limen::inline edits
