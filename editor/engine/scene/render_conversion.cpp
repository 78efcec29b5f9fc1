#include "editor/engine/scene/render_conversion.h"

#include <glm/gtx/matrix_transform_2d.hpp>
#include <glm/gtx/quaternion.hpp>

#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/level/assets/asset.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"
#include "renderer/planning/light_assignment.h"

namespace limen::scene {
namespace {

glm::vec3 lightOf(const Color& color, double intensity) {
  return renderer::toLinear(rgbOf(color)) * static_cast<float>(intensity);
}

}  // namespace

SharedMaterial renderMaterialOf(const Material& material) {
  renderer::Material result{.color = rgbOf(material.color),
                            .blend = static_cast<renderer::Blend>(material.blend),
                            .roughness = static_cast<float>(material.roughness),
                            .metalness = static_cast<float>(material.metalness),
                            .emission = lightOf(material.emission, material.emissionStrength),
                            .unlit = material.unlit,
                            .uvTransform = glm::mat3(matrixOf(material.mapping))};
  if (result.isTransparent()) result.opacity = static_cast<float>(material.opacity);
  if (const SharedAsset& asset = material.texture.asset; asset && !material.texture.path.empty()) {
    result.texture = asset->image ? renderer::Texture{asset->image} : missingTexture();
  }
  if (material.normalMap.asset && !material.normalMap.path.empty())
    result.normalMap.image = material.normalMap.asset->image;
  if (const auto& motion = material.motion) {
    result.vertexAnimation = renderer::VertexAnimation{
        motion->kind == MotionKind::waves, motion->amount, static_cast<float>(motion->size),
        static_cast<float>(motion->speed), static_cast<renderer::VertexAnimation::Weight>(motion->weight)};
  }
  return std::make_shared<const renderer::Material>(std::move(result));
}

SharedMaterial renderMaterialOf(const renderer::Rgb& color) {
  return std::make_shared<const renderer::Material>(renderer::Material{color});
}

SharedMaterial placeholderMaterial(bool hasFailed) {
  const renderer::Material loading{.opacity = 0.35F, .blend = renderer::Blend::blended, .isDefault = true};
  const renderer::Material failed{
      .color = {0xff, 0x60, 0xe0}, .texture = missingTexture(), .uvTransform = glm::scale(glm::mat3(1), glm::vec2(2))};
  return std::make_shared<const renderer::Material>(hasFailed ? failed : loading);
}

renderer::Texture clampedTextureOf(const AssetRef& image) {
  const auto& [path, asset] = image;
  if (path.empty() || !asset) return {};
  return asset->image ? renderer::Texture{asset->image, {renderer::Wrap::clamp, renderer::Wrap::clamp}}
                      : missingTexture();
}

std::optional<renderer::PortalTextureSettings> textureSettingsOf(const Portal& portal) {
  if (portal.draw != PortalDrawMode::texture) return {};
  const SharedAsset& mask = portal.edge.mask.asset;
  const Rim rim = portal.rim.value_or(Rim{.width = 0});
  return renderer::PortalTextureSettings{
      .resolution = portal.resolution,
      .softness = static_cast<float>(portal.edge.softness),
      .rimWidth = static_cast<float>(rim.width),
      .rimColor = rgbOf(rim.color),
      .mask = mask && mask->image ? clampedTextureOf(portal.edge.mask) : renderer::Texture(),
      .tint = rgbOf(portal.view.tint),
      .greyscale = static_cast<float>(portal.view.greyscale),
      .blur = static_cast<float>(portal.view.blur),
      .ripple = static_cast<float>(portal.view.ripple)};
}

renderer::Light lightOf(const Light& light) {
  renderer::Light result{light.position, rgbOf(light.color), light.intensity, light.range,
                         rotationMatrix(light.rotation)};
  result.shadows = light.shadows;
  if (light.type != LightType::spot) return result;
  result.outerCosine = std::cos(glm::radians(light.angle / 2));
  result.innerCosine = std::cos(glm::radians(light.angle / 2 * (1 - light.softness)));
  return result;
}

void setEnvironment(renderer::Space& target, const Space& space) {
  target.sky = rgbOf(space.sky);
  target.up = glm::length(space.gravity) < 1e-9 ? glm::dvec3(0, 1, 0) : -glm::normalize(space.gravity);
  const glm::dvec3 toSun = rotationMatrix({-space.sun.elevation, space.sun.heading, 0})[2];
  target.sun = {glm::rotation(glm::dvec3(0, 1, 0), target.up) * toSun, lightOf(space.sun.color, space.sun.intensity),
                space.sun.shadows};
  target.ambient = lightOf(space.ambient.color, space.ambient.intensity);
  target.lattice = latticeOf(space);
  target.fog = {};
  if (const auto& fog = space.fog) {
    target.fog = {rgbOf(fog->color), std::log(20.0) / fog->distance, fog->height > 0 ? 1 / fog->height : 0, fog->base};
  }
}

}  // namespace limen::scene
