#include "editor/scene/looks.h"

#include <glm/gtx/matrix_transform_2d.hpp>
#include <glm/gtx/quaternion.hpp>

#include "editor/assets/asset.h"
#include "editor/assets/patterns.h"
#include "editor/level/warp.h"
#include "renderer/lighting.h"

namespace limen {
namespace {

glm::vec3 lightOf(const Color& color, double intensity) {
  return render::lightOf(rgbOf(color)) * static_cast<float>(intensity);
}

/// A surface's coordinates run right and down.
glm::mat3 matrixOf(const Mapping& mapping) {
  const glm::mat3 scaled = glm::scale(glm::mat3(1), glm::vec2(1.0 / mapping.scale));
  const glm::mat3 turned = glm::rotate(scaled, static_cast<float>(glm::radians(mapping.rotation)));
  return glm::translate(turned, glm::vec2(-mapping.offset.x, mapping.offset.y));
}

}  // namespace

Look lookOf(const Material& material) {
  render::Material look{.color = rgbOf(material.color),
                        .blend = static_cast<render::Blend>(material.blend),
                        .roughness = static_cast<float>(material.roughness),
                        .metalness = static_cast<float>(material.metalness),
                        .emission = lightOf(material.emission, material.emissionStrength),
                        .unlit = material.unlit,
                        .mapping = matrixOf(material.mapping)};
  if (look.showsThrough()) look.opacity = static_cast<float>(material.opacity);
  if (const Loaded& asset = material.loadedTexture; asset && !material.texture.empty()) {
    look.texture = asset->image ? render::Texture{asset->image} : missingPicture();
  }
  if (material.loadedNormalMap && !material.normalMap.empty()) look.normalMap.image = material.loadedNormalMap->image;
  if (const auto& motion = material.motion) {
    look.motion =
        render::Motion{motion->kind == MotionKind::waves, motion->amount, static_cast<float>(motion->size),
                       static_cast<float>(motion->speed), static_cast<render::Motion::Weight>(motion->weight)};
  }
  return std::make_shared<const render::Material>(std::move(look));
}

Look lookOf(const render::Rgb& color) { return std::make_shared<const render::Material>(render::Material{color}); }

Look placeholderLook(bool hasFailed) {
  const render::Material waiting{.opacity = 0.35F, .blend = render::Blend::blended, .plain = true};
  const render::Material failed{
      .color = {0xff, 0x60, 0xe0}, .texture = missingPicture(), .mapping = glm::scale(glm::mat3(1), glm::vec2(2))};
  return std::make_shared<const render::Material>(hasFailed ? failed : waiting);
}

render::Texture stretchedPictureOf(const std::string& path, const Loaded& asset) {
  if (path.empty() || !asset) return {};
  return asset->image ? render::Texture{asset->image, {render::Wrap::clamp, render::Wrap::clamp}} : missingPicture();
}

std::optional<render::Pane> paneOf(const Portal& portal) {
  if (portal.draw != Drawing::texture) return {};
  const Loaded& mask = portal.edge.loadedMask;
  const Rim rim = portal.rim.value_or(Rim{.width = 0});
  return render::Pane{.resolution = portal.resolution,
                      .softness = static_cast<float>(portal.edge.softness),
                      .rimWidth = static_cast<float>(rim.width),
                      .rimColor = rgbOf(rim.color),
                      .mask = mask && mask->image ? stretchedPictureOf(portal.edge.mask, mask) : render::Texture(),
                      .tint = rgbOf(portal.view.tint),
                      .greyscale = static_cast<float>(portal.view.greyscale),
                      .blur = static_cast<float>(portal.view.blur),
                      .ripple = static_cast<float>(portal.view.ripple)};
}

render::Light lightOf(const Light& light) {
  render::Light drawn{light.position, rgbOf(light.color), light.intensity, light.range};
  if (light.type != LightType::spot) return drawn;
  drawn.aim = -rotationMatrix(light.rotation)[2];
  drawn.outerCosine = std::cos(glm::radians(light.angle / 2));
  drawn.innerCosine = std::cos(glm::radians(light.angle / 2 * (1 - light.softness)));
  return drawn;
}

void setWeather(render::Space& drawn, const Space& space) {
  drawn.sky = rgbOf(space.sky);
  drawn.up = glm::length(space.gravity) < 1e-9 ? glm::dvec3(0, 1, 0) : -glm::normalize(space.gravity);
  const glm::dvec3 toSun = rotationMatrix({-space.sun.elevation, space.sun.heading, 0})[2];
  drawn.sun = {glm::rotation(glm::dvec3(0, 1, 0), drawn.up) * toSun, lightOf(space.sun.color, space.sun.intensity),
               space.sun.shadows};
  drawn.ambient = lightOf(space.ambient.color, space.ambient.intensity);
  drawn.fog = {};
  if (const auto& fog = space.fog) {
    drawn.fog = {rgbOf(fog->color), std::log(20.0) / fog->distance, fog->height > 0 ? 1 / fog->height : 0, fog->base};
  }
}

}  // namespace limen
