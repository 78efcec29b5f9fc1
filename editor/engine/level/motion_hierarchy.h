// Which entries move in play and what each follows. Shared by gameplay and by the editor's previews.
#pragma once

#include <map>
#include <set>

#include "editor/engine/level/level.h"
#include "editor/engine/level/warp.h"

namespace limen::inline level {

/// Where an entry is, as a transform from where the level has it. Only a body takes one to another space or scale.
struct Displacement {
  Id space;
  glm::dmat4 transform{1};

  bool operator==(const Displacement&) const = default;
};
using Displacements = std::map<Ref, Displacement>;

template <class T>
T displaced(T entry, const Displacement& displacement) {
  const glm::dmat4& transform = displacement.transform;
  entry.space = displacement.space;
  entry.position = transformPoint(transform, entry.position);
  if (glm::dmat3(transform) == glm::dmat3(1)) return entry;
  entry.rotation = eulerAnglesOf(rotationOf(transform) * rotationMatrix(entry.rotation));
  if constexpr (std::is_same_v<T, Volume>) entry.size *= scaleOf(transform);
  if constexpr (std::is_same_v<T, Light>) {
    entry.range *= scaleOf(transform);
    entry.intensity *= scaleOf(transform) * scaleOf(transform);
  }
  return entry;
}

/// How far a mover has gone by itself, apart from what it follows.
struct MoverPose {
  glm::dvec3 offset{0};
  glm::dvec3 angles{0};
  double seconds = 0;  ///< of its spin and its path

  bool operator==(const MoverPose&) const = default;
};

/// A mover, or a rigid body that other entries follow.
struct MotionNode {
  Ref ref;  ///< an object or a group
  Id space;
  std::optional<std::size_t> parent;  ///< the node that it follows, which comes before it
  std::vector<std::size_t> children;
  bool isBody = false;
  glm::dmat4 pivot{1};  ///< with the axes that it turns about
  glm::dvec3 spin{0};
  std::optional<Path> path;
  bool paused = false;
  std::vector<Ref> entries;  ///< all that move exactly as it does, its own object too. Bodies are never among them.
  std::vector<Id> hingedBodies;

  glm::dmat4 transformAt(const MoverPose& pose) const;
};

/// The node of an object or a group, without its parent and entries. The entry must exist.
MotionNode motionNodeOf(const Level& level, const Ref& ref);

/// An entry follows its `parent` if it has one in its own space, and otherwise its group.
class MotionHierarchy {
 public:
  explicit MotionHierarchy(const Level& level);

  const std::vector<MotionNode>& nodes() const { return nodes_; }
  /// The node that an entry or a group moves with, which may be its own. Nothing if it never moves.
  std::optional<std::size_t> nodeOf(const Ref& ref) const;
  /// Nothing unless it is a mover itself.
  std::optional<std::size_t> findMover(const Ref& ref) const;

  /// Of the entries that are not where the level has them, with each node at the pose of the same index.
  Displacements displacementsAt(const std::vector<MoverPose>& poses) const;

 private:
  std::vector<MotionNode> nodes_;
  std::map<Ref, std::size_t> nodeIndices_;
};

/// Movers, and the objects that follow a mover or a body.
std::set<Id> movingObjectsOf(const Level& level);

}  // namespace limen::inline level
