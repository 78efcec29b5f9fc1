#include "editor/io/export/export_scene.h"

#include "editor/engine/level/warp.h"
#include "editor/io/export/mesh_baker.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {
namespace {

/// The space's bounds, grown to include the spawn, its lights' ranges and some room around its portals.
Aabb spaceExtentOf(const Geometry& geometry, const Id& space, const std::vector<Ref>& entries) {
  const Level& level = geometry.level();
  Aabb bounds = geometry.boundsOf(space);
  if (const Spawn spawn = spawnOf(level); spawn.space == space) bounds.include(spawn.position);
  for (const Ref& ref : entries) {
    const glm::dvec3 at = findPlaced(level, ref)->position;
    if (ref.kind == Kind::light) bounds.include(Aabb{at, at}.grown(std::min(level.lights.find(ref.key)->range, 1e3)));
    if (ref.kind == Kind::portal) bounds.include(Aabb{at, at}.grown(glm::length(level.portals.find(ref.key)->size)));
  }
  return bounds.empty() ? Aabb{{}, {}} : bounds;
}

void addNodes(const Geometry& geometry, const SpaceOrigins& earlierOrigins, ExportScene& scene) {
  const Level& level = scene.level;
  std::map<Id, std::vector<Ref>> entries;
  for (const Object* object : level.objects.inOrder()) {
    if (!object->cut() || scene.changingCuts.contains(object->id)) entries[object->space].push_back(refOf(*object));
  }
  for (const Portal* portal : level.portals.inOrder()) entries[portal->space].push_back(refOf(*portal));
  for (const Light* light : level.lights.inOrder()) entries[light->space].push_back(refOf(*light));

  std::vector<const Space*> spaces = level.spaces.inOrder();
  std::ranges::stable_partition(spaces, [first = spawnOf(level).space](const Space* one) { return one->id == first; });
  std::vector<SpaceExtent> extents;
  extents.reserve(spaces.size());
  for (const Space* space : spaces)
    extents.push_back({space->id, spaceExtentOf(geometry, space->id, entries[space->id])});
  const SpaceOrigins origins = layOutSpaces(extents, earlierOrigins);

  UniqueNames names;
  const auto add = [&](const Ref& ref, const glm::dmat4& pose) {
    scene.nodes[ref] = {names.claim(findEntry(level, ref)->id), pose};
    scene.order.push_back(ref);
  };
  for (const Space* space : spaces) {
    add(refOf(*space), translation(origins.at(space->id)));
    for (const Ref& ref : entries[space->id]) add(ref, poseOf(*findPlaced(level, ref)));
  }
}

}  // namespace

glm::dmat4 ExportScene::worldPoseOf(const Ref& ref) const {
  const SpaceEntry* entry = findSpaceEntry(level, ref);
  return entry ? spaceToWorld(entry->space) * nodes.at(ref).pose : nodes.at(ref).pose;
}

Result<ExportScene> buildExportScene(const Level& level, const ExportRequest& request, const Progress& progress,
                                     const SpaceOrigins& earlierOrigins) {
  ExportScene scene{.stem = safeName(request.name), .isForGodot = request.format == "godot"};
  if (scene.isForGodot) scene.changingCuts = changingCutsOf(level);
  for (const auto& [cut, targets] : scene.changingCuts) scene.reshapedObjects.insert(targets.begin(), targets.end());
  scene.level = withIdleCuts(level, scene.changingCuts);
  const Geometry geometry(scene.level);
  addNodes(geometry, earlierOrigins, scene);
  const PortalClearances clearances(geometry, request.cutsHoles);
  const scene::SharedBake bake = request.format == "gltf" || scene.isForGodot ? request.bake : nullptr;
  if (bake && bake->packed->atlas) scene.lightmaps = lightmapImagesOf(*bake->packed->atlas);
  MeshBaker baker(geometry, clearances, scene, bake);
  ColliderBuilder colliders(geometry);
  double done = 0;
  for (const Ref& ref : scene.order) {
    if (!progress(done++ / scene.order.size())) return fail("the export was cancelled");
    ExportNode& node = scene.nodes.at(ref);
    if (ref.kind == Kind::portal) node.primitives = baker.frameOf(*scene.level.portals.find(ref.key));
    if (ref.kind != Kind::object) continue;
    const Object& object = *scene.level.objects.find(ref.key);
    if (object.cut() || scene.reshapedObjects.contains(object.id)) node.solids = geometry.csgOf(object)->solids;
    if (object.cut() || object.isEffectVolume()) continue;
    const std::vector<PortalClearance> nearby = clearances.overlapping(object);
    node.primitives = baker.primitivesOf(object, nearby);
    node.colliders = colliders.collidersOf(object, nearby);
  }
  return scene;
}

}  // namespace limen::io
