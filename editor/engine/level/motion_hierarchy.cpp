#include "editor/engine/level/motion_hierarchy.h"

#include <ranges>

#include "editor/engine/level/rules/rule_analysis.h"
#include "renderer/core/aabb.h"

namespace limen::inline level {
namespace {

std::optional<Ref> motionParentOf(const Level& level, const Ref& ref) {
  const SpaceEntry& entry = *findSpaceEntry(level, ref);
  const PlacedEntry* placed = findPlaced(level, ref);
  const Object* parent = placed && !placed->parent.empty() ? level.objects.find(placed->parent) : nullptr;
  if (parent && parent->space == entry.space) return refOf(*parent);
  const Group* group = entry.group.empty() ? nullptr : level.groups.find(entry.group);
  return group && group->space == entry.space ? std::optional(refOf(*group)) : std::nullopt;
}

const Object* bodyAt(const Level& level, const Ref& ref) {
  const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
  return object && object->body() ? object : nullptr;
}

std::set<Ref> moversOf(const Level& level) {
  std::set<Ref> movers;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (action.as<MotionAction>()) std::ranges::copy(targetsOf(action), std::inserter(movers, movers.end()));
    }
  });
  level.objects.forEach([&](const Object& object) {
    if (object.hasSpinOrPath()) movers.insert(refOf(object));
  });
  std::erase_if(movers, [&](const Ref& ref) { return !findEntry(level, ref) || bodyAt(level, ref); });
  return movers;
}

/// `members` is filled in when it is first needed.
MotionNode makeNode(const Level& level, const Ref& ref, std::optional<GroupMembers>& members) {
  MotionNode node{ref, findSpaceEntry(level, ref)->space};
  if (ref.kind == Kind::object) {
    const Object& object = *level.objects.find(ref.key);
    node.isBody = object.body().has_value();
    node.pivot = poseOf(object) * translation(object.pivot());
    if (node.isBody) return node;
    node.spin = object.spin();
    node.path = object.path();
    node.paused = object.paused();
    return node;
  }
  const Group& group = *level.groups.find(ref.key);
  renderer::Aabb bounds;
  if (!group.pivot) {
    if (!members) members = membersByGroup(level);
    for (const Ref& member : members->at(ref.key)) bounds.include(findPlaced(level, member)->position);
  }
  node.pivot = poseOf(group.pivot.value_or(bounds.empty() ? glm::dvec3(0) : bounds.centre()), group.rotation);
  return node;
}

}  // namespace

glm::dmat4 MotionNode::transformAt(const MoverPose& pose) const {
  const glm::dmat3 axes(pivot);
  const glm::dvec3 offset = pose.offset + (path ? axes * pointOnPath(*path, pose.seconds) : glm::dvec3(0));
  const glm::dmat3 turn = rotationMatrix(pose.angles) * rotationFromVector(glm::radians(spin) * pose.seconds);
  if (turn == glm::dmat3(1)) return translation(offset);
  const glm::dvec3 centre = pivot[3];
  return translation(centre + offset) * glm::dmat4(axes * turn * glm::transpose(axes)) * translation(-centre);
}

MotionNode motionNodeOf(const Level& level, const Ref& ref) {
  std::optional<GroupMembers> members;
  return makeNode(level, ref, members);
}

MotionHierarchy::MotionHierarchy(const Level& level) {
  const std::set<Ref> movers = moversOf(level);
  std::set<Ref> visited;
  std::optional<GroupMembers> members;
  // It climbs to the first entry that has been visited, and then adds nodes on the way down.
  const auto resolve = [&](const Ref& start) {
    std::vector<Ref> chain;
    std::optional<Ref> next = start;
    while (next && visited.insert(*next).second) {
      chain.push_back(*next);
      next = bodyAt(level, *next) ? std::nullopt : motionParentOf(level, *next);
    }
    std::optional<std::size_t> node = next ? nodeOf(*next) : std::nullopt;
    for (const Ref& ref : std::views::reverse(chain)) {
      if (bodyAt(level, ref) || (movers.contains(ref) && !(node && nodes_[*node].isBody))) {
        if (node) nodes_[*node].children.push_back(nodes_.size());
        nodes_.push_back(makeNode(level, ref, members));
        nodes_.back().parent = std::exchange(node, nodes_.size() - 1);
      }
      if (node) nodeIndices_[ref] = *node;
    }
    return node;
  };
  forEachPlayedTable([&](auto table) {
    std::vector<std::pair<std::int64_t, Ref>> candidates;
    (level.*table).forEach([&](const auto& entry) {
      if (!entry.parent.empty() || (!movers.empty() && (!entry.group.empty() || movers.contains(refOf(entry)))))
        candidates.emplace_back((level.*table).rank(keyOf(entry)), refOf(entry));
    });
    std::ranges::sort(candidates);
    for (const auto& [rank, ref] : candidates) {
      const Object* body = bodyAt(level, ref);
      const std::optional<Ref> start = body ? motionParentOf(level, ref) : ref;
      const std::optional<std::size_t> node = start && (!body || body->hinge()) ? resolve(*start) : std::nullopt;
      if (node && !body) nodes_[*node].entries.push_back(ref);
      if (node && body && !nodes_[*node].isBody) nodes_[*node].hingedBodies.push_back(body->id);
    }
  });
}

std::optional<std::size_t> MotionHierarchy::nodeOf(const Ref& ref) const {
  const auto found = nodeIndices_.find(ref);
  return found == nodeIndices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> MotionHierarchy::findMover(const Ref& ref) const {
  const std::optional<std::size_t> node = nodeOf(ref);
  return node && nodes_[*node].ref == ref && !nodes_[*node].isBody ? node : std::nullopt;
}

Displacements MotionHierarchy::displacementsAt(const std::vector<MoverPose>& poses) const {
  Displacements displacements;
  std::vector<glm::dmat4> transforms;
  for (const MotionNode& node : nodes_) {
    const glm::dmat4 own = node.transformAt(poses[transforms.size()]);
    transforms.push_back(node.parent ? transforms[*node.parent] * own : own);
    if (transforms.back() == glm::dmat4(1)) continue;
    for (const Ref& ref : node.entries) displacements[ref] = {node.space, transforms.back()};
  }
  return displacements;
}

std::set<Id> movingObjectsOf(const Level& level) {
  const MotionHierarchy hierarchy(level);
  std::set<Id> objects;
  for (const MotionNode& node : hierarchy.nodes()) {
    for (const Ref& ref : node.entries) {
      if (ref.kind == Kind::object) objects.insert(ref.key);
    }
  }
  return objects;
}

}  // namespace limen::inline level
