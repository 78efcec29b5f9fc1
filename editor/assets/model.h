// A model as one triangle mesh, in metres with Y up, ready to be drawn, picked and collided with.
#pragma once

#include <functional>

#include "renderer/rig.h"

namespace limen {

using Triangle = std::array<glm::dvec3, 3>;

class Model {
 public:
  /// The mesh has a triangle at least. Its bounds are worked out here.
  Model(render::Mesh mesh, std::vector<std::shared_ptr<const render::Material>> materials,
        std::shared_ptr<const render::Rig> rig);

  const std::shared_ptr<const render::Mesh>& mesh() const { return mesh_; }
  const std::vector<std::shared_ptr<const render::Material>>& materials() const { return materials_; }
  /// Null where no part of it can move against another.
  const std::shared_ptr<const render::Rig>& rig() const { return rig_; }
  /// The corners that stick out furthest in a few hundred directions, from which to make a hull.
  const std::vector<glm::dvec3>& extremes() const { return extremes_; }

  Triangle triangle(std::uint32_t number) const;
  bool isTwoSided(std::uint32_t number) const;

  /// Visits the triangles in the boxes that `reaches` accepts, and a few near them. It must also accept every box
  /// that encloses such a box.
  void query(const std::function<bool(const glm::dvec3& low, const glm::dvec3& high)>& reaches,
             const std::function<void(std::uint32_t number)>& visit) const;

 private:
  struct Node {
    glm::vec3 low;
    glm::vec3 high;
    std::uint32_t first = 0;  // in order_
    std::uint32_t last = 0;
    std::uint32_t next = 0;  // the node after this one's subtree
  };
  void split(std::uint32_t first, std::uint32_t last, const std::vector<glm::vec3>& centres);
  void findExtremes();

  std::shared_ptr<const render::Mesh> mesh_;
  std::vector<std::shared_ptr<const render::Material>> materials_;
  std::shared_ptr<const render::Rig> rig_;
  std::vector<glm::dvec3> extremes_;
  std::vector<std::uint32_t> order_;
  std::vector<Node> nodes_;
};

}  // namespace limen
