#include "renderer/passes/lighting_pass.h"

namespace limen::renderer {
namespace {

/// shaders/clustered_lights.glsl describes each of them.
constexpr std::size_t kTexelsPerLight = 16;
constexpr std::size_t kFirstFaceTexel = 6;

void writeLightData(const VirtualLight& light, const LightShadow* shadow, const glm::dvec3& focus,
                    std::span<glm::vec4> texels) {
  const HalfSpace front = light.path.empty() ? HalfSpace(0, 0, 0, 1) : light.path[0].front;
  texels[0] = glm::dvec4(light.position - focus, light.isSun ? 0 : 1 / (light.range * light.range));
  texels[1] = glm::vec4(light.radiance, 1 / std::max(light.innerCosine - light.outerCosine, 1e-5));
  texels[2] = glm::dvec4(light.rotation[2], light.outerCosine);
  texels[3] = glm::dvec4(glm::dvec3(front), signedDistance(front, focus));
  if (!shadow) return;
  const ShadowLayout& layout = shadow->layout;
  texels[4] = glm::dvec4(light.rotation[0], layout.texelsPerUnit);
  texels[5] = glm::dvec4(layout.depthFactor, layout.tileSize / 2, layout.casterOffset, 0);
  for (std::size_t face = 0; face < layout.centres.size(); ++face) {
    if (const auto& centre = layout.centres[face])
      texels[kFirstFaceTexel + face] = glm::vec4(shadow->origins[face] + layout.tileSize / 2, *centre);
  }
}

}  // namespace

LightingPass::LightingPass(GpuResourceCache& resources) : casters_(resources) {
  emptyMap_.begin({0, 0}, emptyMap_.size().x);
  DepthMap::clear(1);
}

FrameLighting LightingPass::render(const Scene& scene, const Frame& frame, const ViewTree& viewTree,
                                   FrameStats& stats) {
  FrameLighting result{assignLights(scene, frame, viewTree, virtualLights_)};
  Lighting& lighting = result.assigned;

  for (const GLenum capability : {GL_DEPTH_TEST, GL_SCISSOR_TEST}) setEnabled(capability, true);
  setDepthClamp(true);
  setClipDistance(0, true);
  const ShadowFrame shadowFrame(scene, frame, stats);
  lightShadows_.beginFrame(shadowFrame, lighting);
  const std::vector<const LightShadow*> shadows = lightShadows_.render(shadowFrame, lighting);
  result.sunMaps = sunShadows_.render(shadowFrame, lighting);
  std::ranges::replace(result.sunMaps, nullptr, &emptyMap_);
  disableClipPlanes();

  const std::size_t count = std::min(lighting.lights.size(), kMaxVisibleLights);
  std::vector<glm::vec4> texels((count + 1) * kTexelsPerLight);
  for (std::size_t index = 0; index < count; ++index) {
    const VisibleLight& visible = lighting.lights[index];
    writeLightData(*visible.light, shadows[index], lighting.regions[visible.region].focus,
                   std::span(texels).subspan((index + 1) * kTexelsPerLight));
  }
  LightClusters clusters = buildLightClusters(viewTree, lighting, settingsOf(frame.quality).lightsPerCluster);
  result.gridOfView = std::move(clusters.gridOfView);
  lightData_.setData(kLightDataUnit, texels);
  clusters_.setData(kLightClustersUnit, clusters.table);
  lightData_.bind(kLightDataUnit);
  clusters_.bind(kLightClustersUnit);
  (lightShadows_.atlas() ? *lightShadows_.atlas() : emptyMap_).bind(kShadowAtlasUnit);
  return result;
}

}  // namespace limen::renderer
