// A box with another world behind each face.
#include "editor/edits/add_remove.h"
#include "editor/edits/illusions/illusion_parts.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/assets/builtin_textures.h"

namespace limen::inline edits {
namespace {

struct BoxFace {
  const char* name;
  glm::dvec3 rotation;  ///< turns +Z to its normal
};

const std::array<BoxFace, 6> kBoxFaces{{{"front", {0, 0, 0}},
                                        {"right", {0, 90, 0}},
                                        {"back", {0, 180, 0}},
                                        {"left", {0, -90, 0}},
                                        {"top", {-90, 0, 0}},
                                        {"bottom", {90, 0, 0}}}};

}  // namespace

Result<> makeWorldBox(Draft& draft) {
  constexpr double kMaxBorder = 0.15;
  constexpr double kGroundInBoxes = 12;
  const Result<Object> box = selectedShape(draft, {Shape::box}, "a box");
  if (!box) return tl::unexpected(box.error());
  Level& level = draft.level;
  const double least = std::min({box->size().x, box->size().y, box->size().z});
  const double border = std::min(kMaxBorder, least / 16);
  const glm::dvec3 down = -upOf(level, box->space);
  const Ray below{box->position + down * (box->size().y / 2 - kFlushTolerance), down};
  const bool floats = distanceToSurface(Geometry(level), box->space, below).value_or(least) > least / 4;
  // In each world, the box's place is at the origin, with the ground at the height of its sills.
  const double sill = floats ? border : 0;
  const glm::dmat4 inside = poseFrom(down * (sill - box->size().y / 2), rotationMatrix(box->rotation));
  const PlayerSettings player = level.settings.player;

  draft.selection.clear();
  const int count = floats ? 6 : 5;
  for (int index = 0; index < count; ++index) {
    const BoxFace& face = kBoxFaces[index];
    const Id space = addSpaceLike(level, box->space, box->id + "-" + face.name);
    level.spaces.edit(space, [&](Space& world) { world.sky = pastel(index / 6.0 + 0.45); });
    if (face.rotation.x <= 0) {
      const Material ground = gridMaterial(uniqueId(level, Kind::material, space), pastel(index / 6.0 + 0.3));
      level.materials.put(ground);
      const double width = std::ceil(kGroundInBoxes * std::max(box->size().x, box->size().z));
      addObject(level,
                shapeAt("ground", space, Shape::box, poseFrom(down / 2.0, inside), {width, 1, width}, ground.id));
    }
    addLandmark(level, space, poseFrom(down * (-least / 6), inside), least / 3, index, 6);

    const glm::dvec3 size = glm::abs(box->size() * rotationMatrix(face.rotation));
    const double lowered = face.rotation.x == 0 ? border - sill : 0;
    const glm::dmat4 onFace = poseOf({}, face.rotation) * translation({0, -lowered / 2, size.z / 2});
    Portal outer = portalAt(box->id + "-" + face.name, box->space, poseOf(*box) * onFace,
                            {size.x - 2 * border, size.y - 2 * border + lowered});
    Portal inner = portalAt("way-out", space, turnedAround(inside * onFace), outer.size);
    outer.group = box->group;
    inner.frame = roundNoise(border);
    inner.frameMaterial = box->material();
    // Whoever fell in through the top could not get out again.
    outer.passable = inner.passable =
        face.rotation.x == 0 && !floats && outer.size.x > 2 * player.radius && outer.size.y > player.height;
    draft.selection.push_back(addPair(level, outer, inner)[0]);
  }
  return {};
}

}  // namespace limen::inline edits
