// Effects that are asked for, but cannot show.
#include "editor/checks/checks.h"
#include "editor/engine/geometry/model_geometry.h"

namespace limen::checks {
namespace {

template <class Named>
std::string choiceAmong(const std::vector<Named>& all) {
  constexpr std::size_t kMaxListed = 8;
  std::string names;
  for (const Named& one : std::span(all).first(std::min(all.size(), kMaxListed))) {
    if (!one.name.empty()) names += (names.empty() ? "" : ", ") + inQuotes(one.name);
  }
  return names.empty() ? "it has none" : "it has " + names + (all.size() > kMaxListed ? " and more" : "");
}

void checkActing(const Object& object, Problems& problems) {
  const Model* model = modelOf(object);
  if (!model) return;
  static const renderer::Skeleton kNoRig;
  const renderer::Skeleton& rig = model->rig() ? *model->rig() : kNoRig;
  const renderer::AnimationState acting = actingOf(object);
  const auto lacks = [&](const std::string& what, const std::string& name, const std::string& known) {
    problems.push_back(
        warningOf(object, "missing-" + what,
                  "finds no " + what + (name.empty() ? "" : " " + inQuotes(name)) + " in its model: " + known));
  };
  if (object.animation && acting.clip == renderer::kNone) lacks("clip", object.animation->clip, choiceAmong(rig.clips));
  if (object.lookAt && acting.watcher == renderer::kNone) lacks("joint", object.lookAt->joint, choiceAmong(rig.joints));
}

}  // namespace

void checkEffects(const Level& level, Problems& problems) {
  level.objects.forEach([&](const Object& object) {
    if (object.animation || object.lookAt) checkActing(object, problems);
  });
  level.portals.forEach([&](const Portal& portal) {
    const bool hasEffects = portal.rim || portal.resolution < 1 || portal.view != ViewEffects() ||
                            portal.edge.softness > 0 || !portal.edge.mask.path.empty();
    if (!hasEffects || portal.draw == PortalDrawMode::texture) return;
    Portal pane = portal;
    pane.draw = PortalDrawMode::texture;
    problems.push_back(warningOf(portal, "needs-texture", "has effects that show only if it is drawn as a texture",
                                 becomingPortal("Draw as a Texture", pane)));
  });
}

}  // namespace limen::checks
