#include "editor/engine/scene/mesh_builder.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::scene {
namespace {

constexpr std::size_t kMaxScreens = 48;
/// Of a mesh that is split, roughly.
constexpr double kMaxGrains = 4000;

/// The planes around a room's inside, facing out of it.
std::vector<Plane> hollowOf(Object room) {
  if (room.shape != Shape::room) return {};
  room.shape = Shape::box;
  std::vector<Plane> sides;
  const std::vector<Solid> solids = solidsOf(room);
  for (const Polygon& face : solids.front().faces) sides.push_back(face.plane);
  return sides;
}

bool linesHollow(const Polygon& polygon, const std::vector<Plane>& hollow) {
  return std::ranges::any_of(hollow, [&](const Plane& side) {
    return glm::dot(side.normal, polygon.plane.normal) < -1 + 1e-9 &&
           std::abs(side.offset + polygon.plane.offset) < kEpsilon;
  });
}

/// An exit may be sunk into a wall, and its view then begins inside that wall. So a room's inner faces reach a
/// little way into their neighbours, and the floor has no gap at the sill. Corners that a cut lays bare stay put.
Polygon tuckedIn(Polygon lining, const std::vector<Plane>& hollow, const std::vector<const Polygon*>& others,
                 double depth) {
  for (glm::dvec3& corner : lining.corners) {
    const auto isHere = [&](const glm::dvec3& other) { return glm::distance(other, corner) < kEpsilon; };
    if (std::ranges::any_of(others,
                            [&](const Polygon* other) { return std::ranges::any_of(other->corners, isHere); })) {
      continue;
    }
    glm::dvec3 outward(0);
    for (const Plane& side : hollow) {
      if (std::abs(side.distanceTo(corner)) < kEpsilon) outward += side.normal;
    }
    corner += (outward - lining.plane.normal * glm::dot(outward, lining.plane.normal)) * depth;
  }
  return lining;
}

/// Each side is halved until it is short enough, whichever triangle it is in, so neighbours leave no crack.
void split(std::array<glm::dvec3, 3> triangle, double grain, std::vector<glm::dvec3>& corners) {
  const auto side = [&](int first) { return glm::distance(triangle[first], triangle[(first + 1) % 3]); };
  const int longest = grain > 0 ? std::ranges::max({0, 1, 2}, {}, side) : 0;
  if (grain == 0 || side(longest) <= grain) {
    corners.insert(corners.end(), triangle.begin(), triangle.end());
    return;
  }
  std::ranges::rotate(triangle, triangle.begin() + longest);
  const glm::dvec3 middle = (triangle[0] + triangle[1]) / 2.0;
  split({triangle[0], middle, triangle[2]}, grain, corners);
  split({middle, triangle[1], triangle[2]}, grain, corners);
}

std::vector<renderer::OccluderFace> screensOf(const CsgResult& form, const std::vector<Plane>& hollow) {
  std::vector<std::pair<double, const Polygon*>> ranked;
  for (const Polygon& polygon : form.surface) {
    if (!polygon.curved) ranked.emplace_back(-areaOf(polygon), &polygon);
  }
  std::ranges::sort(ranked);
  std::vector<renderer::OccluderFace> screens;
  for (const auto& [area, polygon] : ranked | std::views::take(kMaxScreens)) {
    screens.push_back({polygon->corners, polygon->plane.normal, static_cast<std::uint32_t>(polygon->face),
                       linesHollow(*polygon, hollow)});
  }
  return screens;
}

/// The vertices from now on have this slot.
void usePart(renderer::Mesh& mesh, std::uint32_t slot, bool mayJoin = true) {
  if (mayJoin && !mesh.submeshes.empty() && mesh.submeshes.back().slot == slot) return;
  mesh.submeshes.push_back({static_cast<std::uint32_t>(mesh.vertices.size()), 0, slot});
}

/// Its vertices come three a triangle.
std::shared_ptr<const renderer::Mesh> finished(renderer::Mesh mesh) {
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  auto end = static_cast<std::uint32_t>(mesh.indices.size());
  for (renderer::Submesh& part : std::views::reverse(mesh.submeshes))
    part.count = std::exchange(end, part.first) - part.first;
  Aabb bounds;
  for (const renderer::Vertex& vertex : mesh.vertices) bounds.include(glm::dvec3(vertex.position));
  mesh.low = bounds.low;
  mesh.high = bounds.high;
  return std::make_shared<const renderer::Mesh>(std::move(mesh));
}

}  // namespace

std::shared_ptr<const renderer::Mesh> meshOf(const Object& object, const CsgResult& form, double grain) {
  if (grain > 0) {
    double area = 0;
    for (const Polygon& polygon : form.surface) area += areaOf(polygon);
    grain = std::max({grain, std::sqrt(area / kMaxGrains), glm::length(object.size) / 256});
  }
  renderer::Mesh mesh;
  const auto add = [&](const Polygon& polygon) {
    usePart(mesh, static_cast<std::uint32_t>(polygon.face), mesh.submeshes.size() > mesh.lining);
    std::vector<glm::dvec3> corners;
    for (const auto& triangle : trianglesOf(polygon)) split(triangle, grain, corners);
    for (const glm::dvec3& corner : corners) {
      mesh.vertices.push_back({corner, shadingNormal(object, polygon, corner)});
      if (!polygon.curved) continue;
      mesh.vertices.back().uv = unrolled(object, polygon, corner);
      mesh.vertices.back().unwrap = renderer::UvSource::own;
    }
  };
  const std::vector<Plane> hollow = hollowOf(object);
  for (const Plane& side : hollow) mesh.hollow.emplace_back(-side.normal, side.offset);
  std::vector<const Polygon*> linings;
  std::vector<const Polygon*> others;
  for (const Polygon& polygon : form.surface) (linesHollow(polygon, hollow) ? linings : others).push_back(&polygon);

  for (auto* polygons : {&linings, &others}) std::ranges::stable_sort(*polygons, {}, &Polygon::face);
  const double tuck = std::min(1.5 * kFlushTolerance, object.thickness / 2);
  for (const Polygon* lining : linings) add(tuckedIn(*lining, hollow, others, tuck));
  mesh.lining = mesh.submeshes.size();
  for (const Polygon* other : others) add(*other);
  mesh.occluders = screensOf(form, hollow);
  return finished(std::move(mesh));
}

std::shared_ptr<const renderer::Mesh> capsuleMesh(double radius, double height) {
  constexpr int kRings = 12;
  constexpr int kSectors = 24;
  const double shaft = std::max(height / 2 - radius, 0.0);
  // The equator comes twice, once for each end of the shaft.
  const auto vertex = [&](int ring, int sector) {
    const bool upper = ring <= kRings / 2;
    const double down = 180.0 * (upper ? ring : ring - 1) / kRings;
    const glm::dvec3 normal = rotationMatrix({down, 360.0 * sector / kSectors, 0})[1];
    return renderer::Vertex{normal * radius + glm::dvec3(0, upper ? shaft : -shaft, 0),
                            normal,
                            {},
                            glm::u8vec4(0xff),
                            renderer::UvSource::own};
  };
  renderer::Mesh mesh;
  for (int ring = 0; ring <= kRings; ++ring) {
    for (int sector = 0; sector < kSectors; ++sector) {
      const bool isVisor = (ring == 3 || ring == 4) && std::abs(2 * sector + 1 - kSectors) < kSectors / 3;
      usePart(mesh, isVisor ? 1 : 0);
      mesh.vertices.insert(mesh.vertices.end(),
                           {vertex(ring, sector), vertex(ring + 1, sector), vertex(ring + 1, sector + 1),
                            vertex(ring, sector), vertex(ring + 1, sector + 1), vertex(ring, sector + 1)});
    }
  }
  return finished(std::move(mesh));
}

}  // namespace limen::scene
