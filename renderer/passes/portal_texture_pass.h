// Fills a portal's outline from an image: a view that was rendered to a texture, or feedback for a closed view.
#pragma once

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/gl/portal_outline_textures.h"
#include "renderer/gl/render_target_region.h"
#include "renderer/passes/portal_surface_pass.h"

namespace limen::renderer {

class PortalTexturePass {
 public:
  PortalTexturePass(const PortalSurfacePass& surfaces, GpuResourceCache& resources, PortalOutlineTextures& outlines)
      : surfaces_(surfaces), resources_(resources), outlines_(outlines) {}

  /// Draws at the portal's depth, premultiplied. The source's alpha is its pixel coverage. A closed view has no source.
  void drawTexture(const Scene& scene, const Frame& frame, const ViewTree& viewTree, int view,
                   const RenderTargetRegion& source, FrameStats& stats);
  /// `source` holds the view's feedback source, and is transparent where closed views are still unfilled.
  void drawFeedback(const Scene& scene, const ViewTree& viewTree, int view, const RenderTargetRegion& source,
                    FrameStats& stats) const;

 private:
  const PortalSurfacePass& surfaces_;
  GpuResourceCache& resources_;
  PortalOutlineTextures& outlines_;
  ShaderProgram plain_{{"screen_polygon.vert"}, {"source_image.glsl", "portal_texture.frag"}};
  ShaderProgram effects_{
      {"screen_polygon.vert"},
      {"fog.glsl", "sky.glsl", "wrap_fade.glsl", "view_fog.glsl", "source_image.glsl", "portal_texture.frag"},
      "#define VIEW_RAY\n#define WRAP\n"};
  ShaderProgram feedback_{{"screen_polygon.vert"}, {"source_image.glsl", "portal_feedback.frag"}};
};

}  // namespace limen::renderer
