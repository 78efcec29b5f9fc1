#include "renderer/gl/gpu_resource_cache.h"

#include "renderer/core/skeleton.h"

namespace limen::renderer {
namespace {

std::unique_ptr<VertexBuffer> uploadMesh(const Mesh& mesh) {
  auto resource = std::make_unique<VertexBuffer>(
      sizeof(Vertex), std::initializer_list<VertexBuffer::Attribute>{{3, GL_FLOAT, offsetof(Vertex, position)},
                                                                     {3, GL_FLOAT, offsetof(Vertex, normal)},
                                                                     {2, GL_FLOAT, offsetof(Vertex, uv)},
                                                                     {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
                                                                     {1, GL_UNSIGNED_BYTE, offsetof(Vertex, uvSource)},
                                                                     {2, GL_FLOAT, offsetof(Vertex, secondUv)},
                                                                     {4, GL_UNSIGNED_SHORT, offsetof(Vertex, chart)}});
  resource->setData(std::as_bytes(std::span(mesh.vertices)), GL_STATIC_DRAW);
  resource->setIndices(mesh.indices);
  return resource;
}

}  // namespace

GpuResourceCache::~GpuResourceCache() {
  for (const auto& pair : samplers_) glDeleteSamplers(1, &pair.second);
}

const VertexBuffer& GpuResourceCache::bufferFor(const Instance& instance, double seconds,
                                                const std::optional<glm::dvec3>& viewer) {
  auto& [original, buffer, skinnedJoints] = (instance.animation ? skinned_ : meshes_)[instance.mesh.get()];
  // A new mesh may have the address of a destroyed one.
  if (original.expired()) {
    original = instance.mesh;
    buffer = uploadMesh(*instance.mesh);
    skinnedJoints.clear();
    if (!instance.animation) ++uploadsSinceSweep_;
  }
  if (!instance.animation) return *buffer;
  std::optional<glm::dvec3> localViewer;
  if (viewer) localViewer = glm::inverse(instance.pose) * glm::dvec4(*viewer, 1);
  std::vector<glm::dmat4> joints = poseJoints(*instance.animation, seconds, localViewer);
  if (joints != skinnedJoints) {
    std::vector<Vertex> vertices = instance.mesh->vertices;
    skinVertices(*instance.animation->skeleton, skinnedJoints = std::move(joints), vertices);
    buffer->setData(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
  }
  return *buffer;
}

void GpuResourceCache::bind(TextureUnit unit, const Texture& texture, const QualitySettings& quality) {
  const bool isColor = unit == kColorUnit || unit == kEmissionUnit;
  const std::shared_ptr<const Image>& source =
      texture.image ? texture.image : (unit == kNormalUnit ? flatNormal_ : white_);
  const Image& image = *source;
  auto& [original, resource] = images_[{&image, isColor}];
  if (original.expired()) {
    original = source;
    resource = std::make_unique<GlTexture>();
    resource->bindForUpdate(unit);
    glTexImage2D(GL_TEXTURE_2D, 0, isColor ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
  }
  resource->bind(unit);
  bindSampler(unit, samplerFor(texture, quality));
}

void GpuResourceCache::bind(const std::shared_ptr<const LightmapAtlas>& atlas) {
  auto& [original, light, detailTiles] = atlases_[atlas.get()];
  if (original.expired()) {
    original = atlas;
    const int size = atlas->size;
    light.bindForUpdate(kLightmapUnit, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGB9_E5, size, size, atlas->pages, 0, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV,
                 atlas->texels.data());
    setLinearClampSampling(GL_TEXTURE_2D_ARRAY);
    std::vector<std::uint32_t> index(atlas->texels.size());
    for (const auto& [cell, origin] : atlas->detailTiles)
      index[(cell.z * size + cell.y) * size + cell.x] = packAtlasPosition(origin);
    detailTiles.bindForUpdate(kDetailTilesUnit, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32UI, size, size, atlas->pages, 0, GL_RED_INTEGER, GL_UNSIGNED_INT,
                 index.data());
    setNearestSampling(GL_TEXTURE_2D_ARRAY);
  }
  light.bind(kLightmapUnit, GL_TEXTURE_2D_ARRAY);
  detailTiles.bind(kDetailTilesUnit, GL_TEXTURE_2D_ARRAY);
}

GLuint GpuResourceCache::samplerFor(const Texture& texture, const QualitySettings& quality) {
  GLuint& sampler = samplers_[{texture.wrap[0], texture.wrap[1], texture.pixelated, &quality}];
  if (sampler != 0) return sampler;
  constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, kWraps[static_cast<std::size_t>(texture.wrap[0])]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, kWraps[static_cast<std::size_t>(texture.wrap[1])]);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.pixelated ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      quality.detailedTextures ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
  if (!texture.pixelated && glFeatures().anisotropy) {
    glSamplerParameterf(sampler, kMaxAnisotropy, quality.anisotropy);
  }
  return sampler;
}

void GpuResourceCache::collectGarbage() {
  for (int unit = kColorUnit; unit <= kOcclusionUnit; ++unit) bindSampler(unit, 0);
  const auto isExpired = [](const auto& pair) { return pair.second.original.expired(); };
  std::erase_if(images_, isExpired);
  std::erase_if(atlases_, isExpired);
  std::erase_if(skinned_, isExpired);
  if (uploadsSinceSweep_ * 4 <= meshes_.size()) return;
  std::erase_if(meshes_, isExpired);
  uploadsSinceSweep_ = 0;
}

}  // namespace limen::renderer
