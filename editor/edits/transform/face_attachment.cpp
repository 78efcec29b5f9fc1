#include "editor/edits/transform/face_attachment.h"

#include <set>

#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "renderer/core/bvh.h"

namespace limen::inline edits {
namespace {

/// A portal, or a cut by its front.
struct Rider {
  Ref ref;
  const PlacedEntry* thing;
  glm::dvec3 anchor;  ///< the middle of its front
  glm::dvec2 size;
  const Object* cut = nullptr;
  const std::vector<Id>* mountedOn = nullptr;
};

Rider riderOf(const Portal& portal) {
  return {refOf(portal), &portal, portal.position,
          portal.size,   nullptr, portal.mountedOn ? &*portal.mountedOn : nullptr};
}

struct Host {
  const Object& before;
  const Object& after;

  bool keepsItsShape() const { return haveSameShape(before, after); }
};

double lowest(const Polygon& polygon, const glm::dvec3& up) {
  return glm::dot(
      up, std::ranges::min(polygon.corners, {}, [&](const glm::dvec3& corner) { return glm::dot(up, corner); }));
}

/// Where a reshaped face takes its rider: straight out to the new plane, with its sill on the floor if it was.
glm::dmat4 ontoNewFace(const Rider& rider, const Polygon& was, const Polygon& is) {
  const glm::dmat3 turn = turnBetween(was.plane.normal, is.plane.normal);
  const glm::dvec3 oldUp = rotationMatrix(rider.thing->rotation)[1];
  const glm::dvec3 up = turn * oldUp;
  glm::dvec3 anchor =
      rider.anchor + is.plane.normal * (was.plane.distanceTo(rider.anchor) - is.plane.distanceTo(rider.anchor));
  if (std::abs(glm::dot(oldUp, rider.anchor) - rider.size.y / 2 - lowest(was, oldUp)) <= kFlushTolerance) {
    anchor += up * (lowest(is, up) + rider.size.y / 2 - glm::dot(up, anchor));
  }
  return poseFrom(anchor - turn * rider.anchor, turn);
}

bool liesOn(const Polygon& face, const Rider& rider) {
  return glm::dot(face.plane.normal, rotationMatrix(rider.thing->rotation)[2]) > 1 - 1e-6 &&
         std::abs(face.plane.distanceTo(rider.anchor)) <= kFlushTolerance && covers(face, rider.anchor);
}

/// How well an object holds a rider: 0 for not at all, 1 for a cut that only runs through it, and from 2 for a face
/// that it lies on, with one more for each quarter of the opening that the face reaches under.
int supportOf(const Object& object, const Rider& rider, const std::set<Id>& movers) {
  if (object.cut || object.body || object.isEffectVolume() || object.space != rider.thing->space) return 0;
  if (rider.mountedOn && std::ranges::count(*rider.mountedOn, object.id) == 0) return 0;
  if (rider.cut && !cutApplies(*rider.cut, object, movers.contains(object.id))) return 0;
  const glm::dmat3 axes = rotationMatrix(rider.thing->rotation);
  if (const std::optional<Polygon> face = faceAt(object, rider.anchor, axes[2])) {
    int support = 2;
    for (const glm::dvec2& corner : {glm::dvec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      support += covers(*face, rider.anchor + axes * glm::dvec3(corner * rider.size * 0.45, 0)) ? 1 : 0;
    }
    return support;
  }
  const glm::dvec3 centre = transformPoint(glm::inverse(poseOf(object)), rider.thing->position);
  const auto holdsCentre = [&](const Solid& solid) { return contains(solid, centre, -kEpsilon); };
  return rider.cut && std::ranges::any_of(solidsOf(object), holdsCentre) ? 1 : 0;
}

std::optional<glm::dmat4> rideOn(const Host& host, const Rider& rider) {
  const glm::dmat4 oldPose = poseOf(host.before);
  const glm::dmat4 newPose = poseOf(host.after);
  if (host.keepsItsShape()) return newPose * glm::inverse(oldPose);
  if (modelOf(host.before)) {
    if (!modelOf(host.after)) return {};
    const glm::dmat3 axes = rotationMatrix(rider.thing->rotation);
    const glm::dmat4 stretch = newPose * fitOf(host.after) * glm::inverse(oldPose * fitOf(host.before));
    const glm::dmat3 turn = turnBetween(axes[2], glm::normalize(axes[2] * glm::inverse(glm::dmat3(stretch))));
    // By its sill, which so stays on the model's floor.
    const glm::dvec3 sill = rider.anchor - axes[1] * (rider.size.y / 2);
    return poseFrom(transformPoint(stretch, sill) - turn * sill, turn);
  }
  const std::vector<Solid> solids = solidsOf(host.before);
  const std::vector<Solid> reshaped = solidsOf(host.after);
  if (reshaped.size() != solids.size() || host.before.shape != host.after.shape) return {};
  for (std::size_t index = 0; index < solids.size(); ++index) {
    const Solid solid = transformed(solids[index], oldPose);
    for (const Polygon& was : solid.faces) {
      if (!liesOn(was, rider)) continue;
      const Solid now = transformed(reshaped[index], newPose);
      const auto alike = [&](const Polygon& polygon) { return glm::dot(polygon.plane.normal, was.plane.normal); };
      return ontoNewFace(rider, was, std::ranges::max(now.faces, {}, alike));
    }
  }
  return {};
}

/// The portals and cuts that touch an object which has moved or changed shape, except those in `settled`.
std::vector<Rider> ridersNearChanges(const Level& before, const Level& after, const Selection& settled) {
  renderer::DynamicBvh changed;
  int count = 0;
  after.objects.forEachChangeSince(before.objects, [&](const Object* old, const Object* now) {
    if (!old || !now || old->cut || old->body || old->space != now->space) return;
    if (!haveSameShape(*old, *now) || poseOf(*old) != poseOf(*now))
      changed.put(count++, boundsOf(*old).grown(2 * kFlushTolerance));
  });
  std::vector<Rider> riders;
  if (count == 0) return riders;
  changed.settle();
  const std::set<Ref> stays(settled.begin(), settled.end());
  const auto consider = [&](const Rider& rider) {
    bool isNear = false;
    changed.query([&](const Aabb& box) { return box.contains(rider.anchor) || box.contains(rider.thing->position); },
                  [&](int /*index*/) { isNear = true; });
    if (isNear && !stays.contains(rider.ref)) riders.push_back(rider);
  };
  before.portals.forEach([&](const Portal& portal) { consider(riderOf(portal)); });
  before.objects.forEach([&](const Object& cut) {
    if (cut.cut) consider({refOf(cut), &cut, transformPoint(poseOf(cut), {0, 0, cut.size.z / 2}), cut.size, &cut});
  });
  return riders;
}

/// For each rider, the object that supports it best; of equals, the one that was there first. Null where none does.
std::vector<const Object*> hostsOf(const Level& level, const std::vector<Rider>& riders) {
  renderer::DynamicBvh riderBoxes;
  for (int index = 0; index < std::ssize(riders); ++index) {
    Aabb box{riders[index].anchor, riders[index].anchor};
    box.include(riders[index].thing->position);
    riderBoxes.put(index, box.grown(2 * kFlushTolerance));
  }
  riderBoxes.settle();
  const std::set<Id> movers = movingObjectsOf(level);
  std::vector<const Object*> hosts(riders.size());
  std::vector<std::pair<int, std::int64_t>> bestScores(riders.size(), {0, 0});
  level.objects.forEach([&](const Object& object) {
    const Aabb bounds = boundsOf(object);
    riderBoxes.query([&](const Aabb& box) { return box.overlaps(bounds); },
                     [&](int index) {
                       const std::pair score(supportOf(object, riders[index], movers), -level.objects.rank(object.id));
                       if (score <= bestScores[index]) return;
                       bestScores[index] = score;
                       hosts[index] = &object;
                     });
  });
  return hosts;
}

}  // namespace

void followFaces(const Level& before, Level& after, const Selection& settled) {
  const std::vector<Rider> riders = ridersNearChanges(before, after, settled);
  const std::vector<const Object*> hosts = riders.empty() ? std::vector<const Object*>() : hostsOf(before, riders);
  const Table<Object> objects = after.objects;
  for (std::size_t index = 0; index < riders.size(); ++index) {
    const Object* old = hosts[index];
    const Object* now = old ? objects.find(old->id) : nullptr;
    if (!now || now->space != old->space || (haveSameShape(*old, *now) && poseOf(*old) == poseOf(*now))) continue;
    if (const auto matrix = rideOn({*old, *now}, riders[index])) transform(after, riders[index].ref, *matrix);
  }
  updateCutTargets(before, after, settled);
}

void updatePortalMounts(const Level& before, Level& after) {
  renderer::DynamicBvh changed;
  int count = 0;
  after.objects.forEachChangeSince(before.objects, [&](const Object* /*old*/, const Object* now) {
    if (now && !now->cut) changed.put(count++, boundsOf(*now).grown(2 * kFlushTolerance));
  });
  changed.settle();
  const Table<Portal> portals = after.portals;
  std::vector<Rider> riders;
  portals.forEach([&](const Portal& portal) {
    const Portal* old = before.portals.find(portal.id);
    if (!old || (count == 0 && old == &portal)) return;
    if (old->space != portal.space || poseOf(*old) != poseOf(portal)) {
      const auto supports = [&](const Id& id) {
        return after.objects.contains(id) && supportOf(*after.objects.find(id), riderOf(portal), {}) > 0;
      };
      if (portal.mountedOn && std::ranges::none_of(*portal.mountedOn, supports))
        after.portals.edit(portal.id, [](Portal& moved) { moved.mountedOn.reset(); });
    } else if (!portal.mountedOn) {
      bool isNear = false;
      changed.query([&](const Aabb& box) { return box.contains(portal.position); },
                    [&](int /*index*/) { isNear = true; });
      if (isNear) riders.push_back(riderOf(portal));
    }
  });
  if (riders.empty()) return;
  const std::vector<const Object*> oldHosts = hostsOf(before, riders);
  const std::vector<const Object*> newHosts = hostsOf(after, riders);
  for (std::size_t index = 0; index < riders.size(); ++index) {
    const Object* old = oldHosts[index];
    // A host that is gone may have been renamed.
    if (!newHosts[index] || (old && (old->id == newHosts[index]->id || !after.objects.contains(old->id)))) continue;
    after.portals.edit(riders[index].ref.key,
                       [&](Portal& portal) { portal.mountedOn = old ? std::vector{old->id} : std::vector<Id>(); });
  }
}

}  // namespace limen::inline edits
