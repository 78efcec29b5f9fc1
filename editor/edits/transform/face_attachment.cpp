#include "editor/edits/transform/face_attachment.h"

#include <set>

#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/bounding_box.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/warp.h"
#include "renderer/core/bvh.h"

namespace limen::inline edits {
namespace {

/// A portal, or a cut, which attaches by its front face.
struct Attachment {
  Ref ref;
  const PlacedEntry* entry;
  glm::dvec3 anchor;  ///< the centre of its front
  glm::dvec2 size;
  const Object* cut = nullptr;
  const std::vector<Id>* mountedOn = nullptr;
};

Attachment attachmentOf(const Portal& portal) {
  const std::vector<Id>* mountedOn = portal.mountedOn ? &*portal.mountedOn : nullptr;
  return {refOf(portal), &portal, portal.position, portal.size, nullptr, mountedOn};
}

Attachment attachmentOf(const Object& cut) {
  const Object box = asBoundingBox(cut);
  return {refOf(cut), &cut, transformPoint(poseOf(box), {0, 0, box.size().z / 2}), box.size(), &cut};
}

double minAlong(const Polygon& polygon, const glm::dvec3& up) {
  return glm::dot(up, std::ranges::min(polygon.vertices, {}, [&](const auto& point) { return glm::dot(up, point); }));
}

/// Projects an attachment onto the reshaped face. If it stood on the face's bottom edge, it still does.
glm::dmat4 ontoNewFace(const Attachment& attached, const Polygon& oldFace, const Polygon& newFace) {
  const glm::dmat3 rotation = rotationBetween(oldFace.plane.normal, newFace.plane.normal);
  const glm::dvec3 oldUp = rotationMatrix(attached.entry->rotation)[1];
  const glm::dvec3 up = rotation * oldUp;
  glm::dvec3 anchor = attached.anchor + newFace.plane.normal * (oldFace.plane.distanceTo(attached.anchor) -
                                                                newFace.plane.distanceTo(attached.anchor));
  if (std::abs(glm::dot(oldUp, attached.anchor) - attached.size.y / 2 - minAlong(oldFace, oldUp)) <= kFlushTolerance) {
    anchor += up * (minAlong(newFace, up) + attached.size.y / 2 - glm::dot(up, anchor));
  }
  return poseFrom(anchor - rotation * attached.anchor, rotation);
}

/// A slide along a face that brings an opening inside it. Nothing if the opening does not fit.
std::optional<glm::dvec3> slideInto(const Polygon& face, const Attachment& attached, const glm::dmat4& motion) {
  constexpr int kMaxIterations = 50;
  const glm::dmat3 axes = glm::dmat3(motion) * rotationMatrix(attached.entry->rotation);
  const glm::dvec3 anchor = transformPoint(motion, attached.anchor);
  glm::dvec3 slide(0);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    bool isInside = true;
    for (std::size_t index = 0; index < face.vertices.size(); ++index) {
      const glm::dvec3& from = face.vertices[index];
      const glm::dvec3 edge = face.vertices[(index + 1) % face.vertices.size()] - from;
      const Plane side = Plane::through(from, glm::normalize(glm::cross(edge, face.plane.normal)));
      const double overhang =
          side.distanceTo(anchor + slide) + glm::dot(glm::abs(glm::dvec2(side.normal * axes)), attached.size / 2.0);
      if (overhang <= kEpsilon) continue;
      slide -= side.normal * overhang;
      isInside = false;
    }
    if (isInside) return slide;
  }
  return {};
}

/// If a face is a wall of a shape with corners, moves it with the edge between its two corners.
Polygon movedWithCorners(const Polygon& face, const Object& before, const Object& after) {
  const std::size_t count = before.corners().size();
  if (count == 0 || count != after.corners().size()) return face;
  const auto edgeOf = [&](const Object& object, std::size_t index) {
    const glm::dvec2 middle = (object.corners()[index] + object.corners()[(index + 1) % count]) / 2.0;
    const glm::dvec2 along = object.corners()[(index + 1) % count] - middle;
    return poseOf(object) * poseOf({middle.x, 0, middle.y}, {0, glm::degrees(std::atan2(-along.y, along.x)), 0});
  };
  std::optional<std::size_t> wall;
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < count; ++index) {
    const Polygon local = transformed(face, glm::inverse(edgeOf(before, index)));
    const double distance = glm::length(meanOf(local.vertices) * glm::dvec3(1, 0, 1));
    if (std::abs(local.plane.normal.z) < 1 - 1e-9 || distance >= nearest) continue;
    nearest = distance;
    wall = index;
  }
  return wall ? transformed(face, edgeOf(after, *wall) * glm::inverse(edgeOf(before, *wall))) : face;
}

bool liesOn(const Polygon& face, const Attachment& attached) {
  return glm::dot(face.plane.normal, rotationMatrix(attached.entry->rotation)[2]) > 1 - 1e-6 &&
         std::abs(face.plane.distanceTo(attached.anchor)) <= kFlushTolerance && projectsInside(face, attached.anchor);
}

/// Scores an object as a host: 0 if it is none, 1 if a cut only passes through it, and 2 if the attachment lies on one
/// of its faces, plus 1 for each corner of the opening that the face covers.
int supportOf(const Object& object, const Attachment& attached, const std::set<Id>& movingIds) {
  if (object.cut() || object.body() || object.isEffectVolume() || object.space != attached.entry->space) return 0;
  if (attached.mountedOn && std::ranges::count(*attached.mountedOn, object.id) == 0) return 0;
  if (attached.cut && !cutApplies(*attached.cut, object, movingIds.contains(object.id))) return 0;
  const glm::dmat3 axes = rotationMatrix(attached.entry->rotation);
  if (const std::optional<Polygon> face = faceAt(object, attached.anchor, axes[2])) {
    int support = 2;
    for (const glm::dvec2& point : {glm::dvec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      support += projectsInside(*face, attached.anchor + axes * glm::dvec3(point * attached.size * 0.45, 0)) ? 1 : 0;
    }
    return support;
  }
  const glm::dvec3 centre = transformPoint(glm::inverse(poseOf(object)), attached.entry->position);
  const auto holdsCentre = [&](const Solid& solid) { return contains(solid, centre, -kEpsilon); };
  return attached.cut && std::ranges::any_of(solidsOf(object), holdsCentre) ? 1 : 0;
}

std::optional<glm::dmat4> motionWithHost(const Object& before, const Object& after, const Attachment& attached) {
  const glm::dmat4 oldPose = poseOf(before);
  const glm::dmat4 newPose = poseOf(after);
  if (haveSameShape(before, after)) return newPose * glm::inverse(oldPose);
  if (modelOf(before)) {
    if (!modelOf(after)) return {};
    const glm::dmat3 axes = rotationMatrix(attached.entry->rotation);
    const glm::dmat4 deform = newPose * modelToObject(after) * glm::inverse(oldPose * modelToObject(before));
    const glm::dmat3 rotation = rotationBetween(axes[2], glm::normalize(axes[2] * glm::inverse(glm::dmat3(deform))));
    // Transform the bottom edge, so that it stays on the model's floor.
    const glm::dvec3 sill = attached.anchor - axes[1] * (attached.size.y / 2);
    return poseFrom(transformPoint(deform, sill) - rotation * sill, rotation);
  }
  const std::vector<Solid> solids = solidsOf(before);
  const std::vector<Solid> reshaped = solidsOf(after);
  const bool keepsOrder = reshaped.size() == solids.size() && !before.hasCorners();
  if (before.shape() != after.shape() || (!keepsOrder && !before.hasCorners())) return {};
  for (std::size_t index = 0; index < solids.size(); ++index) {
    const Solid solid = transformed(solids[index], oldPose);
    for (const Polygon& oldFace : solid.faces) {
      if (!liesOn(oldFace, attached)) continue;
      std::vector<Polygon> candidates;
      for (const Solid& now : keepsOrder ? std::span(reshaped).subspan(index, 1) : std::span(reshaped))
        std::ranges::move(transformed(now, newPose).faces, std::back_inserter(candidates));
      if (candidates.empty()) return {};
      // Of the faces that look much the same way, the one that is most nearly where the old one was.
      const Polygon expected = movedWithCorners(oldFace, before, after);
      const auto distanceOf = [&](const Polygon& face) {
        const double moved = glm::distance(meanOf(face.vertices), meanOf(expected.vertices));
        return glm::distance(face.plane.normal, expected.plane.normal) + (keepsOrder ? 0 : moved / (2 + moved));
      };
      const Polygon newFace = std::ranges::min(candidates, {}, distanceOf);
      glm::dmat4 motion = ontoNewFace(attached, oldFace, newFace);
      if (!before.isFreeShape()) return motion;
      // A face that has been cut away takes nothing along.
      if (glm::dot(newFace.plane.normal, expected.plane.normal) < 0.5) return {};
      const bool wasInside = slideInto(oldFace, attached, glm::dmat4(1)) == glm::dvec3(0);
      return translation(wasInside ? slideInto(newFace, attached, motion).value_or(glm::dvec3(0)) : glm::dvec3(0)) *
             motion;
    }
  }
  return {};
}

/// The portals and cuts that touch an object which has moved or changed shape, except those in `edited`.
std::vector<Attachment> attachmentsNearChanges(const Level& before, const Level& after, const Selection& edited) {
  renderer::DynamicBvh changed;
  int count = 0;
  after.objects.forEachChangeSince(before.objects, [&](const Object* old, const Object* now) {
    if (!old || !now || old->cut() || old->body() || old->space != now->space) return;
    if (!haveSameShape(*old, *now) || poseOf(*old) != poseOf(*now))
      changed.put(count++, boundsOf(*old).grown(2 * kFlushTolerance));
  });
  std::vector<Attachment> attachments;
  if (count == 0) return attachments;
  changed.rebuildIfNeeded();
  const std::set<Ref> skipped(edited.begin(), edited.end());
  const auto consider = [&](const Attachment& attached) {
    bool isNear = false;
    changed.query(
        [&](const Aabb& box) { return box.contains(attached.anchor) || box.contains(attached.entry->position); },
        [&](int /*index*/) { isNear = true; });
    if (isNear && !skipped.contains(attached.ref)) attachments.push_back(attached);
  };
  before.portals.forEach([&](const Portal& portal) { consider(attachmentOf(portal)); });
  before.objects.forEach([&](const Object& cut) {
    if (cut.cut()) consider(attachmentOf(cut));
  });
  return attachments;
}

/// The best-scoring host of each attachment, or null. Ties go to the object that comes first in the level.
std::vector<const Object*> hostsOf(const Level& level, const std::vector<Attachment>& attachments) {
  if (attachments.empty()) return {};
  renderer::DynamicBvh boxes;
  for (int index = 0; index < std::ssize(attachments); ++index) {
    Aabb box{attachments[index].anchor, attachments[index].anchor};
    box.include(attachments[index].entry->position);
    boxes.put(index, box.grown(2 * kFlushTolerance));
  }
  boxes.rebuildIfNeeded();
  const std::set<Id> movingIds = movingObjectsOf(level);
  std::vector<const Object*> hosts(attachments.size());
  std::vector<std::pair<int, std::int64_t>> bestScores(attachments.size(), {0, 0});
  level.objects.forEach([&](const Object& object) {
    const Aabb bounds = boundsOf(object);
    const auto consider = [&](int index) {
      const std::pair score(supportOf(object, attachments[index], movingIds), -level.objects.rank(object.id));
      if (score <= bestScores[index]) return;
      bestScores[index] = score;
      hosts[index] = &object;
    };
    boxes.query([&](const Aabb& box) { return box.overlaps(bounds); }, consider);
  });
  return hosts;
}

}  // namespace

void moveAttachments(const Level& before, Level& after, const Selection& edited) {
  const std::vector<Attachment> attachments = attachmentsNearChanges(before, after, edited);
  const std::vector<const Object*> hosts = hostsOf(before, attachments);
  const Table<Object> objects = after.objects;
  std::set<Ref> carried(edited.begin(), edited.end());
  for (std::size_t index = 0; index < attachments.size(); ++index) {
    const Object* old = hosts[index];
    const Object* now = old ? objects.find(old->id) : nullptr;
    if (!now || now->space != old->space || (haveSameShape(*old, *now) && poseOf(*old) == poseOf(*now))) continue;
    const auto matrix = motionWithHost(*old, *now, attachments[index]);
    const Ref carrier = carrierOf(before, attachments[index].ref, *old);
    if (matrix && carried.insert(carrier).second) transform(after, carrier, *matrix);
  }
  retargetMovedCuts(before, after, edited);
}

Selection attachmentsOn(const Level& level, const Selection& objects) {
  std::vector<Attachment> attachments;
  level.portals.forEach([&](const Portal& portal) { attachments.push_back(attachmentOf(portal)); });
  level.objects.forEach([&](const Object& cut) {
    if (cut.cut()) attachments.push_back(attachmentOf(cut));
  });
  const std::vector<const Object*> hosts = hostsOf(level, attachments);
  const std::set<Ref> wanted(objects.begin(), objects.end());
  Selection found;
  for (std::size_t index = 0; index < hosts.size(); ++index) {
    if (hosts[index] && wanted.contains(refOf(*hosts[index])))
      found.push_back(carrierOf(level, attachments[index].ref, *hosts[index]));
  }
  return found;
}

void updatePortalMounts(const LevelDiff& diff, Level& after) {
  const Level& before = diff.before();
  renderer::DynamicBvh changed;
  int count = 0;
  for (const auto& [old, now] : diff.objects()) {
    if (now && !now->cut()) changed.put(count++, boundsOf(*now).grown(2 * kFlushTolerance));
  }
  changed.rebuildIfNeeded();
  const Table<Portal> portals = after.portals;
  std::vector<Attachment> attachments;
  portals.forEach([&](const Portal& portal) {
    const Portal* old = before.portals.find(portal.id);
    if (!old || (count == 0 && old == &portal)) return;
    if (old->space != portal.space || poseOf(*old) != poseOf(portal)) {
      const auto supports = [&](const Id& id) {
        return after.objects.contains(id) && supportOf(*after.objects.find(id), attachmentOf(portal), {}) > 0;
      };
      if (portal.mountedOn && std::ranges::none_of(*portal.mountedOn, supports))
        after.portals.edit(portal.id, [](Portal& moved) { moved.mountedOn.reset(); });
    } else if (!portal.mountedOn) {
      bool isNear = false;
      changed.query([&](const Aabb& box) { return box.contains(portal.position); },
                    [&](int /*index*/) { isNear = true; });
      if (isNear) attachments.push_back(attachmentOf(portal));
    }
  });
  const std::vector<const Object*> oldHosts = hostsOf(before, attachments);
  const std::vector<const Object*> newHosts = hostsOf(after, attachments);
  for (std::size_t index = 0; index < attachments.size(); ++index) {
    const Object* old = oldHosts[index];
    // A missing host may only have been renamed.
    if (!newHosts[index] || (old && (old->id == newHosts[index]->id || !after.objects.contains(old->id)))) continue;
    after.portals.edit(attachments[index].ref.key,
                       [&](Portal& portal) { portal.mountedOn = old ? std::vector{old->id} : std::vector<Id>(); });
  }
}

}  // namespace limen::inline edits
