#include "editor/engine/scene/mesh_builder.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "renderer/core/occluder_mesh.h"

namespace limen::scene {
namespace {

constexpr std::size_t kMaxOccluderFaces = 48;
/// Roughly how many grid cells a subdivided mesh may have.
constexpr double kMaxSubdivisionCells = 4000;

/// The planes around a room's interior, or around the bounds of a plan's, facing out of it.
std::vector<Plane> interiorPlanesOf(Object room) {
  if (!room.isRoom()) return {};
  if (room.shape() == Shape::room) room.edit().shape = Shape::box;
  const Solid interior = room.shape() == Shape::plan ? boxSolid(interiorBoundsOf(room)) : solidsOf(room).front();
  std::vector<Plane> sides;
  sides.reserve(interior.faces.size());
  for (const Polygon& face : interior.faces) sides.push_back(face.plane);
  return sides;
}

bool isInnerFace(const Polygon& polygon, const Object& object, const std::vector<Plane>& interior) {
  if (object.shape() == Shape::plan) return isInteriorFace(polygon);
  return std::ranges::any_of(interior, [&](const Plane& side) {
    return glm::dot(side.normal, polygon.plane.normal) < -1 + 1e-9 &&
           std::abs(side.offset + polygon.plane.offset) < kEpsilon;
  });
}

/// An exit portal may be sunk into a wall, so its view begins inside that wall. A room's inner faces therefore extend a
/// little into their neighbours, or the floor would have a gap at the sill. Vertices that a cut exposes do not move.
Polygon extendedIntoWalls(Polygon face, const std::vector<Plane>& interior, const std::vector<const Polygon*>& others,
                          double depth) {
  for (glm::dvec3& vertex : face.vertices) {
    const auto isHere = [&](const glm::dvec3& other) { return glm::distance(other, vertex) < kEpsilon; };
    const auto touches = [&](const Polygon* other) { return std::ranges::any_of(other->vertices, isHere); };
    if (std::ranges::any_of(others, touches)) continue;
    glm::dvec3 outward(0);
    for (const Plane& side : interior) {
      if (std::abs(side.distanceTo(vertex)) < kEpsilon) outward += side.normal;
    }
    vertex += (outward - face.plane.normal * glm::dot(outward, face.plane.normal)) * depth;
  }
  return face;
}

/// Whether an edge is halved depends only on its length, so neighbouring triangles agree and leave no crack.
void subdivide(std::array<glm::dvec3, 3> triangle, double maxEdge, std::vector<glm::dvec3>& positions) {
  const auto edgeLength = [&](int first) { return glm::distance(triangle[first], triangle[(first + 1) % 3]); };
  const int longest = maxEdge > 0 ? std::ranges::max({0, 1, 2}, {}, edgeLength) : 0;
  if (maxEdge == 0 || edgeLength(longest) <= maxEdge) {
    positions.insert(positions.end(), triangle.begin(), triangle.end());
    return;
  }
  std::ranges::rotate(triangle, triangle.begin() + longest);
  const glm::dvec3 middle = (triangle[0] + triangle[1]) / 2.0;
  subdivide({triangle[0], middle, triangle[2]}, maxEdge, positions);
  subdivide({middle, triangle[1], triangle[2]}, maxEdge, positions);
}

/// A polygon that is drawn.
struct StyledPolygon {
  const Polygon* polygon;
  std::uint32_t slot;
  std::optional<UvAxes> uv;
};

std::vector<StyledPolygon> styledPolygonsOf(const CsgResult& csg, const FaceStyler* styler) {
  std::vector<StyledPolygon> polygons;
  for (const Polygon& polygon : csg.surface) {
    if (!styler || styler->isPlain()) {
      polygons.push_back({&polygon, static_cast<std::uint32_t>(polygon.face)});
    } else if (const FaceStyle style = styler->styleOf(polygon); style.isDrawn) {
      polygons.push_back({&polygon, styler->slotOf(style), style.uv});
    }
  }
  return polygons;
}

std::vector<renderer::OccluderFace> occludersOf(std::vector<StyledPolygon> polygons, const Object& object,
                                                const std::vector<Plane>& interior) {
  std::erase_if(polygons, [](const StyledPolygon& styled) { return styled.polygon->curved; });
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(polygons.size());
  for (const StyledPolygon& styled : polygons) ranked.emplace_back(-areaOf(*styled.polygon), ranked.size());
  std::ranges::sort(ranked);
  std::vector<renderer::OccluderFace> occluders;
  for (const auto& [area, index] : ranked | std::views::take(kMaxOccluderFaces)) {
    const Polygon& polygon = *polygons[index].polygon;
    occluders.push_back(
        {polygon.vertices, polygon.plane.normal, polygons[index].slot, isInnerFace(polygon, object, interior)});
  }
  return occluders;
}

/// The vertices added from now on use this material slot.
void beginSubmesh(renderer::Mesh& mesh, std::uint32_t slot, bool canMerge = true) {
  if (canMerge && !mesh.submeshes.empty() && mesh.submeshes.back().slot == slot) return;
  mesh.submeshes.push_back({static_cast<std::uint32_t>(mesh.vertices.size()), 0, slot});
}

/// Fills in the indices, submesh counts and bounds of a mesh that has three vertices per triangle.
void finishTriangleList(renderer::Mesh& mesh) {
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  auto end = static_cast<std::uint32_t>(mesh.indices.size());
  for (renderer::Submesh& submesh : std::views::reverse(mesh.submeshes))
    submesh.count = std::exchange(end, submesh.first) - submesh.first;
  Aabb bounds;
  for (const renderer::Vertex& vertex : mesh.vertices) bounds.include(glm::dvec3(vertex.position));
  mesh.min = bounds.min;
  mesh.max = bounds.max;
}

}  // namespace

std::shared_ptr<const renderer::Mesh> meshOf(const Object& object, const CsgResult& csg, double maxEdge,
                                             const FaceStyler* styler) {
  if (maxEdge > 0) {
    double area = 0;
    for (const Polygon& polygon : csg.surface) area += areaOf(polygon);
    maxEdge = std::max({maxEdge, std::sqrt(area / kMaxSubdivisionCells),
                        glm::length(object.isFreeShape() ? localBoundsOf(object).size() : object.size()) / 256});
  }
  renderer::Mesh mesh;
  const auto add = [&](const Polygon& polygon, const StyledPolygon& styled) {
    beginSubmesh(mesh, styled.slot, mesh.submeshes.size() > mesh.interiorSubmeshes);
    std::vector<glm::dvec3> positions;
    for (const auto& triangle : trianglesOf(polygon)) subdivide(triangle, maxEdge, positions);
    for (const glm::dvec3& position : positions) {
      mesh.vertices.push_back({position, shadingNormal(object, polygon, position)});
      if (!polygon.curved && !styled.uv) continue;
      const glm::dvec3 source = polygon.curved ? glm::dvec3(unwrappedUv(object, polygon, position), 0) : position;
      mesh.vertices.back().uv = styled.uv.value_or(UvAxes()).at(source);
      mesh.vertices.back().uvSource = renderer::UvSource::vertex;
    }
  };
  const std::vector<Plane> interior = interiorPlanesOf(object);
  for (const Plane& side : interior) mesh.interiorPlanes.emplace_back(-side.normal, side.offset);
  std::vector<StyledPolygon> polygons = styledPolygonsOf(csg, styler);
  mesh.occluders = occludersOf(polygons, object, interior);
  std::ranges::stable_sort(polygons, {}, &StyledPolygon::slot);
  std::vector<const Polygon*> others;
  for (const Polygon& polygon : csg.surface) {
    if (!isInnerFace(polygon, object, interior)) others.push_back(&polygon);
  }
  const double overlap = std::min(1.5 * kFlushTolerance, object.thickness() / 2);
  for (const StyledPolygon& styled : polygons) {
    if (isInnerFace(*styled.polygon, object, interior))
      add(extendedIntoWalls(*styled.polygon, interior, others, overlap), styled);
  }
  mesh.interiorSubmeshes = mesh.submeshes.size();
  for (const StyledPolygon& styled : polygons) {
    if (!isInnerFace(*styled.polygon, object, interior)) add(*styled.polygon, styled);
  }
  finishTriangleList(mesh);
  if (std::ranges::any_of(csg.surface, [](const Polygon& polygon) { return polygon.curved; }))
    mesh.occluderMesh = std::make_shared<const renderer::OccluderMesh>(mesh);
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

std::shared_ptr<const renderer::Mesh> capsuleMesh(double radius, double height) {
  constexpr int kRings = 12;
  constexpr int kSectors = 24;
  const double halfShaft = std::max(height / 2 - radius, 0.0);
  // The equator is duplicated, once for each end of the cylindrical shaft.
  const auto vertex = [&](int ring, int sector) {
    const bool upper = ring <= kRings / 2;
    const double polarAngle = 180.0 * (upper ? ring : ring - 1) / kRings;
    const glm::dvec3 normal = rotationMatrix({polarAngle, 360.0 * sector / kSectors, 0})[1];
    const glm::dvec3 position = normal * radius + glm::dvec3(0, upper ? halfShaft : -halfShaft, 0);
    return renderer::Vertex{.position = position, .normal = normal, .uvSource = renderer::UvSource::vertex};
  };
  renderer::Mesh mesh;
  for (int ring = 0; ring <= kRings; ++ring) {
    for (int sector = 0; sector < kSectors; ++sector) {
      const bool isVisor = (ring == 3 || ring == 4) && std::abs(2 * sector + 1 - kSectors) < kSectors / 3;
      beginSubmesh(mesh, isVisor ? 1 : 0);
      mesh.vertices.insert(mesh.vertices.end(),
                           {vertex(ring, sector), vertex(ring + 1, sector), vertex(ring + 1, sector + 1),
                            vertex(ring, sector), vertex(ring + 1, sector + 1), vertex(ring, sector + 1)});
    }
  }
  finishTriangleList(mesh);
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

}  // namespace limen::scene
