// Draws the instances that a view can see, those that are alike in one call.
#pragma once

#include "renderer/projection.h"
#include "renderer/surface_shader.h"

namespace limen::render {

class SurfacePainter {
 public:
  SurfacePainter(Copies& copies, OutlineMasks& masks) : copies_(copies), masks_(masks) {}

  std::string error() { return shaderFor(0).error() + shaderFor(SurfaceShader::everyFeature()).error(); }

  struct Visible {
    const Instance* instance;
    const Mover* mover;  ///< null for what stands still
    Extent extent;
    double distance;  ///< to sort by
    InstanceLight light;
  };
  /// One view's drawing. What shows through waits in it until the view's portals have been drawn.
  struct Job {
    const Scene& scene;
    const Frame& frame;
    const View& view;
    const Projection& projection;
    Stats& stats;
    ViewLight light;  ///< without a site, unless the frame is lit
    std::vector<Visible> waiting;
    std::vector<HalfSpace> within;  ///< only what lies in these is drawn of that
  };

  void paintSolid(Job& job);
  /// Expects premultiplied blending, and depth to be tested but not written.
  void paintWaiting(Job& job);

 private:
  using Batch = std::vector<const Visible*>;

  SurfaceShader& shaderFor(SurfaceShader::Features features);
  void paintAll(Job& job, const std::vector<Batch>& batches, bool throughOnly);
  void paint(Job& job, const Batch& batch, bool throughOnly);

  Copies& copies_;
  OutlineMasks& masks_;
  std::map<SurfaceShader::Features, SurfaceShader> shaders_;
  std::uint64_t views_ = 0;
};

}  // namespace limen::render
