#include "editor/edits/following.h"

#include <map>
#include <set>

#include "editor/edits/placing.h"
#include "editor/geometry/faces.h"
#include "editor/geometry/models.h"
#include "editor/geometry/shapes.h"
#include "editor/level/warp.h"
#include "renderer/box_tree.h"

namespace limen {
namespace {

/// A portal, or a cut by its front.
struct Rider {
  Ref ref;
  const Placed* thing;
  glm::dvec3 anchor;  ///< the middle of its front
  double height;
};

struct Host {
  const Object& before;
  const Object& after;

  bool keepsItsShape() const {
    return before.shape == after.shape && before.size == after.size && before.thickness == after.thickness &&
           before.taper == after.taper && before.steps == after.steps && before.sides == after.sides;
  }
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
  if (std::abs(glm::dot(oldUp, rider.anchor) - rider.height / 2 - lowest(was, oldUp)) <= kFlush) {
    anchor += up * (lowest(is, up) + rider.height / 2 - glm::dot(up, anchor));
  }
  return poseFrom(anchor - turn * rider.anchor, turn);
}

std::optional<glm::dmat4> rideOn(const Host& host, const Rider& rider) {
  const glm::dmat4 oldPose = poseOf(host.before);
  const glm::dmat4 newPose = poseOf(host.after);
  glm::dmat4 rigid = newPose * glm::inverse(oldPose);
  const glm::dvec3 front = rotationMatrix(rider.thing->rotation)[2];
  if (modelOf(host.before)) {
    if (!modelOf(host.after) || !faceAt(host.before, rider.anchor, front)) return {};
    if (host.keepsItsShape()) return rigid;
    const glm::dmat4 stretch = newPose * fitOf(host.after) * glm::inverse(oldPose * fitOf(host.before));
    const glm::dmat3 turn = turnBetween(front, glm::normalize(front * glm::inverse(glm::dmat3(stretch))));
    // By its sill, which so stays on the model's floor.
    const glm::dvec3 sill = rider.anchor - rotationMatrix(rider.thing->rotation)[1] * (rider.height / 2);
    return poseFrom(carryPoint(stretch, sill) - turn * sill, turn);
  }
  const std::vector<Solid> solids = solidsOf(host.before);
  for (std::size_t index = 0; index < solids.size(); ++index) {
    const Solid solid = transformed(solids[index], oldPose);
    if (rider.ref.kind == Kind::object && host.keepsItsShape() && contains(solid, rider.thing->position, -kSliver))
      return rigid;
    for (const Polygon& was : solid.faces) {
      const bool flush =
          glm::dot(was.plane.normal, front) > 1 - 1e-6 && std::abs(was.plane.distanceTo(rider.anchor)) <= kFlush;
      if (!flush || !covers(was, rider.anchor)) continue;
      if (host.keepsItsShape()) return rigid;
      const std::vector<Solid> reshaped = solidsOf(host.after);
      if (reshaped.size() != solids.size() || host.before.shape != host.after.shape) return {};
      const Solid now = transformed(reshaped[index], newPose);
      const auto alike = [&](const Polygon& polygon) { return glm::dot(polygon.plane.normal, was.plane.normal); };
      return ontoNewFace(rider, was, std::ranges::max(now.faces, {}, alike));
    }
  }
  return {};
}

/// A fresh duplicate lies just where its original does. What lies on both stays with the one that stays.
std::set<const Host*> hostsThatLeaveATwin(const Level& before, const Table<Object>& after,
                                          const std::vector<Host>& hosts) {
  std::multimap<std::array<double, 3>, const Host*> byPlace;
  const auto placeOf = [](const Object& object) {
    return std::array{object.position.x, object.position.y, object.position.z};
  };
  for (const Host& host : hosts) byPlace.emplace(placeOf(host.before), &host);
  std::set<const Host*> found;
  after.forEach([&](const Object& other) {
    for (auto [at, end] = byPlace.equal_range(placeOf(other)); at != end; ++at) {
      const Object& was = at->second->before;
      if (other.rotation == was.rotation && other.space == was.space && !other.cut &&
          Host{was, other}.keepsItsShape() && other.id != was.id && before.objects.contains(other.id))
        found.insert(at->second);
    }
  });
  return found;
}

}  // namespace

void followFaces(const Level& before, Level& after, const Selection& settled) {
  std::vector<Host> hosts;
  render::BoxTree reaches;
  const Table<Object> objects = after.objects;
  objects.forEachChangeSince(before.objects, [&](const Object* old, const Object* now) {
    if (!old || !now || old->cut || old->body || old->space != now->space) return;
    const Host host{*old, *now};
    if (host.keepsItsShape() && poseOf(*old) == poseOf(*now)) return;
    reaches.put(static_cast<int>(hosts.size()), boundsOf(*old).grown(2 * kFlush));
    hosts.push_back(host);
  });
  if (hosts.empty()) return;
  reaches.settle();

  const std::set<Ref> stays(settled.begin(), settled.end());
  std::optional<std::set<const Host*>> twinned;
  const auto follow = [&](const Rider& rider) {
    std::vector<const Host*> near;
    reaches.query([&](const Bounds& box) { return box.contains(rider.anchor) || box.contains(rider.thing->position); },
                  [&](int index) { near.push_back(&hosts[index]); });
    if (near.empty() || stays.contains(rider.ref)) return;
    std::ranges::sort(near, {}, [&](const Host* host) { return objects.rank(host->after.id); });
    for (const Host* host : near) {
      if (host->before.space != rider.thing->space) continue;
      if (const auto matrix = rideOn(*host, rider)) {
        if (!twinned) twinned = hostsThatLeaveATwin(before, objects, hosts);
        if (!twinned->contains(host)) transform(after, rider.ref, *matrix);
        return;
      }
    }
  };
  before.portals.forEach(
      [&](const Portal& portal) { follow({refOf(portal), &portal, portal.position, portal.size.y}); });
  before.objects.forEach([&](const Object& cut) {
    if (cut.cut) follow({refOf(cut), &cut, carryPoint(poseOf(cut), {0, 0, cut.size.z / 2}), cut.size.y});
  });
}

}  // namespace limen
