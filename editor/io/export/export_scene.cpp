#include "editor/io/export/export_scene.h"

#include "editor/engine/level/warp.h"
#include "editor/io/export/mesh_baker.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {
namespace {

/// In metres, between any two spaces.
constexpr double kGap = 100;

/// With all that its lamps reach, and the ways through its portals.
Aabb reachOf(const Geometry& geometry, const Id& space, const std::vector<Ref>& members) {
  Aabb bounds = geometry.boundsOf(space);
  if (const Spawn spawn = spawnOf(geometry.level()); spawn.space == space) bounds.include(spawn.position);
  for (const Ref& ref : members) {
    const glm::dvec3 at = findPlaced(geometry.level(), ref)->position;
    if (ref.kind == Kind::light)
      bounds.include(Aabb{at, at}.grown(std::min(geometry.level().lights.find(ref.key)->range, 1000.0)));
    if (ref.kind == Kind::portal)
      bounds.include(Aabb{at, at}.grown(glm::length(geometry.level().portals.find(ref.key)->size)));
  }
  return bounds.empty() ? Aabb{{}, {}} : bounds;
}

/// In rows toward +X, one behind the other toward +Z. The first stays where it is.
std::vector<glm::dvec3> offsetsFor(const std::vector<Aabb>& spaces) {
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(spaces.size())));
  std::vector<glm::dvec3> offsets;
  glm::dvec3 corner = spaces[0].low;
  double nextRow = corner.z;
  for (const Aabb& space : spaces) {
    if (offsets.size() % columns == 0) corner = {spaces[0].low.x, 0, nextRow};
    const glm::dvec3 offset = glm::ceil((corner - space.low) / 10.0) * 10.0;
    offsets.emplace_back(offset.x, 0, offset.z);
    corner.x = offset.x + space.high.x + kGap;
    nextRow = std::max(nextRow, offset.z + space.high.z + kGap);
  }
  return offsets;
}

void layOut(const Geometry& geometry, ExportScene& bundle) {
  const Level& level = bundle.level;
  std::map<Id, std::vector<Ref>> members;
  for (const Object* object : level.objects.inOrder()) {
    if (!object->cut) members[object->space].push_back(refOf(*object));
  }
  for (const Portal* portal : level.portals.inOrder()) members[portal->space].push_back(refOf(*portal));
  for (const Light* light : level.lights.inOrder()) members[light->space].push_back(refOf(*light));

  std::vector<const Space*> spaces = level.spaces.inOrder();
  std::ranges::stable_partition(spaces, [first = spawnOf(level).space](const Space* one) { return one->id == first; });
  std::vector<Aabb> reaches;
  reaches.reserve(spaces.size());
  for (const Space* space : spaces) reaches.push_back(reachOf(geometry, space->id, members[space->id]));
  const std::vector<glm::dvec3> offsets = offsetsFor(reaches);

  UniqueNames names;
  const auto add = [&](const Ref& ref, const glm::dmat4& pose) {
    bundle.things[ref] = {names.take(findEntry(level, ref)->id), pose};
    bundle.order.push_back(ref);
  };
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    add(refOf(*spaces[index]), poseOf(offsets[index], {}));
    for (const Ref& ref : members[spaces[index]->id]) add(ref, poseOf(*findPlaced(level, ref)));
  }
}

}  // namespace

glm::dmat4 ExportScene::worldPoseOf(const Ref& ref) const {
  const SpaceEntry* member = findMember(level, ref);
  return member ? placeOf(member->space) * things.at(ref).pose : things.at(ref).pose;
}

Result<ExportScene> buildExportScene(const Level& level, const ExportRequest& request, const Progress& progress) {
  const Geometry geometry(level);
  ExportScene bundle{level, safeName(request.name)};
  layOut(geometry, bundle);
  const PortalClearances ways(geometry, request.cutsHoles);
  // A glTF file is for further work, and holds only the textures that the level names.
  MeshBaker skinner(geometry, ways, bundle, request.format == "godot" || request.format == "web");
  double done = 0;
  for (const Ref& ref : bundle.order) {
    if (!progress(done++ / bundle.order.size())) return fail("the export was cancelled");
    ExportNode& thing = bundle.things.at(ref);
    if (ref.kind == Kind::portal) thing.skins = skinner.frameOf(*level.portals.find(ref.key));
    if (ref.kind != Kind::object) continue;
    const Object& object = *level.objects.find(ref.key);
    if (object.isEffectVolume()) continue;
    const std::vector<PortalClearance> through = ways.through(object);
    thing.skins = skinner.skinsOf(object, through);
    thing.pieces = piecesOf(geometry, object, through);
  }
  return bundle;
}

}  // namespace limen::io
