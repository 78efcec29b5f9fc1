// Convex outlines in pixels, clockwise on the picture.
#pragma once

#include <span>

#include "renderer/camera.h"

namespace limen::render {

using Window = std::vector<glm::dvec2>;

inline double crossOf(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

double areaOf(const Window& window);

/// Of a convex polygon that lies ahead of the eye and runs clockwise from there.
Window windowOf(std::span<const glm::dvec3> corners, const Lens& lens);

/// What lies on the right hand of a line.
Window partRightOf(const Window& window, const glm::dvec2& from, const glm::dvec2& to);

/// Whether they come within a pixel of each other.
bool mayOverlap(const Window& one, const Window& other);

/// Appends a half-space for each of its sides.
void addSides(const Window& window, const Lens& lens, std::vector<HalfSpace>& halves);

/// The corners of an outline's bounding rectangle: low, then high.
std::array<glm::dvec2, 2> boundsOf(const std::vector<glm::dvec2>& outline);

/// Likewise of a large rectangle inside it.
std::array<glm::dvec2, 2> boundsWithin(const Window& window);

}  // namespace limen::render
