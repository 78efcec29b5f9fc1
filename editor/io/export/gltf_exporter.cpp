// The level as a tree of glTF nodes. docs/importers.md describes it.
#include <QJsonDocument>
#include <glm/gtx/quaternion.hpp>
#include <numbers>
#include <sstream>

#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/gltf_resources.h"
#include "editor/io/export/gltf_skins.h"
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

/// Godot keeps only the images that materials use. These are the others, as PNG in Base64: the lightmaps in order, and
/// the images of effects by their paths.
QJsonObject imagesForGodot(const ExportScene& scene) {
  const auto encode = [](const renderer::Image& image) { return QString::fromLatin1(pngOf(image).toBase64()); };
  QJsonArray lightmaps;
  for (const LightmapImage& lightmap : scene.lightmaps) lightmaps.append(encode(*lightmap.image));
  QJsonObject images;
  const auto add = [&](const AssetRef& file) {
    const QString path = QString::fromStdString(file.path);
    if (file.asset && file.asset->image && !images.contains(path)) images[path] = encode(*file.asset->image);
  };
  scene.level.portals.forEach([&](const Portal& portal) { add(portal.edge.mask); });
  scene.level.objects.forEach([&](const Object& object) {
    if (object.emitter()) add(object.emitter()->picture);
    if (object.groundFog()) add(object.groundFog()->lightMap);
  });
  return {{"lightmaps", lightmaps}, {"images", images}};
}

class GltfBuilder {
 public:
  explicit GltfBuilder(const ExportScene& scene)
      : scene_(scene), metadata_(scene), resources_(model_, scene, metadata_) {
    for (const Ref& ref : scene.order) names_.claim(scene.nodes.at(ref).name);
    model_.asset.version = "2.0";
    model_.asset.generator = "Limen " LIMEN_VERSION;
    model_.defaultScene = 0;
    model_.scenes.emplace_back().nodes = {addNode(-1, names_.claim("level"), glm::dmat4(1), metadata_.of({}))};
    model_.scenes[0].name = names_.claim("scene");
    if (scene.isForGodot) addExtras(0, imagesForGodot(scene));
    int space = 0;
    std::map<Id, int> spaceNodes;
    for (const Ref& ref : scene.order) {
      const ExportNode& source = scene.nodes.at(ref);
      const int node = addNode(ref.kind == Kind::space ? 0 : space, source.name, source.pose, metadata_.of(ref));
      if (ref.kind == Kind::space) space = spaceNodes[ref.key] = node;
      if (ref == scene.order.front()) addSpawnAndSun(node);
      if (ref.kind == Kind::object) fillObject(node, source, *scene.level.objects.find(ref.key));
      if (ref.kind == Kind::light) addLevelLight(node, *scene.level.lights.find(ref.key));
      if (ref.kind == Kind::portal && source.primitives)
        attachMesh(addNode(node, names_.claim(source.name + "-frame")), source);
    }
    for (const Entity* entity : scene.level.entities.inOrder())
      addNode(spaceNodes.at(entity->space), names_.claim(entity->id), poseOf(*entity), metadata_.of(refOf(*entity)));
    if (shapes_.items.empty()) return;
    resources_.addExtension(model_.extensions, "OMI_physics_shape", {{"shapes", shapes_.items}});
    resources_.addExtension(model_.extensions, kBodyExtension, {{"physicsMaterials", physicsMaterials_.items}});
  }

  tinygltf::Model& model() { return model_; }

 private:
  struct UniqueList {
    QJsonArray items;
    std::map<QByteArray, int> indices;

    int indexOf(const QJsonObject& item) {
      const auto [found, isNew] = indices.try_emplace(QJsonDocument(item).toJson(), items.size());
      if (isNew) items.append(item);
      return found->second;
    }
  };

  int addNode(int parent, const std::string& name, const glm::dmat4& pose = glm::dmat4(1),
              const QJsonObject& extras = {}) {
    const auto index = static_cast<int>(model_.nodes.size());
    if (parent >= 0) model_.nodes[parent].children.push_back(index);
    tinygltf::Node& node = model_.nodes.emplace_back();
    node.name = name;
    node.extras = toTinyGltf(extras);
    if (glm::dvec3(pose[3]) != glm::dvec3(0)) node.translation = {pose[3].x, pose[3].y, pose[3].z};
    const glm::dquat rotation = glm::normalize(glm::quat_cast(glm::dmat3(pose)));
    if (glm::dmat3(pose) != glm::dmat3(1)) node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    return index;
  }

  void attachMesh(int node, const ExportNode& source) {
    model_.nodes[node].mesh = resources_.meshFor(source.primitives, source.name);
    const std::optional<int> page = source.primitives->front().lightmap;
    if (!page) return;
    const auto& [image, intensity] = scene_.lightmaps[*page];
    addExtras(node, {{"lightmap_intensity", double{intensity}}});
    if (scene_.isForGodot) return addExtras(node, {{"lightmap", *page}});
    addExtras(node,
              {{"lightmap_texture", resources_.textureFor({image, {renderer::Wrap::clamp, renderer::Wrap::clamp}})}});
  }

  void addExtras(int node, const QJsonObject& json) {
    tinygltf::Value added = toTinyGltf(json);
    tinygltf::Value& extras = model_.nodes[node].extras;
    if (!extras.IsObject()) {
      extras = std::move(added);
    } else if (added.IsObject()) {
      extras.Get<tinygltf::Value::Object>().merge(added.Get<tinygltf::Value::Object>());
    }
  }

  /// Each solid is a list of planes that face out, as [x, y, z, distance].
  void addSolids(int node, const std::vector<Solid>& solids, const Object& object) {
    QJsonArray list;
    for (const Solid& solid : solids) {
      QJsonArray planes;
      for (const Polygon& face : solid.faces)
        planes.append(numbersOf(glm::dvec4(face.plane.normal, face.plane.offset)));
      list.append(planes);
    }
    QJsonArray targets;
    for (const Id& id : object.cut() ? scene_.changingCuts.at(object.id) : std::vector<Id>())
      targets.append(QString::fromStdString(id));
    addExtras(node, {{"solids", list}, {"cut_targets", targets}});
  }

  /// Godot imports each glTF node as one type of node, so a body and a mesh need separate ones.
  void fillObject(int node, const ExportNode& source, const Object& object) {
    if (!source.solids.empty()) addSolids(node, source.solids, object);
    if (source.primitives && !source.primitives->front().skinnedVertices.empty()) {
      addExtras(node, addSkinnedModel(model_, resources_, names_, node, source, object));
    } else if (source.primitives) {
      attachMesh(object.body() ? addNode(node, names_.claim(source.name + "-mesh")) : node, source);
    }
    const Body body = object.body().value_or(Body());
    if (object.body()) {
      // The extension wants it in the body's local coordinates.
      const glm::dvec3 velocity = body.velocity * glm::dmat3(source.pose);
      setMotion(node, {{"type", "dynamic"}, {"mass", body.mass}, {"linearVelocity", numbersOf(velocity)}});
    }
    for (const ColliderGroup& group : *source.colliders) {
      int parent = node;
      if (!object.body()) {
        QJsonObject extras = plugsOf(group);
        extras["kind"] = "solid";
        parent = addNode(node, names_.claim(source.name + (group.plugs.empty() ? "-solid" : "-plug")), glm::dmat4(1),
                         extras);
        setMotion(parent, {{"type", "static"}});
      }
      for (const Collider& collider : group.colliders) addCollider(parent, source.name, collider, body);
    }
  }

  void setMotion(int node, const QJsonObject& motion) {
    resources_.addExtension(model_.nodes[node].extensions, kBodyExtension, {{"motion", motion}});
  }

  void addCollider(int parent, const std::string& name, const Collider& collider, const Body& body) {
    QJsonObject dimensions;
    if (collider.type == Collider::Type::box) dimensions["size"] = numbersOf(collider.box.size());
    if (collider.type == Collider::Type::sphere) dimensions["radius"] = collider.box.size().x / 2;
    if (!collider.faces.empty()) dimensions["mesh"] = resources_.meshFor(collider);
    const QJsonObject entry{
        {"shape", shapes_.indexOf({{"type", nameOf(collider.type)}, {nameOf(collider.type), dimensions}})},
        {"physicsMaterial", physicsMaterials_.indexOf({{"staticFriction", body.friction},
                                                       {"dynamicFriction", body.friction},
                                                       {"frictionCombine", "multiply"},
                                                       {"restitution", body.bounce},
                                                       {"restitutionCombine", "maximum"}})}};
    const int node = addNode(parent, names_.claim(name + "-shape"),
                             poseOf(collider.faces.empty() ? collider.box.centre() : glm::dvec3(0), {}));
    resources_.addExtension(model_.nodes[node].extensions, kBodyExtension, {{"collider", entry}});
  }

  /// In glTF, an intensity of π lights a white surface fully.
  tinygltf::Light& addLight(int node, const std::string& type, const Color& color, double intensity) {
    const auto index = static_cast<int>(model_.lights.size());
    resources_.addExtension(model_.nodes[node].extensions, "KHR_lights_punctual", {{"light", index}});
    setLightField(model_.nodes[node], index);
    tinygltf::Light& light = model_.lights.emplace_back();
    const glm::vec3 linear = glm::min(renderer::toLinear(scene::rgbOf(color)), 1.0F);
    light.name = model_.nodes[node].name;
    light.type = type;
    light.color = {linear.r, linear.g, linear.b};
    light.intensity = intensity * std::numbers::pi;
    return light;
  }

  void addLevelLight(int node, const Light& source) {
    // In glTF, a range of 0 would mean infinite.
    tinygltf::Light& light = addLight(node, source.type == LightType::spot ? "spot" : "point", source.color,
                                      source.range > 0 ? source.intensity : 0);
    light.range = source.range;
    light.spot.outerConeAngle = glm::radians(source.angle / 2);
    light.spot.innerConeAngle = light.spot.outerConeAngle * std::min(1 - source.softness, 0.999);
  }

  /// Only the spawn's space gets its sun: in one world, every sun would shine on every space.
  void addSpawnAndSun(int parent) {
    const Spawn spawn = spawnOf(scene_.level);
    addNode(parent, names_.claim("spawn"), poseOf(spawn.position, spawn.rotation),
            {{"kind", "spawn"}, {"space", QString::fromStdString(spawn.space)}});
    const Space& space = *scene_.level.spaces.find(spawn.space);
    if (space.sun.intensity <= 0) return;
    renderer::Space environment;
    scene::setEnvironment(environment, space);
    const glm::dmat4 pose = glm::mat4_cast(glm::rotation(glm::dvec3(0, 0, 1), environment.sun.direction));
    addLight(addNode(parent, names_.claim("sun"), pose, {{"kind", "sun"}}), "directional", space.sun.color,
             space.sun.intensity);
  }

  const ExportScene& scene_;
  ExportMetadata metadata_;
  tinygltf::Model model_;
  GltfResources resources_;
  UniqueNames names_;
  UniqueList shapes_;
  UniqueList physicsMaterials_;
};

}  // namespace

Result<std::string> gltfBytes(const ExportScene& scene, bool isBinary) {
  GltfBuilder builder(scene);
  std::ostringstream stream;
  if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&builder.model(), stream, !isBinary, isBinary)) {
    return fail("the level cannot be written as glTF");
  }
  return std::move(stream).str();
}

Result<ExportFiles> exportGltf(const ExportScene& scene, const ExportRequest& request) {
  const std::filesystem::path& file = request.destination;
  return gltfBytes(scene, !equalsIgnoreCase(file.extension().string(), ".gltf")).map([&](std::string bytes) {
    return ExportFiles{{{file, std::move(bytes)}}};
  });
}

}  // namespace limen::io
