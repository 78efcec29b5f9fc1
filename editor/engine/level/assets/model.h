// A model as one triangle mesh, in metres with Y up, ready to be drawn, picked and collided with.
#pragma once

#include <functional>

#include "renderer/core/bvh.h"
#include "renderer/core/skeleton.h"

namespace limen::inline level {

using Triangle = std::array<glm::dvec3, 3>;

class Model {
 public:
  /// The mesh has a triangle at least. Its bounds are worked out here.
  Model(renderer::Mesh mesh, std::vector<std::shared_ptr<const renderer::Material>> materials,
        std::shared_ptr<const renderer::Skeleton> rig);

  const std::shared_ptr<const renderer::Mesh>& mesh() const { return mesh_; }
  const std::vector<std::shared_ptr<const renderer::Material>>& materials() const { return materials_; }
  /// Null where no part of it can move against another.
  const std::shared_ptr<const renderer::Skeleton>& rig() const { return rig_; }
  /// The corners that stick out furthest in a few hundred directions, from which to make a hull.
  const std::vector<glm::dvec3>& extremes() const { return extremes_; }

  Triangle triangle(std::uint32_t number) const;
  bool isTwoSided(std::uint32_t number) const;

  /// Visits the triangles whose boxes `reaches` accepts.
  void query(const renderer::Bvh::Predicate& reaches, const std::function<void(std::uint32_t number)>& visit) const;

 private:
  renderer::Aabb boundsOfTriangle(std::uint32_t number) const;
  void findExtremes();

  std::shared_ptr<const renderer::Mesh> mesh_;
  std::vector<std::shared_ptr<const renderer::Material>> materials_;
  std::shared_ptr<const renderer::Skeleton> rig_;
  std::vector<glm::dvec3> extremes_;
  renderer::Bvh bvh_;
  std::vector<std::uint32_t> order_;  // the triangle of each item of the BVH
};

}  // namespace limen::inline level
