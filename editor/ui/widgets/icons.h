// Icons tinted with the theme's text colour.
#pragma once

#include <QIcon>

#include "editor/engine/level/level.h"

namespace limen::ui {

/// `name` is looked up in resources/icons/, then in Bootstrap Icons.
QIcon icon(const QString& name);

QIcon iconOf(const Level& level, const Ref& ref);

QIcon swatch(const QColor& color);

inline QColor toQt(const Color& color) { return {color.red, color.green, color.blue}; }

}  // namespace limen::ui
