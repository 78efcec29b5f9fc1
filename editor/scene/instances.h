// Makes a level's things into instances, and lets those that are alike share their meshes and materials.
#pragma once

#include <map>
#include <unordered_map>

#include "editor/geometry/geometry.h"
#include "editor/scene/looks.h"

namespace limen {

class Instances {
 public:
  render::Instance of(const Geometry& geometry, const Object& object);
  render::Instance frameOf(const Level& level, const Portal& portal);

  /// When it has changed.
  void forget(const Id& material);

 private:
  struct SharedMesh {
    std::weak_ptr<const Form> form;
    std::weak_ptr<const render::Mesh> mesh;
  };

  const Look& lookNamed(const Level& level, const Id& material, bool isTwoSided = false);
  render::Instance ofModel(const Level& level, const Object& object);
  std::shared_ptr<const render::Mesh> meshFor(const Geometry& geometry, const Object& object, double grain);

  std::map<std::pair<const Form*, double>, SharedMesh> meshes_;
  std::map<std::pair<Id, bool>, Look> looks_;
  std::size_t meshesAtSweep_ = 0;
};

}  // namespace limen
