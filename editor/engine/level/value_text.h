// Locale-independent formatting and parsing of numbers, colours and names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// The shortest text that round-trips exactly.
std::string numberText(double number);

/// For display: "3 m", "2.5 cm" or "4 mm".
std::string lengthText(double metres);

/// A finite decimal number such as `-1.5`, `+.5` or `1e-3`, and nothing else.
std::optional<double> parseNumber(std::string_view text);

/// For user input: also accepts a decimal comma and surrounding spaces.
std::optional<double> parseTypedNumber(std::string_view text);

/// "#rrggbb".
std::string colorText(Color color);

/// `#rrggbb` or `#rgb`, in either letter case.
std::optional<Color> parseColor(std::string_view text);

bool equalsIgnoreCase(std::string_view one, std::string_view other);

/// Replaces control characters with spaces, and truncates after about `maxBytes`.
std::string toSingleLine(std::string_view text, std::size_t maxBytes);

/// User text for a message: quoted, truncated and on one line.
std::string inQuotes(std::string_view text);

/// "; did you mean 'position'?" if one of `known` is within a small edit distance of `word`; otherwise empty.
std::string didYouMean(std::string_view word, std::span<const std::string> known);

}  // namespace limen::inline level
