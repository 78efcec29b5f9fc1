// A dialog that asks for the coordinates of a point.
#pragma once

#include <QWidget>
#include <glm/glm.hpp>
#include <optional>

namespace limen::ui {

/// Nothing if it is cancelled. `question` is plain text.
std::optional<glm::dvec3> askForPoint(QWidget& parent, const QString& title, const QString& question,
                                      const glm::dvec3& initial);

}  // namespace limen::ui
