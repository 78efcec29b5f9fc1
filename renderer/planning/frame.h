// What a frame is asked to show, and what drawing it cost.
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
  masks,     ///< the mask ID of the first open portal on each sight line, as a grey
  depth,     ///< every view in the tintOfDepth() of how many portals deep it is
  overdraw,  ///< white, darkened by kOverdrawShade for each surface, sky or portal that is painted on a pixel
};

inline constexpr glm::vec3 kOverdrawShade{0.93, 0.78, 0.6};

/// From blue, without portals, to red at 16 and deeper.
Rgb tintOfDepth(int depth);

/// Which surfaces without a picture show a grid of 1 m and 0.25 m in a lit frame.
enum class SurfaceGrid { none, plain, all };

/// Neighbouring IDs get hues that lie far apart.
Rgb tintOfMask(int id);

/// Over the whole of a lit picture, each from 0 to 1.
struct PostEffects {
  float bloom = 0;
  float vignette = 0;
};

/// How what a view draws, and then covers, is kept from being shaded. The picture is the same.
enum class OverdrawStrategy {
  byOrder,      ///< the nearest is drawn first, and no more
  byDepthPass,  ///< all that is opaque is drawn into depth first: for a graphics card
  /// Walls are drawn around a large portal. For a software rasteriser, which shades even what fails the depth test once
  /// it takes several samples.
  byScissor,
};

/// Everything about one picture besides the scene.
struct Frame {
  Camera camera;
  glm::ivec2 size{1280, 720};             ///< in pixels
  std::optional<glm::ivec2> stretchedTo;  ///< the framebuffer's own size, where that is larger
  RecursionLimits budget;
  Mode mode = Mode::lit;
  Quality quality = Quality::medium;
  SurfaceGrid surfaceGrid = SurfaceGrid::none;
  std::optional<OverdrawStrategy> overdrawStrategy;  ///< left open, what suits the device
  /// Once a frame has taken this long and compiled one shader, surfaces that need another are drawn flat.
  std::optional<std::chrono::milliseconds> shaderCompileBudget;
  bool tintedMasks = false;  ///< each mask in its tintOfMask(), since the eye cannot tell one grey from the next
  bool portalViews = true;   ///< otherwise every portal is a panel of its colour
  double seconds = 0;        ///< the moment that effects are shown at
  PostEffects post;
  std::vector<DynamicInstance> dynamicInstances;
  Overlay overlay;
  /// Called when a view's surfaces are drawn, with the renderer's own framebuffer bound.
  std::function<void(const View&)> inspect;
};

struct FrameStats {
  int views = 0;  ///< portal views
  int deepest = 0;
  int drawCalls = 0;
  std::int64_t triangles = 0;    ///< each once in a view, however many passes take it
  std::int64_t targetBytes = 0;  ///< of the frame's own framebuffer, and of all that are pooled
  bool isAlive = false;          ///< whether it would look different at another moment
  int shadersMissing = 0;        ///< for want of patience
};

struct FrameResult {
  FrameStats stats;
  ViewTree plan;
  std::vector<std::int64_t> triangles;  ///< of the surfaces in each of its views
  bool complete = false;                ///< false where the device has no room for a picture of this size
};

}  // namespace limen::renderer
