// What each target cannot carry. A level hears only of what it has. docs/export.md has the whole table.
#include "editor/checks/problems.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/export/exporters.h"

namespace limen::io {
namespace {

template <class Thing, class Test>
bool hasAny(const Table<Thing>& table, Test test) {
  return std::ranges::any_of(table.inOrder(), [&](const Thing* thing) { return test(*thing); });
}

struct Loss {
  std::vector<std::string_view> formats;
  bool applies;
  const char* note;
};

bool hasWalkThat(const Level& level, bool ScriptStep::* input) {
  return hasAny(level.walks,
                [&](const Walk& walk) { return std::ranges::any_of(readInput(walk.input).value_or(Script()), input); });
}

}  // namespace

std::string whyUnplayable(const Level& level, std::string_view format) {
  if (format != "godot" && format != "web") return {};
  std::vector<std::string> causes;
  const auto changesTheWay = [](const Action& action) {
    return action.as<PortalAction>() || action.as<ObjectAction>() || action.as<FinishAction>();
  };
  for (const Rule* rule : level.rules.inOrder()) {
    if (!causes.empty() || std::ranges::none_of(rule->then, changesTheWay)) continue;
    causes.push_back("rules such as " + inQuotes(rule->id) + " do not act");
  }
  if (level.settings.gun) causes.emplace_back("the player has no portal gun");
  if (hasWalkThat(level, &ScriptStep::crouch)) causes.emplace_back("the player cannot crouch, as a kept walk does");
  if (causes.empty() && hasWalkThat(level, &ScriptStep::grab))
    causes.emplace_back("the player cannot carry things, as a kept walk does");
  std::string sentence;
  for (const std::string& cause : causes) {
    sentence += (sentence.empty() ? "This level cannot be finished in this export: " : ", and ") + cause;
  }
  return sentence.empty() ? sentence : sentence + '.';
}

Notes lossesOf(const Level& level, std::string_view format) {
  const bool portals = hasAny(level.portals, [&](const Portal& portal) { return exitOf(level, portal) != nullptr; });
  const bool bodies = hasAny(level.objects, [](const Object& object) { return object.body.has_value(); });
  const bool additive = hasAny(level.materials, [](const Material& one) { return one.blend == Blend::additive; });
  const bool spaces = level.spaces.size() > 1;
  const bool panes = hasAny(level.portals, [](const Portal& portal) { return portal.draw == PortalDrawMode::texture; });
  const Settings& settings = level.settings;
  const bool echoes = settings.recursion.atLimit == AtLimit::feedback || settings.recursion.maxCameraError > 0;
  const bool alive =
      hasAny(level.materials, [](const Material& one) { return one.motion.has_value(); }) ||
      hasAny(level.objects, [](const Object& one) { return one.isEffectVolume() || one.animation || one.lookAt; });
  const bool post = settings.post != PostEffects();
  const std::vector<Loss> losses{
      {{"gltf", "godot", "web", "obj", "fbx"},
       !checks::checkAssetsAlone(level).empty(),
       "Models and pictures that did not load are placeholders in it."},
      {{"gltf"}, portals, "glTF has no portals: each is a node whose extras an importer must act on."},
      {{"gltf"}, true, "Sky, ambient light, fog, gravity and the player's settings are extras too."},
      {{"gltf"}, spaces, "Only the sun of the spawn's space is a light. The others are extras."},
      {{"gltf"},
       !level.lights.empty(),
       "In Blender, import it with the lighting mode Unitless, or its lights are 683 times too dim."},
      {{"gltf"}, additive, "Additive materials are blended."},
      {{"json"}, true, "It has no meshes or pictures, and no triangles of a mesh collider. Export glTF for those."},
      {{"godot", "web"}, portals, "Light does not pass through portals there."},
      {{"godot"}, portals, "Godot draws each portal view to a texture, so it uses no mask IDs, and at most 23 views."},
      {{"godot"}, bodies && portals, "A rigid body collides only on the side of a portal that holds its centre."},
      {{"godot"}, true, "The player cannot crouch, carry or throw, and is not helped out of a floor portal."},
      {{"web"}, true, "The player cannot crouch, and is not helped out of a floor portal."},
      {{"web"}, true, "The sun's shadows end about 36 m from the player."},
      {{"web"}, bodies, "Rigid bodies stand still where they start, and the player walks through balls."},
      {{"gltf", "json"}, !level.rules.empty(), "Its rules and volumes are data that an importer must act on."},
      {{"godot", "web"},
       !level.rules.empty(),
       "It carries the rules as data, but does not act on them: the level stays as it is when play starts."},
      {{"gltf", "json"},
       panes || echoes || alive || post,
       "Its effects are data that an importer must act on, without their pictures and clips."},
      {{"godot", "web"}, panes, "Portals have hard edges there, with no rim and no effects on their views."},
      {{"godot", "web"}, echoes, "Its views end without feedback, and without regard to max_camera_error."},
      {{"godot", "web"}, post, "It has no bloom or vignette."},
      {{"godot", "web", "obj", "fbx"},
       alive,
       "It has no emitters or ground fog, and its materials and models stand still."},
      {{"godot", "web"}, level.settings.gun.has_value(), "The player has no portal gun there."},
      {{"obj", "fbx"}, !level.rules.empty(), "It has no rules, and shows the level as it is when play starts."},
      {{"obj", "fbx"},
       true,
       "It has geometry and colours alone: no portals, textures, lights, colliders or properties."},
      {{"gltf", "json", "obj", "fbx"}, spaces, "Its spaces stand side by side in one world."},
  };
  Notes notes;
  for (const Loss& loss : losses) {
    if (loss.applies && std::ranges::count(loss.formats, format) > 0) notes.emplace_back(loss.note);
  }
  return notes;
}

}  // namespace limen::io
