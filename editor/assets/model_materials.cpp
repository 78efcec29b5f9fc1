#include "editor/assets/model_materials.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <QUrl>
#include <glm/gtc/color_space.hpp>
#include <glm/gtx/matrix_transform_2d.hpp>

#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr float kPlainShade = kPlainColor.green / 255.0F;

template <class T>
T valueIn(const aiMaterial& material, const char* key, unsigned type, unsigned index, T otherwise) {
  material.Get(key, type, index, otherwise);
  return otherwise;
}

float withinUnit(float number) { return number >= 0 ? std::min(number, 1.0F) : 0; }

glm::vec3 colorIn(const aiMaterial& material, const char* key, unsigned type, unsigned index, float otherwise) {
  const aiColor3D color = valueIn(material, key, type, index, aiColor3D(otherwise));
  return {withinUnit(color.r), withinUnit(color.g), withinUnit(color.b)};
}

render::Wrap wrapOf(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Mirror) return render::Wrap::mirror;
  return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? render::Wrap::clamp : render::Wrap::repeat;
}

Result<SharedImage> embeddedImage(const aiTexture& texture) {
  if (texture.mHeight == 0) {
    return decodeImage({reinterpret_cast<const char*>(texture.pcData), texture.mWidth}, texture.achFormatHint);
  }
  render::Image image{glm::ivec2(texture.mWidth, texture.mHeight)};
  for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
    image.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
  }
  return std::make_shared<const render::Image>(std::move(image));
}

/// From Assimp's UVs, whose V runs up the picture, to transformed ones whose V runs down.
glm::mat3 uvMatrixOf(const aiUVTransform& change, bool isGltf) {
  const glm::mat3 flip = glm::scale(glm::translate(glm::mat3(1), {0, 1}), {1, -1});
  const glm::vec2 scale(change.mScaling.x, change.mScaling.y);
  glm::vec2 shift(change.mTranslation.x, change.mTranslation.y);
  if (isGltf) {
    // Assimp folds the turn and the scale into the shift, in a way that holds for no order of the three.
    const float cosine = std::cos(change.mRotation);
    const float sine = -std::sin(change.mRotation);
    shift = {shift.x - scale.x * (1 + sine - cosine) / 2, 1 - shift.y + scale.y * (sine + cosine - 3) / 2};
  }
  const glm::mat3 matrix = glm::scale(glm::rotate(glm::translate(glm::mat3(1), shift), change.mRotation), scale);
  return isGltf ? matrix * flip : flip * matrix;
}

/// The colours of one picture, or white, with the opacity that a grey or transparent other one gives.
SharedImage masked(const SharedImage& colors, const render::Image& mask) {
  render::Image image = colors ? *colors : render::Image{mask.size, {mask.pixels.size(), glm::u8vec4(0xff)}};
  const bool isGrey = std::ranges::all_of(mask.pixels, [](const glm::u8vec4& pixel) { return pixel.a == 0xff; });
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const glm::ivec2 there = glm::ivec2(x, y) * mask.size / image.size;
      image.pixels[y * image.size.x + x].a = mask.pixels[there.y * mask.size.x + there.x][isGrey ? 1 : 3];
    }
  }
  return std::make_shared<const render::Image>(std::move(image));
}

/// Formats before glTF do not say how a material blends.
render::Blend likelyBlendOf(const render::Material& look) {
  if (look.opacity < 1) return render::Blend::blended;
  const auto isHole = [](const glm::u8vec4& pixel) { return pixel.a < 0x80; };
  const SharedImage& image = look.texture.image;
  const bool isHoled =
      image && std::ranges::any_of(image->pixels, isHole) && !std::ranges::all_of(image->pixels, isHole);
  return isHoled ? render::Blend::cutout : render::Blend::opaque;
}

void readGltfFinish(const aiMaterial& material, render::Material& look) {
  const std::string mode = valueIn(material, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
  if (mode == "BLEND") look.blend = render::Blend::blended;
  if (mode == "MASK") look.blend = render::Blend::cutout;
  look.cutoff = valueIn(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
  look.twoSided = valueIn(material, AI_MATKEY_TWOSIDED, 0) != 0;
  look.unlit = valueIn(material, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
  look.emission *= valueIn(material, AI_MATKEY_EMISSIVE_INTENSITY, 1.0F);
}

void readOlderFinish(const aiMaterial& material, render::Material& look) {
  // Some programs write 0 for "not transparent", and nobody means a surface that cannot be seen.
  if (look.opacity == 0) look.opacity = 1;
  look.blend = likelyBlendOf(look);
  look.twoSided = true;  // their winding cannot be relied on
  look.emission = glm::convertSRGBToLinear(look.emission);
  const float shininess = valueIn(material, AI_MATKEY_SHININESS, 0.0F);
  const bool shines = shininess > 1 && colorIn(material, AI_MATKEY_COLOR_SPECULAR, 0) != glm::vec3(0);
  if (look.metalness == 0) look.roughness = shines ? std::pow(2 / (shininess + 2), 0.25F) : 1;
}

}  // namespace

ModelMaterials::ModelMaterials(const aiScene& scene, std::filesystem::path file, Asset& asset)
    : scene_(scene),
      file_(std::move(file)),
      asset_(asset),
      isGltf_(sameButForCase(file_.extension().string().substr(0, 3), ".gl")),
      isOfBareFormat_(sameButForCase(file_.extension().string(), ".stl") ||
                      sameButForCase(file_.extension().string(), ".ply")) {}

ModelMaterial ModelMaterials::read(const aiMaterial& material, bool isPainted) {
  ModelMaterial result{.hasLinearColors = isGltf_};
  render::Material& look = result.look;
  look.texture = textureOf(material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
  look.normalMap = textureOf(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
  look.emissionMap = textureOf(material, {aiTextureType_EMISSIVE});
  if (isGltf_) look.finishMap = textureOf(material, {aiTextureType_UNKNOWN});
  result.uvSet = valueIn(material, AI_MATKEY_UVWSRC_DIFFUSE(0), 0);
  result.uvMatrix = uvMatrixOf(valueIn(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), aiUVTransform()), isGltf_);

  glm::vec3 color = colorIn(material, AI_MATKEY_COLOR_DIFFUSE, kPlainShade);
  if (isGltf_) {
    color = glm::convertLinearToSRGB(color);
  } else if (look.texture.image || isPainted) {
    color = glm::vec3(1);  // there, these stand in place of the colour
  } else if (color == glm::vec3(1) && isOfBareFormat_) {
    color = glm::vec3(kPlainShade);
  }
  look.color = color * 255.0F + 0.5F;
  look.opacity = withinUnit(valueIn(material, AI_MATKEY_OPACITY, 1.0F));
  look.metalness = withinUnit(valueIn(material, AI_MATKEY_METALLIC_FACTOR, 0.0F));
  look.roughness = withinUnit(valueIn(material, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F));
  look.emission = colorIn(material, AI_MATKEY_COLOR_EMISSIVE, 0);
  if (!isGltf_ && look.emissionMap.image) look.emission = glm::vec3(1);
  if (const SharedImage mask = textureOf(material, {aiTextureType_OPACITY}).image; mask && mask != look.texture.image) {
    look.texture.image = masked(look.texture.image, *mask);
  }
  (isGltf_ ? readGltfFinish : readOlderFinish)(material, look);
  return result;
}

render::Texture ModelMaterials::textureOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
  constexpr int kGltfNearest = 9728;
  for (const aiTextureType type : types) {
    aiString name;
    std::array<aiTextureMapMode, 3> modes{};
    if (material.GetTexture(type, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS) continue;
    const auto [known, isNew] = images_.try_emplace(name.C_Str());
    if (isNew && name.length > 0) {
      const Result<SharedImage> image = find(known->first);
      known->second = image.value_or(nullptr);
      if (!image)
        asset_.faults.push_back("uses the picture " + inQuotes(known->first) + ", which " + image.error().cause);
    }
    const bool isColor = type == aiTextureType_DIFFUSE || type == aiTextureType_BASE_COLOR;
    if (!known->second && name.length > 0 && isColor) return missingPicture();
    return {known->second,
            {wrapOf(modes[0]), wrapOf(modes[1])},
            valueIn(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == kGltfNearest};
  }
  return {};
}

Result<SharedImage> ModelMaterials::find(std::string name) {
  if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str())) return embeddedImage(*embedded);
  // Paths arrive as they were saved, often for another machine.
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path decoded = QUrl::fromPercentEncoding(QByteArray::fromStdString(name)).toStdString();
  const std::filesystem::path leaf = decoded.filename();
  for (const std::filesystem::path& path : {std::filesystem::path(name), decoded, leaf, "textures" / leaf}) {
    const std::filesystem::path file = (file_.parent_path() / path).lexically_normal();
    asset_.files.push_back(file);
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) return readImage(file);
  }
  return fail("does not exist");
}

}  // namespace limen
