#include "editor/io/models/gltf_materials.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtx/matrix_transform_2d.hpp>

#include "editor/engine/level/assets/builtin_textures.h"

namespace limen::io {
namespace {

/// Transmission is drawn as blending. Clear glass keeps this much opacity, so that it can be seen.
constexpr float kClearGlassOpacity = 0.15F;

float numberIn(const QJsonValue& value, double fallback, double max = 1) {
  return static_cast<float>(std::clamp(value.toDouble(fallback), 0.0, max));
}

renderer::Wrap gltfWrapOf(const QJsonValue& mode) {
  constexpr int kClampToEdge = 33071;
  constexpr int kMirroredRepeat = 33648;
  return mode == kClampToEdge ? renderer::Wrap::clamp
                              : (mode == kMirroredRepeat ? renderer::Wrap::mirror : renderer::Wrap::repeat);
}

UvChannel channelOf(const QJsonValue& textureInfo) {
  const QJsonValue transform = textureInfo["extensions"]["KHR_texture_transform"];
  const glm::mat3 translated = glm::translate(glm::mat3(1), vectorIn(transform["offset"], glm::vec2(0)));
  const glm::mat3 rotated = glm::rotate(translated, static_cast<float>(-transform["rotation"].toDouble()));
  return {transform["texCoord"].toInt(textureInfo["texCoord"].toInt()),
          glm::scale(rotated, vectorIn(transform["scale"], glm::vec2(1)))};
}

SharedImage imageOfTexture(GltfFile& file, const QJsonValue& texture, TextureFinder& textures) {
  const QJsonValue webp = texture["extensions"]["EXT_texture_webp"]["source"];
  const QJsonValue index = texture["source"].isUndefined() ? webp : texture["source"];
  const QJsonValue image = file.item("images", index);
  if (!image.isObject()) return nullptr;
  const QString uri = image["uri"].toString();
  if (!uri.isEmpty() && !uri.startsWith("data:")) return textures.load(uri.toStdString());
  const QString name = image["name"].toString() + '#' + QString::number(index.toInt());
  return textures.loadOnce(name.toStdString(), [&](ImageCache& images) {
    const Result<QByteArray> bytes = uri.isEmpty() ? file.bufferView(image["bufferView"]) : *bytesOfDataUri(uri);
    if (!bytes) return Result<SharedImage>(fail("cannot be read: " + bytes.error().cause));
    return images.decode({bytes->constData(), static_cast<std::size_t>(bytes->size())}, "");
  });
}

}  // namespace

SourceMaterial readGltfMaterial(GltfFile& file, const QJsonValue& material, TextureFinder& textures, Asset& asset) {
  SourceMaterial result;
  const auto textureIn = [&](const QJsonValue& info, const renderer::Texture& fallback = {}) {
    constexpr int kNearest = 9728;
    if (!info.isObject()) return renderer::Texture();
    const QJsonValue texture = file.item("textures", info["index"]);
    const QJsonValue sampler = file.item("samplers", texture["sampler"]);
    const renderer::Texture loaded{imageOfTexture(file, texture, textures),
                                   {gltfWrapOf(sampler["wrapS"]), gltfWrapOf(sampler["wrapT"])},
                                   sampler["magFilter"] == kNearest};
    return result.assignChannel(loaded.image ? loaded : fallback, channelOf(info), asset);
  };
  const QJsonValue extensions = material["extensions"];
  const QJsonValue pbr = material["pbrMetallicRoughness"];
  const QJsonValue glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
  renderer::Material& out = result.material;
  const glm::vec4 color = vectorIn(glossy.isObject() ? glossy["diffuseFactor"] : pbr["baseColorFactor"], glm::vec4(1));
  out.color = glm::convertLinearToSRGB(glm::vec3(color)) * 255.0F + 0.5F;
  out.texture = textureIn(glossy.isObject() ? glossy["diffuseTexture"] : pbr["baseColorTexture"], missingTexture());
  out.normalMap = textureIn(material["normalTexture"]);
  out.normalStrength = numberIn(material["normalTexture"]["scale"], 1, 100);
  if (glossy.isObject()) {
    out.roughness = 1 - numberIn(glossy["glossinessFactor"], 1);
    if (glossy["specularGlossinessTexture"].isObject()) asset.ignoredFeatures.insert("specular maps");
  } else {
    out.metallicRoughnessMap = textureIn(pbr["metallicRoughnessTexture"]);
    out.metalness = numberIn(pbr["metallicFactor"], 1);
    out.roughness = numberIn(pbr["roughnessFactor"], 1);
  }
  out.emissionMap = textureIn(material["emissiveTexture"]);
  out.emission = glm::clamp(vectorIn(material["emissiveFactor"], glm::vec3(0)), 0.0F, 1.0F) *
                 numberIn(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1, 1e4);
  out.occlusionMap = textureIn(material["occlusionTexture"]);
  out.occlusionStrength = numberIn(material["occlusionTexture"]["strength"], 1);
  out.twoSided = material["doubleSided"].toBool();
  out.unlit = extensions["KHR_materials_unlit"].isObject();

  if (material["alphaMode"] == "BLEND") out.blend = renderer::Blend::blended;
  if (material["alphaMode"] == "MASK") out.blend = renderer::Blend::cutout;
  if (out.blend != renderer::Blend::opaque) out.opacity = std::clamp(color.a, 0.0F, 1.0F);
  out.cutoff = numberIn(material["alphaCutoff"], 0.5, 2);
  const QJsonValue glass = extensions["KHR_materials_transmission"];
  // Metal transmits no light.
  const float transmission =
      numberIn(glass["transmissionFactor"], 0) * (out.metallicRoughnessMap.image ? 1 : 1 - out.metalness);
  if (transmission > 0) {
    out.blend = renderer::Blend::blended;
    out.opacity *= glm::mix(1.0F, kClearGlassOpacity, transmission);
    if (glass["transmissionTexture"].isObject()) asset.ignoredFeatures.insert("transmission maps");
  }
  return result;
}

}  // namespace limen::io
