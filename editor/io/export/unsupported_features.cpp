// Notes on the features that a level uses and an export format lacks. docs/export.md has the full table.
#include "editor/checks/problems.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/io/export/changing_cuts.h"
#include "editor/io/export/exporters.h"

namespace limen::io {
namespace {

template <class T, class Test>
bool hasAny(const Table<T>& table, Test test) {
  return std::ranges::any_of(table.inOrder(), [&](const T* entry) { return test(*entry); });
}

struct Limitation {
  std::string_view formats;  ///< space-separated
  bool applies;
  const char* note;
};

bool hasWrap(const Level& level) {
  return hasAny(level.spaces, [](const Space& space) { return latticeOf(space).isPeriodic(); });
}

bool turnsGravity(const Level& level) {
  const auto setsGravity = [](const Rule& rule) {
    return std::ranges::count(rule.then, ActionType::gravity, &Action::type) > 0;
  };
  return level.settings.player.walksOnWalls || hasAny(level.rules, setsGravity) ||
         hasAny(level.volumes, [](const Volume& volume) { return volume.gravity.has_value(); });
}

}  // namespace

Notes unsupportedFeaturesOf(const Level& level, std::string_view format) {
  const bool portals = !level.portals.empty() || level.settings.gun.has_value();
  const bool bodies = hasAny(level.objects, [](const Object& object) { return object.body().has_value(); });
  const bool additive = hasAny(level.materials, [](const Material& one) { return one.blend == Blend::additive; });
  const bool spaces = level.spaces.size() > 1;
  const bool texturePortals =
      hasAny(level.portals, [](const Portal& portal) { return portal.draw == PortalDrawMode::texture; });
  const Settings& settings = level.settings;
  const bool feedback = settings.recursion.atLimit == AtLimit::feedback || settings.recursion.maxCameraError > 0;
  const bool animated =
      hasAny(level.materials, [](const Material& one) { return one.motion.has_value(); }) ||
      hasAny(level.objects, [](const Object& one) { return one.isEffectVolume() || one.animation() || one.lookAt(); });
  const bool motion = hasAny(level.objects, [](const Object& one) { return one.hasSpinOrPath() || one.hinge(); });
  const bool post = settings.post != PostEffects();
  const bool effects = texturePortals || feedback || animated || post;
  const bool models = hasAny(level.objects, [](const Object& one) { return one.shape() == Shape::mesh; });
  const bool namesObjects = hasAny(level.entities, [&](const Entity& entity) {
    Entity values = entity;
    values.group = values.parent = {};
    return std::ranges::any_of(referencesOf(level, Kind::entity, values), [&](const Ref& ref) {
      return (ref.kind == Kind::object || ref.kind == Kind::group) && findEntry(level, ref);
    });
  });
  const bool mirrors = hasAny(level.portals, [](const Portal& portal) { return portal.isMirror; });
  const bool lights = !level.lights.empty();
  const bool placeholders = std::ranges::any_of(checks::checkAssetsOnly(level), [](const checks::Problem& problem) {
    return problem.code == "missing-asset" || problem.code == "broken-asset";
  });
  const std::vector<Limitation> limitations{
      {"gltf godot web obj fbx", placeholders, "Models and images that did not load are placeholders in it."},
      {"gltf", portals, "glTF has no portals: each is a node whose extras an importer must act on."},
      {"gltf", true, "Sky, ambient light, fog, gravity and the player's settings are only stored as glTF extras."},
      {"gltf", spaces, "Only the sun of the spawn's space is a light. The others are extras."},
      {"gltf", lights, "In Blender, import it with the lighting mode Unitless, or its lights are 683 times too dim."},
      {"gltf", additive, "Additive materials are blended."},
      {"json", true, "It has no meshes or textures, and no triangles of a mesh collider. Export glTF for those."},
      {"godot", portals, "Light does not pass through portals there."},
      {"godot", portals,
       "Godot draws each portal view to a texture, so it uses no mask IDs, and shows at most 23 views and 7 spaces at "
       "once."},
      {"godot", bodies && portals, "A rigid body collides only on the side of a portal that holds its centre."},
      {"gltf json", !level.rules.empty(), "Its rules and volumes are data that an importer must act on."},
      {"gltf json", !changingCutsOf(level).empty(), "Holes that change in play stay as they are when play starts."},
      {"gltf json", effects, "Its effects are data that an importer must act on, without their textures and clips."},
      {"godot", feedback, "Its portal recursion ends without feedback, and ignores max_camera_error."},
      {"gltf json", hasWrap(level), "A space that wraps is one cell, with its periods as data."},
      {"obj fbx map", hasWrap(level), "A space that wraps is one cell, which does not repeat."},
      {"gltf json", mirrors || turnsGravity(level),
       "Its mirrors and changes of gravity are data that an importer must act on."},
      {"gltf json", motion, "Its spins, paths and hinges are data that an importer must act on."},
      {"obj fbx", !level.entities.empty(), "It has no entities."},
      {"godot", post, "It has no bloom or vignette."},
      {"obj fbx", animated, "It has no emitters or ground fog, and its materials and models stand still."},
      {"obj fbx", !level.rules.empty(), "It has no rules, and shows the level as it is when play starts."},
      {"obj fbx", true, "It has geometry and colours alone: no portals, textures, lights, colliders or properties."},
      {"map", true, "It names each material as a texture, but holds no images or colours."},
      {"map", namesObjects,
       "An entity's reference to an object or a group names nothing there: brushes have no targetname."},
      {"map", withoutAbsentEntries(level).objects.size() < level.objects.size(), "Its absent objects are left out."},
      {"map", hasAny(level.objects, [](const Object& one) { return !one.properties.empty(); }),
       "The custom properties of its objects are left out."},
      {"map", settings.gun.has_value(), "It does not say which materials take the gun's portals."},
      {"map", models, "Its models are left out."},
      {"map", bodies || motion || !level.rules.empty(),
       "It has no rules or motion. Bodies and movers are static brushes, where they are when play starts."},
      {"gltf json obj fbx map", spaces, "Its spaces stand side by side in one world."},
  };
  Notes notes;
  for (const auto& [formats, applies, note] : limitations) {
    if (applies && formats.find(format) != std::string_view::npos) notes.emplace_back(note);
  }
  return notes;
}

}  // namespace limen::io
