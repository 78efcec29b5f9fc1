// Convex polygons in pixels, clockwise on the screen.
#pragma once

#include <span>

#include "renderer/core/camera.h"

namespace limen::renderer {

using ScreenPolygon = std::vector<glm::dvec2>;

inline double crossOf(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

double areaOf(const ScreenPolygon& polygon);

/// The polygon must be convex, in front of the eye, and clockwise as seen from there.
ScreenPolygon projectPolygon(std::span<const glm::dvec3> vertices, const ViewCamera& camera);

/// Keeps the part to the right of a directed line.
ScreenPolygon clipRightOf(const ScreenPolygon& polygon, const glm::dvec2& from, const glm::dvec2& to);
/// Whether clipRightOf() would keep all of it.
bool isRightOf(const ScreenPolygon& polygon, const glm::dvec2& from, const glm::dvec2& to);

/// Whether they come within a pixel of each other (SAT).
bool mayOverlap(const ScreenPolygon& a, const ScreenPolygon& b);

/// Appends a frustum plane for each edge.
void addSidePlanes(const ScreenPolygon& polygon, const ViewCamera& camera, std::vector<HalfSpace>& planes);

/// The min and max corners of the bounding rectangle.
std::array<glm::dvec2, 2> boundsOf(const std::vector<glm::dvec2>& outline);

/// The min and max corners of a large axis-aligned rectangle inside the polygon.
std::array<glm::dvec2, 2> inscribedRect(const ScreenPolygon& polygon);

}  // namespace limen::renderer
