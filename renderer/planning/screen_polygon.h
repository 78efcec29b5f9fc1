// Convex outlines in pixels, clockwise on the picture.
#pragma once

#include <span>

#include "renderer/core/camera.h"

namespace limen::renderer {

using ScreenPolygon = std::vector<glm::dvec2>;

inline double crossOf(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

double areaOf(const ScreenPolygon& window);

/// Of a convex polygon that lies ahead of the eye and runs clockwise from there.
ScreenPolygon windowOf(std::span<const glm::dvec3> corners, const ViewCamera& lens);

/// What lies on the right hand of a line.
ScreenPolygon partRightOf(const ScreenPolygon& window, const glm::dvec2& from, const glm::dvec2& to);

/// Whether they come within a pixel of each other.
bool mayOverlap(const ScreenPolygon& one, const ScreenPolygon& other);

/// Appends a half-space for each of its sides.
void addSides(const ScreenPolygon& window, const ViewCamera& lens, std::vector<HalfSpace>& halves);

/// The corners of an outline's bounding rectangle: low, then high.
std::array<glm::dvec2, 2> boundsOf(const std::vector<glm::dvec2>& outline);

/// Likewise of a large rectangle inside it.
std::array<glm::dvec2, 2> boundsWithin(const ScreenPolygon& window);

}  // namespace limen::renderer
