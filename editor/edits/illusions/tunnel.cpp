// A tunnel that is longer or shorter inside than out.
#include "editor/edits/add_remove.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {

Result<> makeTunnel(Draft& draft, double insideLength) {
  constexpr double kMaxWall = 0.25;
  const Result<Object> box = selectedShape(draft, {Shape::box}, "a box");
  if (!box) return tl::unexpected(box.error());
  Level& level = draft.level;
  // In this frame the tunnel runs along Z.
  const bool runsAlongX = box->size().x > box->size().z;
  const glm::dmat4 frame = poseOf(*box) * poseOf({}, {0, runsAlongX ? 90 : 0, 0});
  const glm::dvec3 outside = runsAlongX ? glm::dvec3(box->size().z, box->size().y, box->size().x) : box->size();
  const double wall = std::min({kMaxWall, outside.x / 8, outside.y / 8});
  const glm::dvec2 mouth(outside.x - 2 * wall, outside.y - wall);
  const PlayerSettings& player = level.settings.player;
  if (mouth.x <= 2 * player.radius || mouth.y <= player.crouchHeight)
    return fail(inQuotes(box->id) + " is too small for the player to get through.");

  const Id space = addSpaceLike(level, box->space, box->id + "-inside");
  const glm::dmat4 inside = poseFrom(glm::dvec3(frame[1]) * (mouth.y / 2), frame);
  addObject(level, shapeAt("walls", space, Shape::room, inside, {mouth, insideLength}, box->material()));
  draft.selection.clear();
  for (const double yaw : {0, 180}) {
    const glm::dmat4 end = poseOf({}, {0, yaw, 0});
    const std::string name = yaw == 0 ? "front" : "back";
    Portal outer =
        portalAt(box->id + "-" + name, box->space, frame * end * translation({0, -wall / 2, outside.z / 2}), mouth);
    outer.group = box->group;
    const Portal inner =
        portalAt(name, space, turnedAround(inside * end * translation({0, 0, insideLength / 2})), mouth);
    draft.selection.push_back(addPair(level, outer, inner)[0]);
  }
  return {};
}

}  // namespace limen::inline edits
