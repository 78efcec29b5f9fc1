// Sums typed into a field.
#pragma once

#include <optional>
#include <string_view>

namespace limen {

/// Numbers with + − * / and brackets, such as "2*(1,5+1)". A comma is a decimal point. Nothing unless it is finite.
std::optional<double> evaluate(std::string_view text);

}  // namespace limen
