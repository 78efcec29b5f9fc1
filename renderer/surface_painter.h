// Draws the instances that a view can see.
#pragma once

#include <unordered_map>

#include "renderer/gl.h"
#include "renderer/projection.h"

namespace limen::render {

/// Toward the sun, in every space.
inline const glm::vec3 kSun = glm::normalize(glm::vec3(0.3, 0.76, 0.58));

class SurfacePainter {
 public:
  std::string error() const { return flat_.program.error() + lit_.program.error() + lamps_.program.error(); }

  void paint(const Scene& scene, const Frame& frame, const View& view, const Projection& projection, Stats& stats);
  /// Frees the copies of meshes that are gone. Call it once a frame; it seldom does any work.
  void tidy();

 private:
  struct Shader {
    explicit Shader(std::string_view defines) : program("surface.vert", "surface.frag", defines) {}

    Program program;
    GLint toClip = program.uniform("toClip");
    GLint slices = program.uniform("slices");
    GLint colors = program.uniform("colors");
    GLint pose = program.uniform("pose");
    GLint gridPose = program.uniform("gridPose");
    GLint perLength = program.uniform("perLength");
    GLint sun = program.uniform("sun");
    GLint skyLight = program.uniform("skyLight");
    GLint lampCount = program.uniform("lampCount");
    GLint lampPlaces = program.uniform("lampPlaces");
    GLint lampLights = program.uniform("lampLights");
  };
  struct Copy {
    std::weak_ptr<const Mesh> mesh;
    std::unique_ptr<Vertices> vertices;
  };
  struct Visible {
    const Instance* instance;
    const Mover* mover;  // null for what stands still
    glm::dvec3 centre;
    double radius;
    double farthest;
  };

  void collect(const Instance& instance, const Mover* mover, const View& view);
  void findLamps(const Space& space, const Visible& visible);
  void setLamps() const;
  const Vertices& verticesOf(const std::shared_ptr<const Mesh>& mesh);

  Shader flat_{""};
  Shader lit_{"#define LIT\n"};
  Shader lamps_{"#define LIT\n#define LAMPS\n"};
  std::unordered_map<const Mesh*, Copy> copies_;
  std::size_t madeSinceTidy_ = 0;
  std::vector<Visible> visible_;
  std::vector<const Light*> nearLamps_;
};

}  // namespace limen::render
