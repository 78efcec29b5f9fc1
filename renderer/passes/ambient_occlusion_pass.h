// Screen-space ambient occlusion. Its input is the distance of each pixel through all portals, so it has no seam there.
#pragma once

#include "renderer/core/camera.h"
#include "renderer/gl/render_target_pool.h"
#include "renderer/gl/render_target_region.h"

namespace limen::renderer {

class AmbientOcclusionPass {
 public:
  /// `distances` is a whole frame in Mode::distance. Returns an image of the same size whose red channel scales the
  /// ambient light, or null if memory runs out. Expects default GL state.
  std::shared_ptr<const RenderTarget> draw(const RenderTargetRegion& distances, const ViewCamera& camera,
                                           RenderTargetPool& pool, FrameStats& stats) const;

 private:
  ShaderProgram sampling_{{"screen_polygon.vert"}, {"packed_distance.glsl", "ambient_occlusion.frag"}};
  ShaderProgram blur_{{"screen_polygon.vert"}, {"ambient_occlusion_blur.frag"}};
  UnitQuad quad_;
};

}  // namespace limen::renderer
