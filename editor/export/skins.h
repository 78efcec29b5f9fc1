// Bakes what the renderer works out as it draws into plain triangles, and leaves out those that nobody can see.
#pragma once

#include "editor/export/bundle.h"
#include "editor/export/names.h"
#include "editor/level/rule_effects.h"
#include "editor/scene/level_scene.h"

namespace limen::exports {

class Skinner {
 public:
  /// It adds to the bundle's finishes. With `addsGrid`, what has no material gets the grid as a texture.
  Skinner(const Geometry& geometry, const Ways& ways, Bundle& bundle, bool addsGrid)
      : geometry_(geometry), ways_(ways), bundle_(bundle), addsGrid_(addsGrid), scene_(geometry) {}

  Skins skinsOf(const Object& object, const std::vector<Way>& ways);
  Skins frameOf(const Portal& portal);

 private:
  /// A mesh, the finish of each of its parts, and the matrices that go into its vertices.
  using Recipe = std::tuple<std::shared_ptr<const render::Mesh>, std::vector<std::size_t>, std::vector<double>>;

  std::size_t finishFor(const Look& look, const Id& material, const std::string& otherName);
  Skins bake(const render::Instance& instance, const glm::dmat4& fit, const std::vector<std::size_t>& finishes);
  std::vector<Polygon> unburied(const Object& object, std::vector<Polygon> surface);
  bool canBury(const Object& object);

  const Geometry& geometry_;
  const Ways& ways_;
  Bundle& bundle_;
  bool addsGrid_;
  LevelScene scene_;
  Names names_;
  std::map<std::tuple<Id, bool, Look>, std::size_t> finishes_;
  std::map<Recipe, Skins> baked_;
  std::unordered_map<Id, bool> buriers_;
  std::set<Id> changeable_ = changeableObjectsOf(geometry_.level());
};

}  // namespace limen::exports
