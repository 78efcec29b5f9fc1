// Evaluates arithmetic that is typed into a number field.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace limen::inline edits {

/// Supports + − * / and brackets, as in "2*(1,5+1)". A comma is a decimal point. Empty if invalid or not finite.
std::optional<double> evaluate(std::string_view text);

/// Parses "+=2", "-=2", "*=2" or "/=2" into a function of the old value. Empty for any other text.
std::function<double(double)> parseAdjustment(std::string_view text);

}  // namespace limen::inline edits
