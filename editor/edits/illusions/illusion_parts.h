// What the illusions are built from.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The only selected entry, if it is an upright, static object of one of these shapes. `wanted` names them.
Result<Object> selectedShape(const Draft& draft, std::initializer_list<Shape> shapes, const std::string& wanted);

/// An empty space with the sky, light, fog and gravity of another.
Id addSpaceLike(Level& level, const Id& other, const Id& wanted);

Object shapeAt(const Id& id, const Id& space, Shape shape, const glm::dmat4& pose, const glm::dvec3& size,
               const Id& material);
Portal portalAt(const Id& id, const Id& space, const glm::dmat4& pose, const glm::dvec2& size);
/// The same opening, facing the other way: as an exit, it leaves a traveller where it is.
glm::dmat4 turnedAround(const glm::dmat4& pose);

/// A coloured shape that tells one space from another. `index` of `count` chooses its colour and its shape.
void addLandmark(Level& level, const Id& space, const glm::dmat4& pose, double size, int index, int count);

/// `hue` is a fraction of the colour wheel, starting at red.
Color pastel(double hue);

}  // namespace limen::inline edits
