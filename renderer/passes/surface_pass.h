// Draws the visible instances of a view, batched into instanced draw calls.
#pragma once

#include <set>

#include "renderer/passes/scissor_holes.h"
#include "renderer/passes/surface_shader.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {

class SurfacePass {
 public:
  explicit SurfacePass(GpuResourceCache& resources) : resources_(resources) {}

  struct DrawItem {
    const Instance* instance;
    const DynamicInstance* dynamic;  ///< null for static geometry
    /// The offsets of the cells that it is drawn in. Items with the same pointer can be drawn together.
    std::shared_ptr<const std::vector<glm::dvec3>> cells;
    OrientedBox obb;  ///< in the first of those
    double distance;  ///< the sort key
    InstanceLighting lighting;
  };
  /// The state of drawing one view. Transparent items wait here until the view's portals have been drawn.
  struct ViewJob {
    const Scene& scene;
    const Frame& frame;
    const View& view;
    const Projection& projection;
    FrameStats& stats;
    ViewLighting lighting;  ///< its region is null unless the frame is lit
    std::vector<DrawItem> transparent;
    std::vector<HalfSpace> extraPlanes;  ///< additional clip planes for the current draw
  };

  /// See Renderer::compileNextShader().
  int compileNext(const Scene& scene, const Frame& frame);

  void beginFrame(const Frame& frame);
  /// Shaders deferred because this frame's compile budget ran out.
  int shadersPending() const { return static_cast<int>(pending_.size()); }

  /// Expects depth writes and the depth test to be on.
  void drawOpaque(ViewJob& job, bool depthPrepass, const ScissorHoles& holes);
  /// Expects premultiplied blending, and depth to be tested but not written.
  void drawTransparent(ViewJob& job);

 private:
  using Features = SurfaceShader::Features;
  using Batch = std::vector<const DrawItem*>;

  enum class Pass { depth, opaque, transparent };

  SurfaceShader& shaderFor(Features features) { return shaders_.try_emplace(features, features).first->second; }
  bool isShaderAvailable(Features features);
  void drawBatches(ViewJob& job, const std::vector<Batch>& batches, Pass pass, const ScissorHoles& holes = {});
  void drawAroundHoles(ViewJob& job, const Batch& batch, const ScissorHoles& holes);
  void drawBatch(ViewJob& job, const Batch& batch, Pass pass);

  GpuResourceCache& resources_;
  CellOffsetBuffer cells_;
  std::map<Features, SurfaceShader> shaders_;
  std::uint64_t viewCounter_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  bool hasCompiled_ = false;  // in this frame
  std::set<Features> pending_;
};

}  // namespace limen::renderer
