// Sums typed into a field.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace limen::inline edits {

/// Numbers with + − * / and brackets, such as "2*(1,5+1)". A comma is a decimal point. Nothing unless it is finite.
std::optional<double> evaluate(std::string_view text);

/// What typing "+=2", "-=2", "*=2" or "/=2" does to a number. Empty for any other text.
std::function<double(double)> adjustmentIn(std::string_view text);

}  // namespace limen::inline edits
