#include "editor/engine/geometry/plan_shapes.h"

#include <algorithm>
#include <optional>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// Points as X and −Z, which is how they are seen from above.
using Contour = std::vector<glm::dvec2>;

double turnAt(const glm::dvec2& before, const glm::dvec2& point, const glm::dvec2& after) {
  return (point.x - before.x) * (after.y - point.y) - (point.y - before.y) * (after.x - point.x);
}

bool isConvexContour(const Contour& contour) {
  for (std::size_t index = 0; index < contour.size(); ++index) {
    if (turnAt(contour[index], contour[(index + 1) % contour.size()], contour[(index + 2) % contour.size()]) < -1e-12)
      return false;
  }
  return true;
}

/// Joins two convex pieces across an edge that they share, if the result is convex.
bool joinAcrossEdge(Contour& piece, const Contour& other) {
  for (std::size_t edge = 0; edge < other.size(); ++edge) {
    const auto start = std::ranges::find(piece, other[(edge + 1) % other.size()]);
    if (start == piece.end() || piece[(start - piece.begin() + 1) % piece.size()] != other[edge]) continue;
    Contour joined(piece.begin(), start + 1);
    for (std::size_t step = 2; step < other.size(); ++step) joined.push_back(other[(edge + step) % other.size()]);
    joined.insert(joined.end(), start + 1, piece.end());
    if (!isConvexContour(joined)) return false;
    piece = std::move(joined);
    return true;
  }
  return false;
}

/// Ear clipping, and then Hertel–Mehlhorn merging. The contour must be simple and anticlockwise.
std::vector<Contour> convexPiecesOf(Contour contour) {
  std::vector<Contour> pieces;
  for (std::size_t failures = 0; !isConvexContour(contour) && failures < contour.size(); ++failures) {
    const Contour ear(contour.begin(), contour.begin() + 3);
    const auto isInEar = [&](const glm::dvec2& point) {
      return std::min({turnAt(ear[0], ear[1], point), turnAt(ear[1], ear[2], point), turnAt(ear[2], ear[0], point)}) >=
             -1e-12;
    };
    if (turnAt(ear[0], ear[1], ear[2]) > 1e-12 && std::none_of(contour.begin() + 3, contour.end(), isInEar)) {
      pieces.push_back(ear);
      contour.erase(contour.begin() + 1);
      failures = 0;
    }
    std::ranges::rotate(contour, contour.begin() + 1);
  }
  pieces.push_back(contour);
  for (std::size_t index = pieces.size(); index-- > 0;) {
    const auto piece = pieces.begin() + static_cast<std::ptrdiff_t>(index);
    if (std::any_of(piece + 1, pieces.end(), [&](Contour& later) { return joinAcrossEdge(later, *piece); }))
      pieces.erase(piece);
  }
  return pieces;
}

/// Without corners at which it runs straight on, so that each wall is one face.
Contour straightened(const Contour& contour, bool isClosed) {
  Contour kept;
  const std::size_t count = contour.size();
  for (std::size_t index = 0; index < count; ++index) {
    const bool isEnd = !isClosed && (index == 0 || index + 1 == count);
    const double turn = turnAt(contour[(index + count - 1) % count], contour[index], contour[(index + 1) % count]);
    if (isEnd || std::abs(turn) > 1e-12) kept.push_back(contour[index]);
  }
  return kept;
}

/// For each edge, the anticlockwise quad between it and a parallel line on its right. Neighbours meet at a mitre.
std::vector<Contour> mitredBandOf(const Contour& contour, double width, bool isClosed) {
  const std::size_t count = contour.size();
  const std::size_t edges = isClosed ? count : count - 1;
  const auto rightOf = [&](std::size_t edge) {
    const glm::dvec2 along = glm::normalize(contour[(edge + 1) % count] - contour[edge]);
    return glm::dvec2(along.y, -along.x);
  };
  const auto mitreAt = [&](std::size_t corner) {
    const glm::dvec2 before = rightOf(isClosed ? (corner + count - 1) % count : std::max<std::size_t>(corner, 1) - 1);
    const glm::dvec2 after = rightOf(std::min(corner, edges - 1));
    return contour[corner] + (before + after) * (width / std::max(0.02, 1 + glm::dot(before, after)));
  };
  std::vector<Contour> quads;
  for (std::size_t edge = 0; edge < edges; ++edge) {
    const std::size_t next = (edge + 1) % count;
    Contour quad{contour[next], contour[edge], mitreAt(edge), mitreAt(next)};
    // The mitres of a short edge cross each other.
    if (glm::dot(quad[3] - quad[2], quad[0] - quad[1]) <= kEpsilon)
      quad = {quad[0], quad[1], (quad[2] + quad[3]) / 2.0};
    quads.push_back(std::move(quad));
  }
  return quads;
}

struct Footprints {
  std::vector<Contour> interior;
  std::vector<Contour> band;
};

Footprints footprintsOf(const Object& object, bool needsPieces) {
  Contour contour;
  for (const glm::dvec2& corner : object.corners()) contour.emplace_back(corner.x, -corner.y);
  if (contour.size() < 2) return {};
  if (object.shape() == Shape::trim) {
    const bool isClosed = contour.front() == contour.back();
    if (isClosed) contour.pop_back();
    std::ranges::reverse(contour);
    return {{}, mitredBandOf(straightened(contour, isClosed), object.thickness(), isClosed)};
  }
  if (!isAnticlockwise(object.corners())) std::ranges::reverse(contour);
  contour = straightened(contour, true);
  if (contour.size() < 3) return {};
  return {needsPieces ? convexPiecesOf(contour) : std::vector<Contour>{contour},
          object.shape() == Shape::plan ? mitredBandOf(contour, object.thickness(), true) : std::vector<Contour>()};
}

/// The convex pieces of a plan's floor or ceiling, which reaches under its walls.
std::vector<Contour> slabPiecesOf(std::vector<Contour> interior, const std::vector<Contour>& band) {
  Object outline;
  outline.edit().shape = Shape::prism;
  for (const Contour& wall : band) outline.edit().corners.push_back(wall[2]);
  const bool hasTriangle = std::ranges::any_of(band, [](const Contour& wall) { return wall.size() < 4; });
  if (!hasTriangle && checkFreeShape(outline)) return convexPiecesOf(straightened(outline.corners(), true));
  // The walls run into each other, so they have no simple outline.
  interior.insert(interior.end(), band.begin(), band.end());
  return interior;
}

/// Without `label`, each face is labelled by its direction.
Solid extruded(const Contour& contour, double bottom, double top, std::optional<Face> label = {}) {
  Solid solid = transformed(prism(straightened(contour, true), bottom, top), poseOf({}, {-90, 0, 0}));
  for (Polygon& face : solid.faces) face.face = label.value_or(faceToward(face.plane.normal));
  return solid;
}

}  // namespace

bool isAnticlockwise(const std::vector<glm::dvec2>& corners) {
  double area = 0;
  for (std::size_t index = 2; index < corners.size(); ++index)
    area += turnAt(corners[0], corners[index - 1], corners[index]);
  return area < 0;
}

std::vector<Solid> planSolidsOf(const Object& object) {
  const auto [interior, band] = footprintsOf(object, true);
  std::vector<Solid> solids;
  if (object.shape() != Shape::plan) {
    for (const Contour& piece : object.shape() == Shape::prism ? interior : band)
      solids.push_back(extruded(piece, 0, object.height()));
    return solids;
  }
  for (const Contour& wall : band) {
    const glm::dvec2 along = wall[0] - wall[1];
    solids.push_back(extruded(wall, 0, object.height(), faceToward({along.y, 0, along.x})));
  }
  for (const Contour& piece : slabPiecesOf(interior, band)) {
    solids.push_back(extruded(piece, -object.thickness(), 0, Face::bottom));
    solids.push_back(extruded(piece, object.height(), object.height() + object.thickness(), Face::top));
  }
  return solids;
}

Aabb planBoundsOf(const Object& object) {
  const auto [interior, band] = footprintsOf(object, false);
  const double slab = object.shape() == Shape::plan ? object.thickness() : 0;
  Aabb bounds;
  for (const Contour& piece : band.empty() ? interior : band) {
    for (const glm::dvec2& point : piece)
      bounds.include({{point.x, -slab, -point.y}, {point.x, object.height() + slab, -point.y}});
  }
  return bounds;
}

}  // namespace limen::inline geometry
