// An object: a shape with its materials, its physics and its motion. Its defaults are the file format's.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "editor/engine/level/copy_on_write.h"
#include "editor/engine/level/effects.h"
#include "editor/engine/level/entry.h"
#include "editor/engine/level/motion.h"

namespace limen::inline level {

enum class Shape { box, room, ramp, stairs, sphere, cylinder, arch, mesh, brush, plan, prism, trim };

/// +Y, −Y, +X, −X, +Z, −Z. `exposed` is a surface made by a cut.
enum class Face { top, bottom, right, left, front, back, exposed };
inline constexpr std::array kFaces{Face::top, Face::bottom, Face::right, Face::left, Face::front, Face::back};

/// An item of Object::surfaces: the material and the texture mapping of one face, in the object's local frame.
struct SurfaceStyle : Entry {
  glm::dvec3 normal{0};             ///< zero for the curved surface of a round shape
  std::optional<glm::dvec3> point;  ///< on the face's plane, where several faces have that normal
  Id material;
  bool isDrawn = true;
  /// A point's texture coordinates are its dot products with these, plus `shift`. Both zero for the default mapping.
  glm::dvec3 u{0};
  glm::dvec3 v{0};
  glm::dvec2 shift{0};

  bool operator==(const SurfaceStyle&) const = default;
};

struct Body {
  double mass = 10;
  glm::dvec3 velocity{0};
  double friction = 0.6;
  double bounce = 0;
  double rollingResistance = 0;

  bool operator==(const Body&) const = default;
};

enum class Collision { mesh, hull, box, none };

/// An object apart from its name and its place.
struct ObjectData {
  Shape shape = Shape::box;
  glm::dvec3 size{0};         ///< zero for a free shape, or for a mesh that keeps its own size
  double thickness = 0.2;     ///< of a room's walls or an arch's band
  int steps = 10;             ///< of stairs
  int sides = 24;             ///< of a cylinder, or of the whole circle that an arch is half of
  glm::dvec2 taper{1};        ///< back size of a box or room, as fractions of the front; the floor stays horizontal
  AssetRef file;              ///< of a mesh
  std::string textureFolder;  ///< also searched for the model's missing textures
  Id material;
  std::array<Id, kFaces.size()> faces;  ///< materials by Face; empty ones use `material`
  bool cut = false;
  std::optional<std::vector<Id>> cutTargets;  ///< the objects that a cut applies to; for the default see cut_rules.h
  std::string label;                          ///< the prompt, for a button or a body
  std::optional<Body> body;
  Collision collision = Collision::mesh;  ///< of a mesh
  std::optional<Animation> animation;
  std::optional<LookAt> lookAt;
  std::optional<Emitter> emitter;
  std::optional<GroundFog> groundFog;
  glm::dvec3 pivot{0};  ///< what it turns about, along its own axes, from its position
  glm::dvec3 spin{0};   ///< in degrees a second, about its own axes
  std::optional<Path> path;
  bool paused = false;  ///< its spin and path wait for a rule
  std::optional<Hinge> hinge;
  std::vector<glm::dvec3> vertices;  ///< of a brush
  std::vector<glm::dvec2> corners;   ///< X and Z, of a plan, a prism or a trim
  double height = 3;                 ///< of those, up from its position
  std::vector<SurfaceStyle> surfaces;
  bool isSolid = true;
  bool isVisible = true;
  double modelScale = 1;  ///< of a mesh without a size

  bool operator==(const ObjectData&) const = default;
};

/// Copies share their ObjectData until one is edited, and so do the members of unscaled instances of a prefab.
class Object : public PlacedEntry {
 public:
  Object() = default;
  explicit Object(ObjectData data) { edit() = std::move(data); }

  Shape shape() const { return data_->shape; }
  const glm::dvec3& size() const { return data_->size; }
  double thickness() const { return data_->thickness; }
  int steps() const { return data_->steps; }
  int sides() const { return data_->sides; }
  const glm::dvec2& taper() const { return data_->taper; }
  const AssetRef& file() const { return data_->file; }
  const std::string& textureFolder() const { return data_->textureFolder; }
  const Id& material() const { return data_->material; }
  const std::array<Id, kFaces.size()>& faces() const { return data_->faces; }
  bool cut() const { return data_->cut; }
  const std::optional<std::vector<Id>>& cutTargets() const { return data_->cutTargets; }
  const std::string& label() const { return data_->label; }
  const std::optional<Body>& body() const { return data_->body; }
  Collision collision() const { return data_->collision; }
  const std::optional<Animation>& animation() const { return data_->animation; }
  const std::optional<LookAt>& lookAt() const { return data_->lookAt; }
  const std::optional<Emitter>& emitter() const { return data_->emitter; }
  const std::optional<GroundFog>& groundFog() const { return data_->groundFog; }
  const glm::dvec3& pivot() const { return data_->pivot; }
  const glm::dvec3& spin() const { return data_->spin; }
  const std::optional<Path>& path() const { return data_->path; }
  bool paused() const { return data_->paused; }
  const std::optional<Hinge>& hinge() const { return data_->hinge; }
  const std::vector<glm::dvec3>& vertices() const { return data_->vertices; }
  const std::vector<glm::dvec2>& corners() const { return data_->corners; }
  double height() const { return data_->height; }
  const std::vector<SurfaceStyle>& surfaces() const { return data_->surfaces; }
  bool isSolid() const { return data_->isSolid; }
  bool isVisible() const { return data_->isVisible; }
  double modelScale() const { return data_->modelScale; }

  const ObjectData& data() const { return *data_; }
  /// For changing the fields above. It invalidates references and iterators to them, as growing a vector does. The
  /// result must not be used after the object has been copied.
  ObjectData& edit() { return data_.detach(); }
  void shareDataIfEqual(const Object& other) {
    if (data_ == other.data_) data_ = other.data_;
  }

  bool hasCorners() const { return shape() == Shape::plan || shape() == Shape::prism || shape() == Shape::trim; }
  bool isRoom() const { return shape() == Shape::room || shape() == Shape::plan; }
  /// Whether points give its shape, and not a size.
  bool isFreeShape() const { return shape() == Shape::brush || hasCorners(); }
  /// Whether its box only bounds an effect, and so has no collision.
  bool isEffectVolume() const { return emitter() || groundFog(); }
  bool hasSpinOrPath() const { return spin() != glm::dvec3(0) || path(); }
  const Id& materialOf(Face face) const {
    const auto index = static_cast<std::size_t>(face);
    return face == Face::exposed || faces()[index].empty() ? material() : faces()[index];
  }
  bool operator==(const Object&) const = default;

 private:
  CopyOnWrite<ObjectData> data_;
};

/// Calls `visit(id)` for each material that the object names.
template <class Visit>
void forEachMaterial(const Object& object, Visit&& visit) {
  visit(object.material());
  for (const Id& material : object.faces()) visit(material);
  for (const SurfaceStyle& surface : object.surfaces()) visit(surface.material);
}

/// The same, for changing them.
template <class Visit>
void forEachMaterial(ObjectData& data, Visit&& visit) {
  visit(data.material);
  for (Id& material : data.faces) visit(material);
  for (SurfaceStyle& surface : data.surfaces) visit(surface.material);
}

}  // namespace limen::inline level
