// The designer's own keys and values, changed on several entries at once.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// A name that some of the entries have, with its text if they all have it and agree.
struct SharedCustom {
  std::string name;
  std::optional<std::string> text;
};

std::vector<SharedCustom> customsOf(const Level& level, const Selection& entries);

/// Adds it to those that lack it.
void setCustom(Level& level, const Selection& entries, const std::string& name, const std::string& text);
/// An empty `from` adds a new one without text. Refuses a name that one of the entries has already.
Result<> nameCustom(Level& level, const Selection& entries, const std::string& from, const std::string& to);
void removeCustom(Level& level, const Selection& entries, const std::string& name);

}  // namespace limen::inline edits
