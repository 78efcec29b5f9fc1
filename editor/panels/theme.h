// The program's colours.
#pragma once

namespace limen {

enum class Theme { dark, light };

void applyTheme(Theme theme);

}  // namespace limen
