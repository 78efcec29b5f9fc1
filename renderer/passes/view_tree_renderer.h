// Renders a frame by traversing its view tree recursively.
#pragma once

#include "renderer/gl/pass_timer.h"
#include "renderer/gl/render_target_pool.h"
#include "renderer/passes/ambient_occlusion_pass.h"
#include "renderer/passes/overlay_pass.h"
#include "renderer/passes/portal_texture_pass.h"
#include "renderer/passes/surface_pass.h"

namespace limen::renderer {

struct RenderPasses {
  GpuResourceCache resources;
  PortalOutlineTextures outlines;
  RenderTargetPool pool;
  LightingPass lighting{resources};
  AmbientOcclusionPass ambientOcclusion;
  SurfacePass surfaces{resources};
  PortalSurfacePass portalSurfaces;
  PortalTexturePass portalTextures{portalSurfaces, resources, outlines};
  OverlayPass overlay;
  PassTimer timer;
};

/// `output` must hold the whole frame. Adds to the counts in `result`, and leaves default GL state.
void renderViewTree(RenderPasses& passes, const Scene& scene, const Frame& frame, OverdrawStrategy strategy,
                    const RenderTargetRegion& output, FrameResult& result);

}  // namespace limen::renderer
