#include "renderer/core/occluder_mesh.h"

#include <algorithm>

#include "renderer/core/mesh_topology.h"
#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

// A meshlet is one triangle until there would be too many. Larger ones make flood fills faster, and rays slower.
constexpr std::size_t kTargetMeshletCount = 2048;
constexpr std::size_t kMaxMeshletSize = 64;
/// How many surfaces along a shaft's ray are tried, since the first may be a narrow part in front of a wide one.
constexpr int kMaxComponents = 3;
constexpr std::uint32_t kNoMeshlet = UINT32_MAX;

/// Grows a meshlet breadth first from one triangle of a submesh, and returns its triangles.
std::vector<std::uint32_t> growMeshlet(const MeshTopology& topology, const Submesh& submesh, std::uint32_t seed,
                                       std::uint32_t meshlet, std::vector<std::uint32_t>& meshletOfTriangle) {
  const std::size_t maxSize = std::min(meshletOfTriangle.size() / kTargetMeshletCount + 1, kMaxMeshletSize);
  std::vector<std::uint32_t> members{seed};
  meshletOfTriangle[seed] = meshlet;
  for (std::size_t edge = 0; edge < members.size() * 3 && members.size() < maxSize; ++edge) {
    const std::uint32_t other = topology.nextOnEdge[members[edge / 3] * std::size_t{3} + edge % 3];
    const bool isInSubmesh = other >= submesh.first && other < submesh.first + submesh.count;
    if (!isInSubmesh || meshletOfTriangle[other / 3] != kNoMeshlet) continue;
    meshletOfTriangle[other / 3] = meshlet;
    members.push_back(other / 3);
  }
  return members;
}

/// Whether a line through the origin crosses a triangle. Unlike glm's test it is watertight and has no epsilon, which
/// counting crossings needs: two triangles compute the same product for the edge that they share.
bool lineCrosses(const glm::dvec3& direction, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const glm::dvec3 sides = direction * glm::dmat3(glm::cross(a, b), glm::cross(b, c), glm::cross(c, a));
  return std::min({sides.x, sides.y, sides.z}) >= 0 || std::max({sides.x, sides.y, sides.z}) <= 0;
}

bool isInside(const Aabb& box, std::span<const HalfSpace> planes) {
  const OrientedBox obb(box);
  return std::ranges::none_of(planes, [&](const HalfSpace& plane) { return obb.overlaps(-plane); });
}

}  // namespace

OccluderMesh::OccluderMesh(const Mesh& mesh) {
  MeshTopology topology(mesh);
  points_ = std::move(topology.points);
  std::vector<std::uint32_t> meshletOfTriangle(mesh.indices.size() / 3, kNoMeshlet);
  triangles_.reserve(meshletOfTriangle.size());
  for (const Submesh& submesh : mesh.submeshes) {
    for (std::uint32_t seed = submesh.first / 3; seed < (submesh.first + submesh.count) / 3; ++seed) {
      if (meshletOfTriangle[seed] != kNoMeshlet) continue;
      Meshlet meshlet{.first = std::uint32_t(triangles_.size()), .slot = submesh.slot};
      for (const std::uint32_t member : growMeshlet(topology, submesh, seed, meshlets_.size(), meshletOfTriangle)) {
        Triangle& triangle = triangles_.emplace_back();
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
          triangle.points[corner] = topology.startOf[member * 3 + corner];
          triangle.isBoundary[corner] = topology.isBoundary[member * 3 + corner];
          meshlet.hasBoundary = meshlet.hasBoundary || triangle.isBoundary[corner];
          meshlet.bounds.include(glm::dvec3(points_[triangle.points[corner]]));
        }
        ++meshlet.count;
      }
      meshlets_.push_back(std::move(meshlet));
    }
  }
  for (std::size_t half = 0; half < topology.nextOnEdge.size(); ++half) {
    const std::uint32_t own = meshletOfTriangle[half / 3];
    const std::uint32_t other = meshletOfTriangle[topology.nextOnEdge[half] / 3];
    std::vector<std::uint32_t>& neighbours = meshlets_[own].neighbours;
    if (other != own && std::ranges::count(neighbours, other) == 0) neighbours.push_back(other);
  }
  std::vector<Bvh::Item> items(meshlets_.size());
  for (int index = 0; index < std::ssize(items); ++index) items[index] = {index, meshlets_[index].bounds};
  bvh_ = Bvh(items);
  meshletOfItem_.resize(items.size());
  std::ranges::transform(items, meshletOfItem_.begin(), &Bvh::Item::key);
}

double OccluderMesh::firstHit(const BoundedRay& ray, const Instance& instance) const {
  for (const Hit& hit : hitsOf(ray)) {
    if (isOpaque(meshlets_[hit.meshlet], hit.isFront, instance)) return hit.distance;
  }
  return std::numeric_limits<double>::infinity();
}

bool OccluderMesh::blocks(const Shaft& shaft, const Instance& instance) const {
  const std::vector<Hit> hits = hitsOf(shaft.ray);
  int tried = 0;
  for (const Hit& seed : hits) {
    if (!isOpaque(meshlets_[seed.meshlet], seed.isFront, instance)) continue;
    if (++tried > kMaxComponents) break;
    const std::optional<std::vector<bool>> component = componentOf(seed, shaft, instance);
    if (!component) continue;
    int windingNumber = 0;
    for (const Hit& hit : hits) {
      if ((*component)[hit.meshlet]) windingNumber += hit.isFront == seed.isFront ? 1 : -1;
    }
    if (windingNumber > 0) return true;
  }
  return false;
}

std::span<const OccluderMesh::Triangle> OccluderMesh::trianglesOf(const Meshlet& meshlet) const {
  return std::span(triangles_).subspan(meshlet.first, meshlet.count);
}

std::array<glm::dvec3, 3> OccluderMesh::verticesOf(const Triangle& triangle) const {
  return {points_[triangle.points[0]], points_[triangle.points[1]], points_[triangle.points[2]]};
}

std::vector<OccluderMesh::Hit> OccluderMesh::hitsOf(const BoundedRay& ray) const {
  const auto isOnRay = [&](const Aabb& box) { return rayIntersects(box, ray.origin, ray.direction, ray.length); };
  std::vector<Hit> hits;
  bvh_.query(isOnRay, [&](std::size_t item) {
    const Meshlet& meshlet = meshlets_[meshletOfItem_[item]];
    if (!isOnRay(meshlet.bounds)) return;
    for (const Triangle& triangle : trianglesOf(meshlet)) {
      const auto [a, b, c] = verticesOf(triangle);
      if (!lineCrosses(ray.direction, a - ray.origin, b - ray.origin, c - ray.origin)) continue;
      const glm::dvec3 normal = glm::cross(b - a, c - a);
      const double slope = glm::dot(normal, ray.direction);
      const double distance = glm::dot(normal, a - ray.origin) / slope;
      if (distance >= 0 && distance <= ray.length) hits.push_back({distance, meshletOfItem_[item], slope < 0});
    }
  });
  std::ranges::sort(hits, {}, &Hit::distance);
  return hits;
}

bool OccluderMesh::isOpaque(const Meshlet& meshlet, bool fromFront, const Instance& instance) const {
  const Material& material = instance.materialOf({.slot = meshlet.slot});
  return material.canOcclude() && (fromFront || material.twoSided);
}

bool OccluderMesh::mayOverlap(const Meshlet& meshlet, const Shaft& shaft) const {
  return OrientedBox(meshlet.bounds).overlaps(shaft.sides) &&
         std::ranges::any_of(trianglesOf(meshlet), [&](const Triangle& triangle) {
           const std::array vertices = verticesOf(triangle);
           return std::ranges::all_of(shaft.sides, [&](const HalfSpace& side) {
             return std::ranges::any_of(vertices, [&](const auto& one) { return signedDistance(side, one) >= 0; });
           });
         });
}

bool OccluderMesh::leavesGapIn(const Meshlet& meshlet, const Shaft& shaft) const {
  if (!meshlet.hasBoundary && isInside(meshlet.bounds, shaft.caps)) return false;
  std::vector<glm::dvec3> clipped;
  for (const Triangle& triangle : trianglesOf(meshlet)) {
    const std::array vertices = verticesOf(triangle);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      glm::dvec3 from = vertices[corner];
      glm::dvec3 to = vertices[(corner + 1) % 3];
      if (triangle.isBoundary[corner] && clipLine(from, to, shaft.sides)) return true;
    }
    clipped.assign(vertices.begin(), vertices.end());
    clipPolygon(clipped, shaft.sides);
    if (!std::ranges::all_of(clipped, [&](const glm::dvec3& point) { return isInside({point, point}, shaft.caps); }))
      return true;
  }
  return false;
}

std::optional<std::vector<bool>> OccluderMesh::componentOf(const Hit& hit, const Shaft& shaft,
                                                           const Instance& instance) const {
  std::vector<bool> isInComponent(meshlets_.size());
  std::vector<std::uint32_t> pending{hit.meshlet};
  isInComponent[hit.meshlet] = true;
  while (!pending.empty()) {
    const Meshlet& meshlet = meshlets_[pending.back()];
    pending.pop_back();
    if (!isOpaque(meshlet, hit.isFront, instance) || leavesGapIn(meshlet, shaft)) return {};
    for (const std::uint32_t neighbour : meshlet.neighbours) {
      if (isInComponent[neighbour] || !mayOverlap(meshlets_[neighbour], shaft)) continue;
      isInComponent[neighbour] = true;
      pending.push_back(neighbour);
    }
  }
  return isInComponent;
}

}  // namespace limen::renderer
