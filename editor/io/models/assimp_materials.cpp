#include "editor/io/models/assimp_materials.h"

#include <assimp/scene.h>

#include <glm/gtc/color_space.hpp>
#include <glm/gtx/matrix_transform_2d.hpp>

#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

constexpr float kDefaultGrey = kDefaultMaterialColor.green / 255.0F;

template <class T>
T valueIn(const aiMaterial& material, const char* key, unsigned type, unsigned index, T fallback) {
  material.Get(key, type, index, fallback);
  return fallback;
}

float saturate(float number) { return number >= 0 ? std::min(number, 1.0F) : 0; }

glm::vec3 colorIn(const aiMaterial& material, const char* key, unsigned type, unsigned index, float fallback) {
  const aiColor3D color = valueIn(material, key, type, index, aiColor3D(fallback));
  return {saturate(color.r), saturate(color.g), saturate(color.b)};
}

renderer::Wrap wrapOf(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Mirror) return renderer::Wrap::mirror;
  return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? renderer::Wrap::clamp
                                                                          : renderer::Wrap::repeat;
}

Result<SharedImage> embeddedImage(const aiTexture& texture, ImageCache& images) {
  if (texture.mHeight == 0) {
    return images.decode({reinterpret_cast<const char*>(texture.pcData), texture.mWidth}, texture.achFormatHint);
  }
  renderer::Image image{glm::ivec2(texture.mWidth, texture.mHeight)};
  for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
    image.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
  }
  return images.intern(std::move(image));
}

/// The arguments are for coordinates whose V runs up the image, and the result is for those whose V runs down.
glm::mat3 uvTransformOf(const glm::vec2& offset, float rotation, const glm::vec2& scale) {
  const glm::mat3 flip = glm::scale(glm::translate(glm::mat3(1), {0, 1}), {1, -1});
  return flip * glm::scale(glm::rotate(glm::translate(glm::mat3(1), offset), rotation), scale) * flip;
}

/// Copies `colors`, or white, and takes alpha from `mask`: from its alpha, or from its green if it is opaque.
renderer::Image withAlphaMask(const SharedImage& colors, const renderer::Image& mask) {
  renderer::Image image = colors ? *colors : renderer::Image{mask.size, {mask.pixels.size(), glm::u8vec4(0xff)}};
  const bool isGrey = std::ranges::all_of(mask.pixels, [](const glm::u8vec4& pixel) { return pixel.a == 0xff; });
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const glm::ivec2 texel = glm::ivec2(x, y) * mask.size / image.size;
      image.pixels[y * image.size.x + x].a = mask.pixels[texel.y * mask.size.x + texel.x][isGrey ? 1 : 3];
    }
  }
  return image;
}

/// These formats do not store a blend mode.
renderer::Blend guessBlend(const renderer::Material& out) {
  if (out.opacity < 1) return renderer::Blend::blended;
  const auto isTransparent = [](const glm::u8vec4& pixel) { return pixel.a < 0x80; };
  const SharedImage& image = out.texture.image;
  const bool hasCutouts =
      image && std::ranges::any_of(image->pixels, isTransparent) && !std::ranges::all_of(image->pixels, isTransparent);
  return hasCutouts ? renderer::Blend::cutout : renderer::Blend::opaque;
}

void inferShading(const aiMaterial& material, renderer::Material& out) {
  // Some programs write 0 for "not transparent", and an invisible surface is never intended.
  if (out.opacity == 0) out.opacity = 1;
  out.blend = guessBlend(out);
  out.twoSided = true;  // their winding cannot be relied on
  out.emission = glm::convertSRGBToLinear(out.emission);
  const float shininess = valueIn(material, AI_MATKEY_SHININESS, 0.0F);
  const bool isSpecular = shininess > 1 && colorIn(material, AI_MATKEY_COLOR_SPECULAR, 0) != glm::vec3(0);
  if (out.metalness == 0) out.roughness = isSpecular ? std::pow(2 / (shininess + 2), 0.25F) : 1;
}

}  // namespace

AssimpMaterials::AssimpMaterials(const aiScene& scene, const std::filesystem::path& file,
                                 const std::vector<std::filesystem::path>& libraries, TextureFinder& textures,
                                 Asset& asset)
    : scene_(scene), textures_(textures), asset_(asset) {
  const std::string extension = file.extension().string();
  isStlOrPly_ = equalsIgnoreCase(extension, ".stl") || equalsIgnoreCase(extension, ".ply");
  for (const std::filesystem::path& library : libraries) {
    textures.addFolder(library.lexically_normal().parent_path());
    mtlTextures_.merge(readMtlTextures(readFile(library).value_or("")));
  }
  for (const auto& [statement, texture] : mtlTextures_) textures.trackFile(texture.file);
}

SourceMaterial AssimpMaterials::read(const aiMaterial& material, bool hasVertexColors) {
  SourceMaterial result;
  renderer::Material& out = result.material;
  const TextureUse base = find(material, {{aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}, {"map_kd"}});
  renderer::Texture colors{load(base), base.wrap};
  if (!colors.image && !base.name.empty()) colors = missingTexture();
  const bool hasOwnColors = colors.image || hasVertexColors;
  const TextureUse mask = find(material, {{aiTextureType_OPACITY}, {"map_d"}});
  if (const SharedImage opacity = load(mask); opacity && opacity != colors.image) {
    colors.image = textures_.images().intern(withAlphaMask(colors.image, *opacity));
  }
  out.texture = result.assignChannel(colors, base.name.empty() ? mask.channel : base.channel, asset_);
  const auto textureIn = [&](const TextureSlot& slot) {
    const TextureUse use = find(material, slot);
    return result.assignChannel({load(use), use.wrap}, use.channel, asset_);
  };
  out.normalMap = textureIn({{aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}, {"norm", "map_kn"}});
  out.emissionMap = textureIn({{aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, {"map_ke"}});
  out.occlusionMap = textureIn({{aiTextureType_AMBIENT_OCCLUSION}, {}});
  recordOmissions(material);

  glm::vec3 color = colorIn(material, AI_MATKEY_COLOR_DIFFUSE, kDefaultGrey);
  if (color == glm::vec3(1) && isStlOrPly_) color = glm::vec3(kDefaultGrey);
  if (hasOwnColors) color = glm::vec3(1);  // in these formats, a texture or vertex colours replace the colour
  out.color = color * 255.0F + 0.5F;
  out.opacity = saturate(valueIn(material, AI_MATKEY_OPACITY, 1.0F));
  out.metalness = saturate(valueIn(material, AI_MATKEY_METALLIC_FACTOR, 0.0F));
  out.roughness = saturate(valueIn(material, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F));
  out.emission = out.emissionMap.image ? glm::vec3(1) : colorIn(material, AI_MATKEY_COLOR_EMISSIVE, 0);
  inferShading(material, out);
  return result;
}

AssimpMaterials::TextureUse AssimpMaterials::find(const aiMaterial& material, const TextureSlot& slot) const {
  for (const std::string& keyword : slot.mtlKeywords) {
    const auto found = mtlTextures_.find({material.GetName().C_Str(), keyword});
    if (found == mtlTextures_.end()) continue;
    const MtlTexture& texture = found->second;
    const renderer::Wrap wrap = texture.clamps ? renderer::Wrap::clamp : renderer::Wrap::repeat;
    return {texture.file, {0, uvTransformOf(texture.offset, 0, texture.scale)}, {wrap, wrap}};
  }
  for (const aiTextureType type : slot.types) {
    aiString name;
    std::array<aiTextureMapMode, 3> modes{};
    if (material.GetTexture(type, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS) continue;
    const aiUVTransform uv = valueIn(material, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
    const glm::mat3 transform =
        uvTransformOf({uv.mTranslation.x, uv.mTranslation.y}, uv.mRotation, {uv.mScaling.x, uv.mScaling.y});
    const int set = valueIn(material, AI_MATKEY_UVWSRC(type, 0), 0);
    return {name.C_Str(), {set, transform}, {wrapOf(modes[0]), wrapOf(modes[1])}};
  }
  return {};
}

SharedImage AssimpMaterials::load(const TextureUse& use) {
  if (use.name.empty()) return nullptr;
  const aiTexture* embedded = scene_.GetEmbeddedTexture(use.name.c_str());
  if (!embedded) return textures_.load(use.name);
  return textures_.loadOnce(use.name, [&](ImageCache& images) { return embeddedImage(*embedded, images); });
}

void AssimpMaterials::recordOmissions(const aiMaterial& material) {
  static const std::vector<std::pair<std::string, TextureSlot>> omitted{
      {"bump maps", {{aiTextureType_HEIGHT}, {"bump", "map_bump"}}},
      {"displacement maps", {{aiTextureType_DISPLACEMENT}, {"disp"}}},
      {"specular maps", {{aiTextureType_SPECULAR}, {"map_ks"}}},
      {"roughness maps", {{aiTextureType_SHININESS, aiTextureType_DIFFUSE_ROUGHNESS}, {"map_ns", "map_pr"}}},
      {"metalness maps", {{aiTextureType_METALNESS}, {"map_pm"}}},
      {"reflection maps", {{aiTextureType_REFLECTION}, {"map_refl", "refl"}}},
      {"sheen maps", {{}, {"map_ps"}}},
      {"decals", {{}, {"decal"}}},
      {"lightmaps", {{aiTextureType_LIGHTMAP}, {}}}};
  for (const auto& [kind, slot] : omitted) {
    const TextureUse use = find(material, slot);
    if (use.name.empty()) continue;
    asset_.ignoredFeatures.insert(kind);
    textures_.trackFile(use.name);
  }
  // Many programs repeat the base colour texture as the ambient one.
  const std::string ambient = find(material, {{}, {"map_ka"}}).name;
  if (!ambient.empty() && ambient != find(material, {{}, {"map_kd"}}).name)
    asset_.ignoredFeatures.insert("ambient maps");
  if (material.GetTextureCount(aiTextureType_DIFFUSE) > 1) asset_.ignoredFeatures.insert("layered textures");
}

}  // namespace limen::io
