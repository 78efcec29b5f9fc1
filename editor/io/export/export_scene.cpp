#include "editor/io/export/export_scene.h"

#include "editor/engine/level/warp.h"
#include "editor/io/export/mesh_baker.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {
namespace {

/// In metres.
constexpr double kSpaceGap = 100;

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

/// Lays the spaces out in a grid: rows run toward +X, and follow each other toward +Z.
std::vector<glm::dvec3> offsetsFor(const std::vector<Aabb>& spaces) {
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(spaces.size())));
  std::vector<glm::dvec3> offsets;
  glm::dvec3 corner = spaces[0].min;
  double nextRow = corner.z;
  for (const Aabb& space : spaces) {
    if (offsets.size() % columns == 0) corner = {spaces[0].min.x, 0, nextRow};
    const glm::dvec3 offset = glm::ceil((corner - space.min) / 10.0) * 10.0;
    offsets.emplace_back(offset.x, 0, offset.z);
    corner.x = offset.x + space.max.x + kSpaceGap;
    nextRow = std::max(nextRow, offset.z + space.max.z + kSpaceGap);
  }
  return offsets;
}

void layOutSpaces(const Geometry& geometry, ExportScene& scene) {
  const Level& level = scene.level;
  std::map<Id, std::vector<Ref>> entries;
  for (const Object* object : level.objects.inOrder()) {
    if (!object->cut) entries[object->space].push_back(refOf(*object));
  }
  for (const Portal* portal : level.portals.inOrder()) entries[portal->space].push_back(refOf(*portal));
  for (const Light* light : level.lights.inOrder()) entries[light->space].push_back(refOf(*light));

  std::vector<const Space*> spaces = level.spaces.inOrder();
  std::ranges::stable_partition(spaces, [first = spawnOf(level).space](const Space* one) { return one->id == first; });
  std::vector<Aabb> extents;
  extents.reserve(spaces.size());
  for (const Space* space : spaces) extents.push_back(spaceExtentOf(geometry, space->id, entries[space->id]));
  const std::vector<glm::dvec3> offsets = offsetsFor(extents);

  UniqueNames names;
  const auto add = [&](const Ref& ref, const glm::dmat4& pose) {
    scene.nodes[ref] = {names.claim(findEntry(level, ref)->id), pose};
    scene.order.push_back(ref);
  };
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    add(refOf(*spaces[index]), poseOf(offsets[index], {}));
    for (const Ref& ref : entries[spaces[index]->id]) add(ref, poseOf(*findPlaced(level, ref)));
  }
}

}  // namespace

glm::dmat4 ExportScene::worldPoseOf(const Ref& ref) const {
  const SpaceEntry* entry = findSpaceEntry(level, ref);
  return entry ? spaceToWorld(entry->space) * nodes.at(ref).pose : nodes.at(ref).pose;
}

Result<ExportScene> buildExportScene(const Level& level, const ExportRequest& request, const Progress& progress) {
  const Geometry geometry(level);
  ExportScene scene{level, safeName(request.name)};
  layOutSpaces(geometry, scene);
  const PortalClearances clearances(geometry, request.cutsHoles);
  const scene::SharedBake bake = request.format == "gltf" ? request.bake : nullptr;
  if (bake && bake->packed->atlas) scene.lightmaps = lightmapImagesOf(*bake->packed->atlas);
  // A glTF file is for further editing, so it gets no grid texture.
  MeshBaker baker(geometry, clearances, scene, request.format == "godot", bake);
  double done = 0;
  for (const Ref& ref : scene.order) {
    if (!progress(done++ / scene.order.size())) return fail("the export was cancelled");
    ExportNode& node = scene.nodes.at(ref);
    if (ref.kind == Kind::portal) node.primitives = baker.frameOf(*level.portals.find(ref.key));
    if (ref.kind != Kind::object) continue;
    const Object& object = *level.objects.find(ref.key);
    if (object.isEffectVolume()) continue;
    const std::vector<PortalClearance> nearby = clearances.overlapping(object);
    node.primitives = baker.primitivesOf(object, nearby);
    node.colliderGroups = colliderGroupsOf(geometry, object, nearby);
  }
  return scene;
}

}  // namespace limen::io
