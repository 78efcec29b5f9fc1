#include "renderer/core/occluder_mesh.h"

#include <algorithm>
#include <glm/gtx/intersect.hpp>

#include "renderer/core/mesh_topology.h"
#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

// A cluster is one triangle until there would be too many. Larger ones are quicker to walk, and slower for rays.
constexpr std::size_t kTargetClusterCount = 2048;
constexpr std::size_t kMaxClusterSize = 64;
/// How many surfaces along a shaft's ray are tried, since the first may be a narrow part in front of a wide one.
constexpr int kMaxPatches = 3;
constexpr std::uint32_t kNoCluster = UINT32_MAX;

/// Grows a cluster breadth first from one triangle of a submesh, and returns its triangles.
std::vector<std::uint32_t> growCluster(const MeshTopology& topology, const Submesh& submesh, std::uint32_t seed,
                                       std::uint32_t cluster, std::vector<std::uint32_t>& clusterOfTriangle) {
  const std::size_t maxSize = std::min(clusterOfTriangle.size() / kTargetClusterCount + 1, kMaxClusterSize);
  std::vector<std::uint32_t> members{seed};
  clusterOfTriangle[seed] = cluster;
  for (std::size_t edge = 0; edge < members.size() * 3 && members.size() < maxSize; ++edge) {
    const std::uint32_t other = topology.nextOnEdge[members[edge / 3] * std::size_t{3} + edge % 3];
    const bool isInSubmesh = other >= submesh.first && other < submesh.first + submesh.count;
    if (!isInSubmesh || clusterOfTriangle[other / 3] != kNoCluster) continue;
    clusterOfTriangle[other / 3] = cluster;
    members.push_back(other / 3);
  }
  return members;
}

bool isInside(const Aabb& box, std::span<const HalfSpace> planes) {
  const OrientedBox obb(box);
  return std::ranges::none_of(planes, [&](const HalfSpace& plane) { return obb.overlaps(-plane); });
}

}  // namespace

OccluderMesh::OccluderMesh(const Mesh& mesh) {
  MeshTopology topology(mesh);
  points_ = std::move(topology.points);
  std::vector<std::uint32_t> clusterOfTriangle(mesh.indices.size() / 3, kNoCluster);
  triangles_.reserve(clusterOfTriangle.size());
  for (const Submesh& submesh : mesh.submeshes) {
    for (std::uint32_t seed = submesh.first / 3; seed < (submesh.first + submesh.count) / 3; ++seed) {
      if (clusterOfTriangle[seed] != kNoCluster) continue;
      Cluster cluster{.first = std::uint32_t(triangles_.size()), .slot = submesh.slot};
      for (const std::uint32_t member : growCluster(topology, submesh, seed, clusters_.size(), clusterOfTriangle)) {
        Triangle& triangle = triangles_.emplace_back();
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
          triangle.points[corner] = topology.startOf[member * 3 + corner];
          triangle.isBorder[corner] = topology.isBorder[member * 3 + corner];
          cluster.hasBorder = cluster.hasBorder || triangle.isBorder[corner];
          cluster.bounds.include(glm::dvec3(points_[triangle.points[corner]]));
        }
        ++cluster.count;
      }
      clusters_.push_back(std::move(cluster));
    }
  }
  for (std::size_t half = 0; half < topology.nextOnEdge.size(); ++half) {
    const std::uint32_t own = clusterOfTriangle[half / 3];
    const std::uint32_t other = clusterOfTriangle[topology.nextOnEdge[half] / 3];
    std::vector<std::uint32_t>& neighbours = clusters_[own].neighbours;
    if (other != own && std::ranges::count(neighbours, other) == 0) neighbours.push_back(other);
  }
  std::vector<Bvh::Item> items(clusters_.size());
  for (int index = 0; index < std::ssize(items); ++index) items[index] = {index, clusters_[index].bounds};
  bvh_ = Bvh(items);
  clusterOfItem_.resize(items.size());
  std::ranges::transform(items, clusterOfItem_.begin(), &Bvh::Item::key);
}

double OccluderMesh::firstHit(const RaySpan& ray, const Instance& instance) const {
  for (const Hit& hit : hitsOf(ray)) {
    if (isOpaque(clusters_[hit.cluster], hit.isFront, instance)) return hit.distance;
  }
  return std::numeric_limits<double>::infinity();
}

bool OccluderMesh::blocks(const Shaft& shaft, const Instance& instance) const {
  const std::vector<Hit> hits = hitsOf(shaft.ray);
  int tried = 0;
  for (const Hit& seed : hits) {
    if (!isOpaque(clusters_[seed.cluster], seed.isFront, instance)) continue;
    if (++tried > kMaxPatches) break;
    const std::optional<std::vector<bool>> patch = patchAround(seed, shaft, instance);
    if (!patch) continue;
    int balance = 0;
    for (const Hit& hit : hits) {
      if ((*patch)[hit.cluster]) balance += hit.isFront == seed.isFront ? 1 : -1;
    }
    if (balance > 0) return true;
  }
  return false;
}

std::span<const OccluderMesh::Triangle> OccluderMesh::trianglesOf(const Cluster& cluster) const {
  return std::span(triangles_).subspan(cluster.first, cluster.count);
}

std::array<glm::dvec3, 3> OccluderMesh::verticesOf(const Triangle& triangle) const {
  return {points_[triangle.points[0]], points_[triangle.points[1]], points_[triangle.points[2]]};
}

std::vector<OccluderMesh::Hit> OccluderMesh::hitsOf(const RaySpan& ray) const {
  const auto isOnRay = [&](const Aabb& box) { return rayIntersects(box, ray.origin, ray.direction, ray.length); };
  std::vector<Hit> hits;
  bvh_.query(isOnRay, [&](std::size_t item) {
    const Cluster& cluster = clusters_[clusterOfItem_[item]];
    if (!isOnRay(cluster.bounds)) return;
    for (const Triangle& triangle : trianglesOf(cluster)) {
      const auto [a, b, c] = verticesOf(triangle);
      glm::dvec2 barycentric;
      double distance = 0;
      if (!glm::intersectRayTriangle(ray.origin, ray.direction, a, b, c, barycentric, distance)) continue;
      if (distance < 0 || distance > ray.length) continue;
      hits.push_back({distance, clusterOfItem_[item], glm::dot(glm::cross(b - a, c - a), ray.direction) < 0});
    }
  });
  std::ranges::sort(hits, {}, &Hit::distance);
  return hits;
}

bool OccluderMesh::isOpaque(const Cluster& cluster, bool fromFront, const Instance& instance) const {
  const Material& material = instance.materialOf({.slot = cluster.slot});
  return material.canOcclude() && (fromFront || material.twoSided);
}

bool OccluderMesh::mayOverlap(const Cluster& cluster, const Shaft& shaft) const {
  return OrientedBox(cluster.bounds).overlaps(shaft.sides) &&
         std::ranges::any_of(trianglesOf(cluster), [&](const Triangle& triangle) {
           const std::array vertices = verticesOf(triangle);
           return std::ranges::all_of(shaft.sides, [&](const HalfSpace& side) {
             return std::ranges::any_of(vertices, [&](const auto& one) { return signedDistance(side, one) >= 0; });
           });
         });
}

bool OccluderMesh::isIntactIn(const Cluster& cluster, const Shaft& shaft) const {
  if (!cluster.hasBorder && isInside(cluster.bounds, shaft.caps)) return true;
  std::vector<glm::dvec3> clipped;
  for (const Triangle& triangle : trianglesOf(cluster)) {
    const std::array vertices = verticesOf(triangle);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      glm::dvec3 from = vertices[corner];
      glm::dvec3 to = vertices[(corner + 1) % 3];
      if (triangle.isBorder[corner] && clipLine(from, to, shaft.sides)) return false;
    }
    clipped.assign(vertices.begin(), vertices.end());
    clipPolygon(clipped, shaft.sides);
    if (!std::ranges::all_of(clipped, [&](const glm::dvec3& point) { return isInside({point, point}, shaft.caps); }))
      return false;
  }
  return true;
}

std::optional<std::vector<bool>> OccluderMesh::patchAround(const Hit& hit, const Shaft& shaft,
                                                           const Instance& instance) const {
  std::vector<bool> isInPatch(clusters_.size());
  std::vector<std::uint32_t> pending{hit.cluster};
  isInPatch[hit.cluster] = true;
  while (!pending.empty()) {
    const Cluster& cluster = clusters_[pending.back()];
    pending.pop_back();
    if (!isOpaque(cluster, hit.isFront, instance) || !isIntactIn(cluster, shaft)) return {};
    for (const std::uint32_t neighbour : cluster.neighbours) {
      if (isInPatch[neighbour] || !mayOverlap(clusters_[neighbour], shaft)) continue;
      isInPatch[neighbour] = true;
      pending.push_back(neighbour);
    }
  }
  return isInPatch;
}

}  // namespace limen::renderer
