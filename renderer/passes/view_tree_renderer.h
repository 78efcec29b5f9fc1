// One frame's walk down the tree of views.
#pragma once

#include "renderer/gl/render_target_pool.h"
#include "renderer/passes/overlay_pass.h"
#include "renderer/passes/portal_texture_pass.h"
#include "renderer/passes/surface_pass.h"

namespace limen::renderer {

struct RenderPasses {
  GpuResourceCache copies;
  PortalOutlineTextures masks;
  RenderTargetPool pool;
  ShadowPass shadows{copies};
  SurfacePass surfaces{copies, masks};
  PortalSurfacePass windows;
  PortalTexturePass pictures{windows, copies, masks};
  OverlayPass overlay;
  bool fullRange = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
};

/// Fills a sheet that holds the whole frame, and adds to the counts in `drawn`. Leaves GL's switches at their defaults.
void renderViewTree(RenderPasses& painters, const Scene& scene, const Frame& frame, OverdrawStrategy sparing,
                    const RenderTargetRegion& sheet, FrameResult& drawn);

}  // namespace limen::renderer
