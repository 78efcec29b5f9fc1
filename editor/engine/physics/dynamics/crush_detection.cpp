#include "editor/engine/physics/dynamics/crush_detection.h"

#include "editor/engine/level/rules/walks.h"

namespace limen::physics {
namespace {

// At scale 1.
constexpr double kMaxCrushDepth = 3e-3;
constexpr double kMinSinkingStep = 1e-6;

glm::dvec3 solvedVelocityAt(const RigidBody& body, const glm::dvec3& point) {
  return body.solved.velocity + glm::cross(body.solved.angularVelocity, point - body.transform.centre);
}

bool isSinking(const Contact& contact) {
  const double scale = contact.body->transform.scale;
  const MovingTransform warp = contact.warp.value_or(MovingTransform());
  return std::ranges::any_of(contact.points, [&](const Contact::Point& point) {
    const glm::dvec3 onOther = contact.warp ? transformPoint(glm::inverse(warp.now), point.onOther) : point.onOther;
    const glm::dvec3 others = contact.other ? warp.velocityOf(onOther, solvedVelocityAt(*contact.other, onOther))
                                            : contact.surface.transform.velocityOf(onOther);
    const double step = glm::dot(contact.normal, solvedVelocityAt(*contact.body, point.onBody) - others) * kTick;
    return step < -kMinSinkingStep * scale && point.gap + step < -kMaxCrushDepth * scale;
  });
}

/// In the island's space.
std::vector<SurfaceContact> surfaceContactsOf(const Island& island) {
  std::unordered_map<const RigidBody*, MovingTransform> warps;
  std::vector<SurfaceContact> found;
  for (const auto& [body, warp] : island.members) {
    warps[body] = warp.value_or(MovingTransform());
    if (!body->hinge) continue;
    // A hinge resists in every direction.
    const MovingTransform frame = warps[body] * body->hinge->anchorFrame();
    found.push_back({frame.now[3], {}, frame.motion(), body->hinge->anchor});
  }
  for (const Contact& contact : island.contacts) {
    const Contact::Point& point = std::ranges::max(contact.points, {}, &Contact::Point::impulse);
    if (contact.other || point.impulse <= 0) continue;
    const MovingTransform surface = warps[contact.body] * contact.surface.transform;
    found.push_back({transformPoint(surface.now, point.onOther), rotationOf(surface.now) * contact.normal,
                     surface.motion(), contact.surface.body});
  }
  return found;
}

}  // namespace

std::optional<Crush> findCrush(const Island& island) {
  const auto isStrained = [](const Island::Member& member) {
    return member.body->hinge && member.body->hinge->isStrained(member.body->transform);
  };
  if (std::ranges::none_of(island.contacts, isSinking) && std::ranges::none_of(island.members, isStrained)) return {};
  std::optional<Crush> crush = findClosingPair(surfaceContactsOf(island));
  for (const Island::Member& member : island.members) {
    if (crush) addPortalCarriers(member.body->regions, *crush);
  }
  return crush;
}

}  // namespace limen::physics
