// Icons in the colour of the theme's text.
#pragma once

#include <QIcon>

#include "editor/engine/level/level.h"

namespace limen::ui {

/// By the name of a file in resources/icons/, or else of one of Bootstrap Icons.
QIcon icon(const QString& name);

/// The icon for one of a level's entries.
QIcon iconOf(const Level& level, const Ref& ref);

QIcon swatch(const QColor& color);

inline QColor toQt(const Color& color) { return {color.red, color.green, color.blue}; }

}  // namespace limen::ui
