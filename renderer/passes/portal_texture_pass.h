// Paints a picture into a portal's window: the view of one that is drawn as a texture, or the echo of a closed one.
#pragma once

#include "renderer/gl/portal_outline_textures.h"
#include "renderer/gl/render_target_region.h"
#include "renderer/passes/portal_surface_pass.h"

namespace limen::renderer {

class PortalTexturePass {
 public:
  PortalTexturePass(const PortalSurfacePass& windows, GpuResourceCache& copies, PortalOutlineTextures& masks)
      : windows_(windows), copies_(copies), masks_(masks) {}

  std::string error() const { return plain_.error() + rich_.error() + echo_.error(); }

  /// At the portal's depth, premultiplied. The picture's opacity says how much of each pixel the window covers. A
  /// closed portal has none.
  void paintPane(const Scene& scene, const Frame& frame, const ViewTree& plan, int view,
                 const RenderTargetRegion& picture, FrameStats& stats);
  /// The picture holds the view's echo, and is transparent where such views are yet to be filled.
  void paintEcho(const Scene& scene, const ViewTree& plan, int view, const RenderTargetRegion& picture,
                 FrameStats& stats) const;

 private:
  const PortalSurfacePass& windows_;
  GpuResourceCache& copies_;
  PortalOutlineTextures& masks_;
  ShaderProgram plain_{{"window.vert"}, {"picture.glsl", "pane.frag"}};
  ShaderProgram rich_{{"window.vert"}, {"fog.glsl", "distant.glsl", "picture.glsl", "pane.frag"}, "#define SIGHT\n"};
  ShaderProgram echo_{{"window.vert"}, {"picture.glsl", "echo.frag"}};
};

}  // namespace limen::renderer
