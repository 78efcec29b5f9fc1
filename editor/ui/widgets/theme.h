// The program's colours.
#pragma once

namespace limen::ui {

enum class Theme { dark, light };

void applyTheme(Theme theme);
Theme themeInUse();

/// Applies it, and remembers it.
void chooseTheme(Theme theme);
Theme rememberedTheme();

}  // namespace limen::ui
