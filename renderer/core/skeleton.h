// Skeletal animation: joints, clips and CPU skinning.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <span>
#include <string>

#include "renderer/core/scene.h"

namespace limen::renderer {

/// Immutable once shared.
struct Skeleton {
  struct Joint {
    std::string name;
    int parent = kNone;  ///< always an earlier joint
    glm::dmat4 rest{1};  ///< in its parent's frame
  };
  /// Sorted by time in seconds.
  template <class Value>
  using Keys = std::vector<std::pair<double, Value>>;
  /// Each list has at least one key.
  struct Track {
    int joint = 0;
    Keys<glm::dvec3> positions;
    Keys<glm::dquat> rotations;
    Keys<glm::dvec3> scales;
  };
  struct Clip {
    std::string name;
    double seconds = 0;
    std::vector<Track> tracks;
  };
  struct Bone {
    int joint = 0;
    glm::dmat4 inverseBind{1};  ///< from the bind pose to the joint's frame
    Aabb bounds;                ///< of the vertices that it moves, in the joint's frame
  };
  struct SkinnedVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    std::array<std::uint32_t, 4> bones{};
    glm::vec4 weights{0};
  };

  std::vector<Joint> joints;
  std::vector<Clip> clips;
  std::vector<Bone> bones;
  std::vector<SkinnedVertex> bindPose;  ///< one for each vertex of the mesh
};

struct AnimationState {
  std::shared_ptr<const Skeleton> skeleton;
  int clip = kNone;  ///< loops
  double speed = 1;
  int lookAtJoint = kNone;  ///< the joint that rotates from the mesh's +Z toward the viewer
  double maxAngle = 0;      ///< of that rotation, in radians
};

/// Each joint's pose in the mesh's frame. `viewer` is in that frame too.
std::vector<glm::dmat4> poseJoints(const AnimationState& animation, double seconds,
                                   const std::optional<glm::dvec3>& viewer);

/// Linear blend skinning: sets the positions and normals of `vertices`.
void skinVertices(const Skeleton& skeleton, std::span<const glm::dmat4> joints, std::span<Vertex> vertices);

/// Estimates how far the animated mesh extends outside its bounds.
double boundsMarginOf(const AnimationState& animation, const Mesh& mesh);

}  // namespace limen::renderer
