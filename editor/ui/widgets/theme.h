// The dark and light colour themes.
#pragma once

namespace limen::ui {

enum class Theme { dark, light };

void applyTheme(Theme theme);
Theme currentTheme();

/// Applies the theme and stores it in QSettings.
void applyAndSaveTheme(Theme theme);
Theme savedTheme();

}  // namespace limen::ui
