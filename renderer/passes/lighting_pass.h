// Prepares all that the surface shader needs to light a frame: the shadow maps, and the lights of each cluster.
#pragma once

#include "renderer/passes/light_shadow_pass.h"
#include "renderer/passes/sun_shadow_pass.h"
#include "renderer/planning/light_clusters.h"

namespace limen::renderer {

/// Valid for one frame.
struct FrameLighting {
  Lighting assigned;
  std::vector<const DepthMap*> sunMaps;  ///< of each region
  std::vector<std::optional<ClusterGrid>> gridOfView;
};

class LightingPass {
 public:
  explicit LightingPass(GpuResourceCache& resources);
  /// It binds its own framebuffers, and expects a clip depth of −1 to 1. The textures of shaders/clustered_lights.glsl
  /// stay bound.
  FrameLighting render(const Scene& scene, const Frame& frame, const ViewTree& viewTree, FrameStats& stats);

 private:
  VirtualLightCache virtualLights_;
  ShadowCasterRenderer casters_;
  SunShadowPass sunShadows_{casters_};
  LightShadowPass lightShadows_{casters_};
  DepthMap emptyMap_{{4, 4}};
  DataTexture lightData_;
  DataTexture clusters_;
};

}  // namespace limen::renderer
