// A model's joints and clips, and the poses that they give its mesh.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <span>
#include <string>

#include "renderer/core/scene.h"

namespace limen::renderer {

/// Never changed once shared, like a mesh.
struct Skeleton {
  struct Joint {
    std::string name;
    int parent = kNone;  ///< it comes earlier
    glm::dmat4 rest{1};  ///< in its parent's frame
  };
  /// By seconds, in order.
  template <class Value>
  using Keys = std::vector<std::pair<double, Value>>;
  /// Each list has a key at least.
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
    glm::dmat4 offset{1};  ///< from a binding's frame to the joint's
    Aabb held;             ///< in the joint's frame, about the vertices that it moves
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
  std::vector<SkinnedVertex> bindings;  ///< one for each vertex of the mesh
};

/// What one instance of a rigged mesh does.
struct AnimationState {
  std::shared_ptr<const Skeleton> rig;
  int clip = kNone;  ///< played over and over
  double speed = 1;
  int watcher = kNone;  ///< the joint that turns from the mesh's +Z toward the viewer
  double limit = 0;     ///< of that turn, in radians
};

/// Each joint's pose in the mesh's frame. The viewer is a point of that frame.
std::vector<glm::dmat4> poseJoints(const AnimationState& acting, double seconds,
                                   const std::optional<glm::dvec3>& viewer);

/// Sets the positions and normals of the mesh's vertices.
void skin(const Skeleton& rig, std::span<const glm::dmat4> joints, std::span<Vertex> vertices);

/// How far outside the mesh's bounds it may get.
double strayOf(const AnimationState& acting, const Mesh& mesh);

}  // namespace limen::renderer
