// Draws the instances that a view can see, those that are alike in one call.
#pragma once

#include <set>

#include "renderer/passes/surface_shader.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {

/// A rectangle inside a portal's window, where nothing behind the portal can show.
struct ScissorHole {
  Rect outer;  ///< the scissor of the view that the portal is in
  Rect inner;
  std::vector<HalfSpace> hidden;  ///< what lies behind the portal, and then its window's sides
};

class SurfacePass {
 public:
  SurfacePass(GpuResourceCache& copies, PortalOutlineTextures& masks) : copies_(copies), masks_(masks) {}

  std::string error() { return shaderFor(0).error() + shaderFor(SurfaceShader::everyFeature()).error(); }

  struct Visible {
    const Instance* instance;
    const DynamicInstance* mover;  ///< null for what stands still
    OrientedBox extent;
    double distance;  ///< to sort by
    InstanceLight light;
  };
  /// One view's drawing. What shows through waits in it until the view's portals have been drawn.
  struct Job {
    const Scene& scene;
    const Frame& frame;
    const View& view;
    const Projection& projection;
    FrameStats& stats;
    ViewLight light;  ///< without a site, unless the frame is lit
    std::vector<Visible> waiting;
    std::vector<HalfSpace> within;  ///< only what lies in these is drawn of that
  };

  void begin(const Frame& frame);
  /// Those that the frame's patience did not reach to.
  int shadersMissing() const { return static_cast<int>(missing_.size()); }

  /// Expects depth to be written, and tested for what is nearer.
  void drawOpaque(Job& job, bool depthFirst, const std::optional<ScissorHole>& blind);
  /// Expects premultiplied blending, and depth to be tested but not written.
  void drawTransparent(Job& job);

 private:
  using Batch = std::vector<const Visible*>;

  enum class Pass { depth, solid, through };

  SurfaceShader& shaderFor(SurfaceShader::Features features);
  bool mayUse(SurfaceShader::Features features);
  void paintAll(Job& job, const std::vector<Batch>& batches, Pass pass, const std::optional<ScissorHole>& blind = {});
  void paintAround(Job& job, const Batch& batch, const ScissorHole& blind);
  void paint(Job& job, const Batch& batch, Pass pass);

  GpuResourceCache& copies_;
  PortalOutlineTextures& masks_;
  std::map<SurfaceShader::Features, SurfaceShader> shaders_;
  std::uint64_t views_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  bool hasCompiled_ = false;  // in this frame
  std::set<SurfaceShader::Features> missing_;
};

}  // namespace limen::renderer
