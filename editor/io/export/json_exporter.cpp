// The level's data without its meshes, with known answers. resources/export.schema.json describes it.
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

QJsonObject travellerAt(const glm::dmat4& pose, const glm::dvec3& velocity, const glm::dvec3& spin) {
  QJsonObject traveller{{"velocity", numbersOf(velocity)},
                        {"angular_velocity", numbersOf(spin)},
                        {"scale", jsonOf(std::array{scaleOf(pose)}).first()}};
  addPose(pose, traveller);
  return traveller;
}

/// Travellers that have just passed the portal's plane. The first goes straight in. The others are askew, so that an
/// axis that is swapped or mirrored shows.
QJsonArray answersFor(const Portal& portal, const glm::dmat4& pose, const glm::dmat4& warp) {
  struct Question {
    glm::dvec3 share, angles, velocity, spin;
    double scale;
  };
  std::vector<Question> questions{{{0, 0, 0}, {0, 0, 0}, {0, 0, -4}, {0, 0, 0}, 1},
                                  {{0.2, -0.1, -0.01}, {10, 25, -40}, {1, -2, -3}, {30, -60, 90}, 0.5}};
  if (portal.twoSided) questions.push_back({{-0.1, 0.2, 0.01}, {-20, 160, 5}, {-2, 1, 5}, {45, 10, -20}, 2});
  QJsonArray answers;
  for (const Question& question : questions) {
    const glm::dmat4 place = poseOf(question.share * glm::dvec3(portal.size, portal.size.y), question.angles);
    const glm::dmat4 before = glm::scale(pose * place, glm::dvec3(question.scale));
    const glm::dvec3 velocity = transformVector(pose, question.velocity);
    const glm::dvec3 spin = transformVector(pose, question.spin);
    answers.append(
        QJsonObject{{"in", travellerAt(before, velocity, spin)},
                    {"out", travellerAt(warp * before, transformVector(warp, velocity), rotationOf(warp) * spin)}});
  }
  return answers;
}

QJsonArray collidersAsJson(const ExportNode& thing) {
  QJsonArray colliders;
  for (const ColliderGroup& piece : thing.pieces) {
    for (const Collider& collider : piece.colliders) {
      QJsonObject entry = plugsOf(piece);
      entry["type"] = nameOf(collider.type);
      if (collider.faces.empty()) entry["centre"] = numbersOf(collider.box.centre());
      if (collider.type == Collider::Type::box) entry["size"] = numbersOf(collider.box.size());
      if (collider.type == Collider::Type::sphere) entry["radius"] = collider.box.size().x / 2;
      if (collider.type == Collider::Type::convex) {
        QJsonArray points;
        for (const glm::dvec3& corner : cornersOf(Solid{collider.faces})) points.append(numbersOf(corner));
        entry["points"] = points;
      }
      colliders.append(entry);
    }
  }
  return colliders;
}

}  // namespace

Result<ExportFiles> asJson(const ExportScene& bundle, const ExportRequest& request) {
  const Level& level = bundle.level;
  const ExportMetadata facts(bundle);
  std::map<Kind, QJsonArray> lists;
  for (const Material* material : level.materials.inOrder()) lists[Kind::material].append(facts.of(refOf(*material)));
  for (const Ref& ref : bundle.order) {
    const ExportNode& thing = bundle.things.at(ref);
    const glm::dmat4 pose = bundle.worldPoseOf(ref);
    QJsonObject entry = facts.of(ref);
    entry["node"] = QString::fromStdString(thing.node);
    addPose(pose, entry);
    if (ref.kind == Kind::object) entry["colliders"] = collidersAsJson(thing);
    if (entry.contains("warp")) {
      const Portal& portal = *level.portals.find(ref.key);
      entry["answers"] = answersFor(portal, pose, facts.warpOf(portal, *exitOf(level, portal)));
    }
    lists[ref.kind].append(entry);
  }

  const Spawn spawn = spawnOf(level);
  QJsonObject start{{"kind", "spawn"}, {"space", QString::fromStdString(spawn.space)}};
  addPose(bundle.placeOf(spawn.space) * poseOf(spawn.position, spawn.rotation), start);
  QJsonObject root = facts.of({});
  root["format"] = "limen-export";
  root["spawn"] = start;
  for (const Kind kind : {Kind::material, Kind::space, Kind::object, Kind::portal, Kind::light}) {
    root[nameOf(kind) + QString("s")] = lists[kind];
  }
  return ExportFiles{{{request.destination, QJsonDocument(root).toJson().toStdString()}}};
}

}  // namespace limen::io
