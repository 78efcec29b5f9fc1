// The level as a tree of glTF nodes. docs/importers.md describes it.
#include <QJsonDocument>
#include <glm/gtx/quaternion.hpp>
#include <numbers>
#include <sstream>

#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/gltf_resources.h"
#include "editor/io/export/safe_names.h"
#include "renderer/planning/light_assignment.h"

namespace limen::io {
namespace {

constexpr const char* kBodyExtension = "OMI_physics_body";

/// From version 2.8.12 on, tinygltf writes a node's light from a field of its own, and erases the extension without it.
template <class Node>
void setLightField(Node& node, int light) {
  if constexpr (requires { node.light; }) node.light = light;
}

class GltfTree {
 public:
  explicit GltfTree(const ExportScene& bundle) : bundle_(bundle), facts_(bundle), data_(model_, bundle, facts_) {
    for (const Ref& ref : bundle.order) names_.take(bundle.things.at(ref).node);
    model_.asset.version = "2.0";
    model_.asset.generator = "Limen " LIMEN_VERSION;
    model_.defaultScene = 0;
    model_.scenes.emplace_back().nodes = {addNode(-1, names_.take("level"), glm::dmat4(1), facts_.of({}))};
    model_.scenes[0].name = names_.take("scene");
    int space = 0;
    for (const Ref& ref : bundle.order) {
      const ExportNode& thing = bundle.things.at(ref);
      const int node = addNode(ref.kind == Kind::space ? 0 : space, thing.node, thing.pose, facts_.of(ref));
      if (ref.kind == Kind::space) space = node;
      if (ref == bundle.order.front()) addSpawnAndSun(node);
      if (ref.kind == Kind::object) fillObject(node, thing, *bundle.level.objects.find(ref.key));
      if (ref.kind == Kind::light) addLamp(node, *bundle.level.lights.find(ref.key));
      if (ref.kind == Kind::portal && thing.skins) show(addNode(node, names_.take(thing.node + "-frame")), thing);
    }
    if (shapes_.empty()) return;
    data_.extend(model_.extensions, "OMI_physics_shape", valueOf(QJsonObject{{"shapes", shapes_.items}}));
    data_.extend(model_.extensions, kBodyExtension, valueOf(QJsonObject{{"physicsMaterials", surfaces_.items}}));
  }

  tinygltf::Model& model() { return model_; }

 private:
  /// A list in which equal items are one.
  struct Pool {
    QJsonArray items;
    std::map<QByteArray, int> places;

    bool empty() const { return items.empty(); }
    int placeOf(const QJsonObject& item) {
      const auto [known, isNew] = places.try_emplace(QJsonDocument(item).toJson(), items.size());
      if (isNew) items.append(item);
      return known->second;
    }
  };

  int addNode(int parent, const std::string& name, const glm::dmat4& pose = glm::dmat4(1),
              const QJsonObject& extras = {}) {
    const auto number = static_cast<int>(model_.nodes.size());
    if (parent >= 0) model_.nodes[parent].children.push_back(number);
    tinygltf::Node& node = model_.nodes.emplace_back();
    node.name = name;
    node.extras = valueOf(extras);
    if (glm::dvec3(pose[3]) != glm::dvec3(0)) node.translation = {pose[3].x, pose[3].y, pose[3].z};
    const glm::dquat turn = glm::normalize(glm::quat_cast(glm::dmat3(pose)));
    if (glm::dmat3(pose) != glm::dmat3(1)) node.rotation = {turn.x, turn.y, turn.z, turn.w};
    return number;
  }

  void show(int node, const ExportNode& thing) { model_.nodes[node].mesh = data_.meshFor(thing.skins, thing.node); }

  /// Godot makes one thing of a node, so a body and a mesh each need their own.
  void fillObject(int node, const ExportNode& thing, const Object& object) {
    if (thing.skins) show(object.body ? addNode(node, names_.take(thing.node + "-mesh")) : node, thing);
    const Body body = object.body.value_or(Body());
    if (object.body) {
      // In the body's own frame, as the extension has it.
      const glm::dvec3 velocity = body.velocity * glm::dmat3(thing.pose);
      setMotion(node, {{"type", "dynamic"}, {"mass", body.mass}, {"linearVelocity", numbersOf(velocity)}});
    }
    for (const ColliderGroup& piece : thing.pieces) {
      int holder = node;
      if (!object.body) {
        QJsonObject extras = plugsOf(piece);
        extras["kind"] = "solid";
        holder =
            addNode(node, names_.take(thing.node + (piece.plugs.empty() ? "-solid" : "-plug")), glm::dmat4(1), extras);
        setMotion(holder, {{"type", "static"}});
      }
      for (const Collider& collider : piece.colliders) addCollider(holder, thing.node, collider, body);
    }
  }

  void setMotion(int node, const QJsonObject& motion) {
    data_.extend(model_.nodes[node].extensions, kBodyExtension, valueOf(QJsonObject{{"motion", motion}}));
  }

  void addCollider(int parent, const std::string& name, const Collider& collider, const Body& body) {
    QJsonObject measures;
    if (collider.type == Collider::Type::box) measures["size"] = numbersOf(collider.box.size());
    if (collider.type == Collider::Type::sphere) measures["radius"] = collider.box.size().x / 2;
    if (!collider.faces.empty()) measures["mesh"] = data_.meshFor(collider.faces);
    const QJsonObject entry{
        {"shape", shapes_.placeOf({{"type", nameOf(collider.type)}, {nameOf(collider.type), measures}})},
        {"physicsMaterial", surfaces_.placeOf({{"staticFriction", body.friction},
                                               {"dynamicFriction", body.friction},
                                               {"frictionCombine", "multiply"},
                                               {"restitution", body.bounce},
                                               {"restitutionCombine", "maximum"}})}};
    const int node = addNode(parent, names_.take(name + "-shape"),
                             poseOf(collider.faces.empty() ? collider.box.centre() : glm::dvec3(0), {}));
    data_.extend(model_.nodes[node].extensions, kBodyExtension, valueOf(QJsonObject{{"collider", entry}}));
  }

  /// In glTF, π lights a white surface fully.
  tinygltf::Light& addLight(int node, const std::string& type, const Color& color, double intensity) {
    data_.extend(model_.nodes[node].extensions, "KHR_lights_punctual",
                 valueOf(QJsonObject{{"light", static_cast<int>(model_.lights.size())}}));
    setLightField(model_.nodes[node], static_cast<int>(model_.lights.size()));
    tinygltf::Light& light = model_.lights.emplace_back();
    const glm::vec3 linear = glm::min(renderer::lightOf(scene::rgbOf(color)), 1.0F);
    light.name = model_.nodes[node].name;
    light.type = type;
    light.color = {linear.r, linear.g, linear.b};
    light.intensity = intensity * std::numbers::pi;
    return light;
  }

  void addLamp(int node, const Light& lamp) {
    // A range of nothing would mean one without end.
    tinygltf::Light& light = addLight(node, lamp.type == LightType::spot ? "spot" : "point", lamp.color,
                                      lamp.range > 0 ? lamp.intensity : 0);
    light.range = lamp.range;
    light.spot.outerConeAngle = glm::radians(lamp.angle / 2);
    light.spot.innerConeAngle = light.spot.outerConeAngle * std::min(1 - lamp.softness, 0.999);
  }

  /// In one world, a second sun would shine on every space.
  void addSpawnAndSun(int parent) {
    const Spawn spawn = spawnOf(bundle_.level);
    addNode(parent, names_.take("spawn"), poseOf(spawn.position, spawn.rotation),
            {{"kind", "spawn"}, {"space", QString::fromStdString(spawn.space)}});
    const Space& space = *bundle_.level.spaces.find(spawn.space);
    if (space.sun.intensity <= 0) return;
    renderer::Space drawn;
    scene::setWeather(drawn, space);
    const glm::dmat4 pose = glm::mat4_cast(glm::rotation(glm::dvec3(0, 0, 1), drawn.sun.direction));
    addLight(addNode(parent, names_.take("sun"), pose, {{"kind", "sun"}}), "directional", space.sun.color,
             space.sun.intensity);
  }

  const ExportScene& bundle_;
  ExportMetadata facts_;
  tinygltf::Model model_;
  GltfResources data_;
  UniqueNames names_;
  Pool shapes_;
  Pool surfaces_;
};

}  // namespace

Result<std::string> gltfBytes(const ExportScene& bundle, bool isBinary) {
  GltfTree tree(bundle);
  std::ostringstream stream;
  if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&tree.model(), stream, !isBinary, isBinary)) {
    return fail("the level cannot be written as glTF");
  }
  return std::move(stream).str();
}

Result<ExportFiles> asGltf(const ExportScene& bundle, const ExportRequest& request) {
  const std::filesystem::path& file = request.destination;
  return gltfBytes(bundle, !sameButForCase(file.extension().string(), ".gltf")).map([&](std::string bytes) {
    return ExportFiles{{{file, std::move(bytes)}}};
  });
}

}  // namespace limen::io
