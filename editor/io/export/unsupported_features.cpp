// Notes on the features that a level uses and an export format lacks. docs/export.md has the full table.
#include "editor/checks/problems.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/value_text.h"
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

bool anyWalkUses(const Level& level, bool ScriptStep::* input) {
  return hasAny(level.walks, [&](const Walk& walk) {
    return std::ranges::any_of(parseWalkInput(walk.input).value_or(Script()), input);
  });
}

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

std::string whyUnplayable(const Level& level, std::string_view format) {
  if (format != "godot") return {};
  std::string causes;
  const auto add = [&](const std::string& cause) { causes += (causes.empty() ? "" : ", and ") + cause; };
  const auto affectsProgress = [](const Action& action) {
    return action.as<PortalAction>() || action.as<ObjectAction>() || action.as<FinishAction>();
  };
  for (const Rule* rule : level.rules.inOrder()) {
    if (!causes.empty() || std::ranges::none_of(rule->then, affectsProgress)) continue;
    add("rules such as " + inQuotes(rule->id) + " do not act");
  }
  if (level.settings.gun) add("the player has no portal gun");
  if (hasWrap(level)) add("spaces do not wrap");
  if (turnsGravity(level)) add("only portals turn gravity");
  if (anyWalkUses(level, &ScriptStep::crouch)) add("the player cannot crouch, as a kept walk does");
  if (causes.empty() && anyWalkUses(level, &ScriptStep::grab))
    add("the player cannot carry objects, as a kept walk does");
  return causes.empty() ? "" : "This level cannot be finished in this export: " + causes + '.';
}

Notes unsupportedFeaturesOf(const Level& level, std::string_view format) {
  const bool portals = hasAny(level.portals, [&](const Portal& portal) { return exitOf(level, portal) != nullptr; });
  const bool bodies = hasAny(level.objects, [](const Object& object) { return object.body.has_value(); });
  const bool additive = hasAny(level.materials, [](const Material& one) { return one.blend == Blend::additive; });
  const bool spaces = level.spaces.size() > 1;
  const bool texturePortals =
      hasAny(level.portals, [](const Portal& portal) { return portal.draw == PortalDrawMode::texture; });
  const Settings& settings = level.settings;
  const bool feedback = settings.recursion.atLimit == AtLimit::feedback || settings.recursion.maxCameraError > 0;
  const bool animated =
      hasAny(level.materials, [](const Material& one) { return one.motion.has_value(); }) ||
      hasAny(level.objects, [](const Object& one) { return one.isEffectVolume() || one.animation || one.lookAt; });
  const bool motion = hasAny(level.objects, [](const Object& one) { return one.hasSpinOrPath() || one.hinge; });
  const bool post = settings.post != PostEffects();
  const bool effects = texturePortals || feedback || animated || post;
  const bool models = hasAny(level.objects, [](const Object& one) { return one.shape == Shape::mesh; });
  const bool namesObjects = hasAny(level.entities, [&](const Entity& entity) {
    Entity values = entity;
    values.group = values.parent = {};
    return std::ranges::any_of(referencesOf(level, Kind::entity, values), [&](const Ref& ref) {
      return (ref.kind == Kind::object || ref.kind == Kind::group) && findEntry(level, ref);
    });
  });
  const bool mirrors = hasAny(level.portals, [](const Portal& portal) { return portal.isMirror; });
  const bool lights = !level.lights.empty();
  const bool placeholders = !checks::checkAssetsOnly(level).empty();
  const std::vector<Limitation> limitations{
      {"gltf godot web obj fbx", placeholders, "Models and images that did not load are placeholders in it."},
      {"gltf", portals, "glTF has no portals: each is a node whose extras an importer must act on."},
      {"gltf", true, "Sky, ambient light, fog, gravity and the player's settings are only stored as glTF extras."},
      {"gltf", spaces, "Only the sun of the spawn's space is a light. The others are extras."},
      {"gltf", lights, "In Blender, import it with the lighting mode Unitless, or its lights are 683 times too dim."},
      {"gltf", additive, "Additive materials are blended."},
      {"json", true, "It has no meshes or textures, and no triangles of a mesh collider. Export glTF for those."},
      {"godot", portals, "Light does not pass through portals there."},
      {"godot", portals, "Godot draws each portal view to a texture, so it uses no mask IDs, and at most 23 views."},
      {"godot", bodies && portals, "A rigid body collides only on the side of a portal that holds its centre."},
      {"godot", true, "The player cannot crouch, carry or throw, and is not helped out of a floor portal."},
      {"gltf json", !level.rules.empty(), "Its rules and volumes are data that an importer must act on."},
      {"godot", !level.rules.empty(),
       "It holds the rules as data, but does not act on them: the level stays as it is when play starts."},
      {"gltf json", effects, "Its effects are data that an importer must act on, without their textures and clips."},
      {"godot", texturePortals, "Portals have hard edges there, with no rim and no effects on their views."},
      {"godot", feedback, "Its portal recursion ends without feedback, and ignores max_camera_error."},
      {"gltf json", hasWrap(level), "A space that wraps is one cell, with its periods as data."},
      {"godot obj fbx map", hasWrap(level), "A space that wraps is one cell, which does not repeat."},
      {"gltf json", mirrors || turnsGravity(level),
       "Its mirrors and changes of gravity are data that an importer must act on."},
      {"godot", mirrors, "Its mirrors are solid panels."},
      {"gltf json", motion, "Its spins, paths and hinges are data that an importer must act on."},
      {"godot", motion, "Nothing spins or follows a path there, and a hinged body is loose."},
      {"godot", !level.entities.empty(), "Its entities are empty nodes, with their values as metadata."},
      {"obj fbx", !level.entities.empty(), "It has no entities."},
      {"godot", post, "It has no bloom or vignette."},
      {"godot obj fbx", animated, "It has no emitters or ground fog, and its materials and models stand still."},
      {"godot", level.settings.gun.has_value(), "The player has no portal gun there."},
      {"obj fbx", !level.rules.empty(), "It has no rules, and shows the level as it is when play starts."},
      {"obj fbx", true, "It has geometry and colours alone: no portals, textures, lights, colliders or properties."},
      {"map", true, "It names each material as a texture, but holds no images or colours."},
      {"map", namesObjects,
       "An entity's reference to an object or a group names nothing there: brushes have no targetname."},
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
