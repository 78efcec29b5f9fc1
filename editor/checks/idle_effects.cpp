// Effects that are asked for, but cannot show.
#include "editor/checks/checks.h"
#include "editor/geometry/models.h"

namespace limen {
namespace {

template <class Named>
std::string choiceAmong(const std::vector<Named>& all) {
  constexpr std::size_t kMostListed = 8;
  std::string names;
  for (const Named& one : std::span(all).first(std::min(all.size(), kMostListed))) {
    if (!one.name.empty()) names += (names.empty() ? "" : ", ") + inQuotes(one.name);
  }
  return names.empty() ? "it has none" : "it has " + names + (all.size() > kMostListed ? " and more" : "");
}

void checkActing(const Object& object, Problems& problems) {
  const Model* model = modelOf(object);
  if (!model) return;
  static const render::Rig kNoRig;
  const render::Rig& rig = model->rig() ? *model->rig() : kNoRig;
  const render::Acting acting = actingOf(object);
  const auto lacks = [&](const std::string& what, const std::string& name, const std::string& known) {
    problems.push_back(
        warningOf(object, "missing-" + what,
                  "finds no " + what + (name.empty() ? "" : " " + inQuotes(name)) + " in its model: " + known));
  };
  if (object.animation && acting.clip == render::kNone) lacks("clip", object.animation->clip, choiceAmong(rig.clips));
  if (object.lookAt && acting.watcher == render::kNone) lacks("joint", object.lookAt->joint, choiceAmong(rig.joints));
}

}  // namespace

void checkEffects(const Level& level, Problems& problems) {
  level.objects.forEach([&](const Object& object) {
    if (object.animation || object.lookAt) checkActing(object, problems);
  });
  level.portals.forEach([&](const Portal& portal) {
    const bool hasEffects = portal.rim || portal.resolution < 1 || portal.view != ViewEffects() ||
                            portal.edge.softness > 0 || !portal.edge.mask.empty();
    if (!hasEffects || portal.draw == Drawing::texture) return;
    Portal pane = portal;
    pane.draw = Drawing::texture;
    problems.push_back(warningOf(portal, "needs-texture", "has effects that show only if it is drawn as a texture",
                                 becomingPortal("Draw as a Texture", pane)));
  });
}

}  // namespace limen
