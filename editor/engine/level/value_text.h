// Numbers, colours and names to and from text, the same in every locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

/// The shortest text that reads back as exactly this number.
std::string numberText(double number);

/// For people: "3 m", "2.5 cm" or "4 mm".
std::string lengthText(double metres);

/// A finite decimal number such as `-1.5`, `+.5` or `1e-3`, and nothing else.
std::optional<double> parseNumber(std::string_view text);

/// The same, but a comma may stand for the decimal point, and spaces may surround it.
std::optional<double> parseTypedNumber(std::string_view text);

/// "#rrggbb".
std::string colorText(Color color);

/// `#rrggbb` or `#rgb`, in either letter case.
std::optional<Color> parseColor(std::string_view text);

bool sameButForCase(std::string_view one, std::string_view other);

/// Without control characters, and cut short after about so many bytes.
std::string onOneLine(std::string_view text, std::size_t mostBytes);

/// The user's text in quotes, cut short and kept to one line, for a message.
std::string inQuotes(std::string_view text);

/// "; did you mean 'position'?" where one of `known` is a slip of the fingers away from `word`, and otherwise nothing.
std::string didYouMean(std::string_view word, std::span<const std::string> known);

}  // namespace limen::inline level
