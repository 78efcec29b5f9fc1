// The settings of one frame, and its statistics.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "renderer/core/overlay.h"
#include "renderer/planning/quality.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

enum class Mode {
  lit,
  flat,      ///< every surface in exactly its colour
  masks,     ///< the mask ID of the first open portal along each ray, as a grey
  depth,     ///< every view in the tintOfDepth() of its recursion depth
  overdraw,  ///< white, multiplied by kOverdrawShade for each surface, sky or portal drawn on a pixel
  distance,  ///< the input of ambient occlusion: see shaders/packed_distance.glsl
};

inline constexpr glm::vec3 kOverdrawShade{0.93, 0.78, 0.6};

/// From blue, without portals, to red at 16 and deeper.
Rgb tintOfDepth(int depth);

/// Which untextured surfaces show a grid of 1 m and 0.25 m in a lit frame.
enum class SurfaceGrid { none, defaultMaterial, all };

/// Neighbouring IDs get hues that lie far apart.
Rgb tintOfMask(int id);

/// Full-screen effects of a lit frame, each from 0 to 1.
struct PostEffects {
  float bloom = 0;
  float vignette = 0;
};

/// How shading of hidden fragments is avoided. The image is the same either way.
enum class OverdrawStrategy {
  byOrder,      ///< front-to-back sorting only
  byDepthPass,  ///< a depth prepass of all opaque surfaces; suits a GPU
  /// Walls are scissored around large portals. Suits a software rasteriser, which with MSAA shades even fragments that
  /// fail the depth test.
  byScissor,
};

enum class RenderPass { culling, ambientOcclusion, shadows, opaque, sky, portals, transparent, overlay, resolve };

/// In milliseconds.
struct PassTime {
  double cpu = 0;
  double gpu = 0;
};
using PassTimes = std::array<PassTime, static_cast<std::size_t>(RenderPass::resolve) + 1>;

const char* nameOf(RenderPass pass);

struct Frame {
  Camera camera;
  glm::ivec2 size{1280, 720};            ///< in pixels
  std::optional<glm::ivec2> outputSize;  ///< the framebuffer's size, if the frame is upscaled
  RecursionLimits limits;
  Mode mode = Mode::lit;
  Quality quality = Quality::medium;
  SurfaceGrid surfaceGrid = SurfaceGrid::none;
  std::optional<OverdrawStrategy> overdrawStrategy;  ///< if unset, chosen to suit the device
  /// Once a frame has taken this long and compiled one shader, surfaces that need another are drawn flat.
  std::optional<std::chrono::milliseconds> shaderCompileBudget;
  bool tintedMasks = false;  ///< draws masks in tintOfMask(), since adjacent greys look the same
  bool portalViews = true;   ///< otherwise every portal is a panel of its colour
  double seconds = 0;        ///< the time for animation and effects
  bool timesPasses = false;  ///< drawing then waits for the GPU to finish
  PostEffects post;
  std::vector<DynamicInstance> dynamicInstances;
  Overlay overlay;
  /// Called after a view's opaque surfaces are drawn, with the renderer's own framebuffer bound.
  std::function<void(const View&)> onViewDrawn;
};

struct FrameStats {
  int views = 0;  ///< portal views
  int deepest = 0;
  int drawCalls = 0;
  std::int64_t triangles = 0;    ///< counted once per view, however many passes draw them
  std::int64_t targetBytes = 0;  ///< of the main render target and all pooled ones
  bool isAnimated = false;       ///< whether the image depends on Frame::seconds
  int shadowMapsDrawn = 0;       ///< cascades and cube faces, wholly or in part
  int shadersPending = 0;        ///< deferred because the compile budget ran out
};

struct FrameResult {
  FrameStats stats;
  ViewTree viewTree;
  std::vector<std::int64_t> triangles;  ///< of the surfaces in each view
  bool complete = false;                ///< false if the render target could not be allocated
  std::optional<PassTimes> passTimes;   ///< if Frame::timesPasses is set
  /// A message for the user, if the driver refused a shader that this frame was the first to need.
  std::string shaderError;
};

}  // namespace limen::renderer
