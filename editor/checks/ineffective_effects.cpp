// Checks for animations and portal effects that are set but cannot be shown.
#include "editor/checks/checks.h"
#include "editor/engine/geometry/model_geometry.h"

namespace limen::checks {
namespace {

template <class Named>
std::string describeChoices(const std::vector<Named>& all) {
  constexpr std::size_t kMaxListed = 8;
  std::string names;
  for (const Named& one : std::span(all).first(std::min(all.size(), kMaxListed))) {
    if (!one.name.empty()) names += (names.empty() ? "" : ", ") + inQuotes(one.name);
  }
  return names.empty() ? "it has none" : "it has " + names + (all.size() > kMaxListed ? " and more" : "");
}

void checkAnimation(const Object& object, Problems& problems) {
  const Model* model = object.animation() || object.lookAt() ? modelOf(object) : nullptr;
  if (!model) return;
  static const renderer::Skeleton kNoSkeleton;
  const renderer::Skeleton& skeleton = model->skeleton() ? *model->skeleton() : kNoSkeleton;
  const renderer::AnimationState state = animationStateOf(object);
  const auto reportMissing = [&](const std::string& what, const std::string& name, const std::string& known) {
    addWarning(problems, object, "missing-" + what,
               "finds no " + what + (name.empty() ? "" : " " + inQuotes(name)) + " in its model: " + known);
  };
  if (object.animation() && state.clip == renderer::kNone)
    reportMissing("clip", object.animation()->clip, describeChoices(skeleton.clips));
  if (object.lookAt() && state.lookAtJoint == renderer::kNone)
    reportMissing("joint", object.lookAt()->joint, describeChoices(skeleton.joints));
}

}  // namespace

void checkEffects(const Level& level, Problems& problems) {
  level.objects.forEach([&](const Object& object) { checkAnimation(object, problems); });
  level.portals.forEach([&](const Portal& portal) {
    // A mirror is tinted however it is drawn.
    const ViewEffects plain{.tint = portal.isMirror ? portal.view.tint : ViewEffects().tint};
    const bool hasEffects = portal.rim || portal.resolution < 1 || portal.view != plain || portal.edge.softness > 0 ||
                            !portal.edge.mask.path.empty();
    if (!hasEffects || portal.draw == PortalDrawMode::texture) return;
    Portal textured = portal;
    textured.draw = PortalDrawMode::texture;
    addWarning(problems, portal, "needs-texture", "has effects that show only if it is drawn as a texture",
               portalFix("Draw as a Texture", textured));
  });
}

}  // namespace limen::checks
