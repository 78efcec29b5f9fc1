// A model as one triangle mesh, in metres with Y up, for rendering, picking and collision.
#pragma once

#include <functional>
#include <mutex>

#include "renderer/core/bvh.h"
#include "renderer/core/skeleton.h"

namespace limen::inline level {

using Triangle = std::array<glm::dvec3, 3>;

class Model {
 public:
  /// The mesh must have at least one triangle. Its bounds and occluders are computed here.
  Model(renderer::Mesh mesh, std::vector<std::shared_ptr<const renderer::Material>> materials,
        std::shared_ptr<const renderer::Skeleton> skeleton);

  const std::shared_ptr<const renderer::Mesh>& mesh() const { return mesh_; }
  const std::vector<std::shared_ptr<const renderer::Material>>& materials() const { return materials_; }
  /// Null if no part of the model can move relative to another.
  const std::shared_ptr<const renderer::Skeleton>& skeleton() const { return skeleton_; }
  /// The vertices of its convex hull. They are slow to find, so `find` is called only once, on first use.
  const std::vector<glm::dvec3>& hullVertices(const std::function<std::vector<glm::dvec3>()>& find) const;

  Triangle triangle(std::uint32_t number) const;
  bool isTwoSided(std::uint32_t number) const;

  /// Visits the triangles whose AABBs pass `test`.
  void query(const renderer::Bvh::Predicate& test, const std::function<void(std::uint32_t number)>& visit) const;

 private:
  renderer::Aabb boundsOfTriangle(std::uint32_t number) const;

  std::shared_ptr<const renderer::Mesh> mesh_;
  std::vector<std::shared_ptr<const renderer::Material>> materials_;
  std::shared_ptr<const renderer::Skeleton> skeleton_;
  mutable std::once_flag hasHullVertices_;
  mutable std::vector<glm::dvec3> hullVertices_;
  renderer::Bvh bvh_;
  std::vector<std::uint32_t> triangleOfItem_;  // the triangle index of each BVH item
};

}  // namespace limen::inline level
