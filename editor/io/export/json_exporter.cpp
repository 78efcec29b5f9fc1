// The level's data without meshes, with test vectors for warps. resources/export.schema.json describes it.
#include <QJsonDocument>

#include "editor/engine/level/warp.h"
#include "editor/io/export/export_metadata.h"
#include "editor/io/export/exporters.h"

namespace limen::io {
namespace {

void addPose(const glm::dmat4& pose, QJsonObject& entry) {
  entry["position"] = numbersOf(glm::dvec3(pose[3]));
  entry["orientation"] = numbersOf(glm::quat_cast(rotationOf(pose)));
}

QJsonObject travellerAt(const glm::dmat4& pose, const glm::dvec3& velocity, const glm::dvec3& angular) {
  QJsonObject traveller{{"velocity", numbersOf(velocity)},
                        {"angular_velocity", numbersOf(angular)},
                        {"scale", jsonOf(std::array{scaleOf(pose)}).first()}};
  addPose(pose, traveller);
  return traveller;
}

/// Test vectors: travellers that have just crossed the portal's plane. The first goes straight in. The others are
/// oblique, to expose a swapped or mirrored axis.
QJsonArray answersFor(const Portal& portal, const glm::dmat4& pose, const glm::dmat4& warp) {
  struct Sample {
    glm::dvec3 offset, angles, velocity, angular;
    double scale;
  };
  std::vector<Sample> samples{{{0, 0, 0}, {0, 0, 0}, {0, 0, -4}, {0, 0, 0}, 1},
                              {{0.2, -0.1, -0.01}, {10, 25, -40}, {1, -2, -3}, {30, -60, 90}, 0.5}};
  if (portal.twoSided) samples.push_back({{-0.1, 0.2, 0.01}, {-20, 160, 5}, {-2, 1, 5}, {45, 10, -20}, 2});
  QJsonArray answers;
  for (const Sample& sample : samples) {
    const glm::dmat4 local = poseOf(sample.offset * glm::dvec3(portal.size, portal.size.y), sample.angles);
    const glm::dmat4 before = glm::scale(pose * local, glm::dvec3(sample.scale));
    const glm::dvec3 velocity = transformVector(pose, sample.velocity);
    const glm::dvec3 angular = transformVector(pose, sample.angular);
    answers.append(
        QJsonObject{{"in", travellerAt(before, velocity, angular)},
                    {"out", travellerAt(warp * before, transformVector(warp, velocity), rotationOf(warp) * angular)}});
  }
  return answers;
}

QJsonArray collidersAsJson(const ExportNode& node) {
  QJsonArray colliders;
  for (const ColliderGroup& group : *node.colliders) {
    for (const Collider& collider : group.colliders) {
      QJsonObject entry = plugsOf(group);
      entry["type"] = nameOf(collider.type);
      if (collider.faces.empty()) entry["centre"] = numbersOf(collider.box.centre());
      if (collider.type == Collider::Type::box) entry["size"] = numbersOf(collider.box.size());
      if (collider.type == Collider::Type::sphere) entry["radius"] = collider.box.size().x / 2;
      if (collider.type == Collider::Type::convex) {
        QJsonArray points;
        for (const glm::dvec3& vertex : verticesOf(Solid{collider.faces})) points.append(numbersOf(vertex));
        entry["points"] = points;
      }
      colliders.append(entry);
    }
  }
  return colliders;
}

}  // namespace

Result<ExportFiles> exportJson(const ExportScene& scene, const ExportRequest& request) {
  const Level& level = scene.level;
  const ExportMetadata metadata(scene);
  std::map<Kind, QJsonArray> lists;
  for (const Material* one : level.materials.inOrder()) lists[Kind::material].append(metadata.of(refOf(*one)));
  for (const Ref& ref : scene.order) {
    const ExportNode& node = scene.nodes.at(ref);
    const glm::dmat4 pose = scene.worldPoseOf(ref);
    QJsonObject entry = metadata.of(ref);
    entry["node"] = QString::fromStdString(node.name);
    addPose(pose, entry);
    if (ref.kind == Kind::object) entry["colliders"] = collidersAsJson(node);
    if (entry.contains("warp")) {
      const Portal& portal = *level.portals.find(ref.key);
      entry["answers"] = answersFor(portal, pose, metadata.warpOf(portal, *exitOf(level, portal)));
    }
    lists[ref.kind].append(entry);
  }

  const Spawn spawn = spawnOf(level);
  QJsonObject start{{"kind", "spawn"}, {"space", QString::fromStdString(spawn.space)}};
  addPose(scene.spaceToWorld(spawn.space) * poseOf(spawn.position, spawn.rotation), start);
  QJsonObject root = metadata.of({});
  root["format"] = "limen-export";
  root["spawn"] = start;
  for (const Kind kind : {Kind::material, Kind::space, Kind::object, Kind::portal, Kind::light}) {
    root[nameOf(kind) + QString("s")] = lists[kind];
  }
  return ExportFiles{{{request.destination, QJsonDocument(root).toJson().toStdString()}}};
}

}  // namespace limen::io
