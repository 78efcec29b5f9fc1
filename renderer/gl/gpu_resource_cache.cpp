#include "renderer/gl/gpu_resource_cache.h"

#include "renderer/core/skeleton.h"

namespace limen::renderer {
namespace {

std::unique_ptr<VertexBuffer> verticesOf(const Mesh& mesh) {
  auto made = std::make_unique<VertexBuffer>(
      sizeof(Vertex), std::initializer_list<VertexBuffer::Attribute>{{3, GL_FLOAT, offsetof(Vertex, position)},
                                                                     {3, GL_FLOAT, offsetof(Vertex, normal)},
                                                                     {2, GL_FLOAT, offsetof(Vertex, uv)},
                                                                     {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
                                                                     {1, GL_UNSIGNED_BYTE, offsetof(Vertex, unwrap)},
                                                                     {2, GL_FLOAT, offsetof(Vertex, secondUv)}});
  made->fill(std::as_bytes(std::span(mesh.vertices)), GL_STATIC_DRAW);
  made->index(mesh.indices);
  return made;
}

}  // namespace

GpuResourceCache::~GpuResourceCache() {
  for (const auto& entry : samplers_) glDeleteSamplers(1, &entry.second);
}

const VertexBuffer& GpuResourceCache::of(const std::shared_ptr<const Mesh>& mesh) {
  auto& [original, made] = meshes_[mesh.get()];
  // A new mesh may have the address of one that is gone.
  if (original.expired()) {
    original = mesh;
    made = verticesOf(*mesh);
    ++madeSinceTidy_;
  }
  return *made;
}

const VertexBuffer& GpuResourceCache::of(const Instance& instance, double seconds,
                                         const std::optional<glm::dvec3>& viewer) {
  if (!instance.animation) return of(instance.mesh);
  auto& [original, made] = posed_[instance.mesh.get()];
  if (original.expired()) {
    original = instance.mesh;
    made = std::make_unique<Posed>(Posed{verticesOf(*instance.mesh)});
  }
  std::optional<glm::dvec3> inMesh;
  if (viewer) inMesh = glm::inverse(instance.pose) * glm::dvec4(*viewer, 1);
  std::vector<glm::dmat4> joints = poseJoints(*instance.animation, seconds, inMesh);
  if (joints != made->joints) {
    std::vector<Vertex> vertices = instance.mesh->vertices;
    skin(*instance.animation->rig, made->joints = std::move(joints), vertices);
    made->vertices->fill(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
  }
  return *made->vertices;
}

void GpuResourceCache::bind(TextureUnit unit, const Texture& texture, const QualitySettings& effort) {
  const bool isColor = unit == kColorUnit || unit == kEmissionUnit;
  const std::shared_ptr<const Image>& shown = texture.image ? texture.image : (unit == kNormalUnit ? smooth_ : white_);
  const Image& image = *shown;
  auto& [original, made] = images_[{&image, isColor}];
  const bool isNew = original.expired();
  if (isNew) {
    original = shown;
    made = std::make_unique<GlTexture>();
  }
  made->bind(unit);
  if (isNew) {
    made->bindToChange(unit);
    glTexImage2D(GL_TEXTURE_2D, 0, isColor ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
  }
  bindSampler(unit, samplerFor(texture, effort));
}

GLuint GpuResourceCache::samplerFor(const Texture& texture, const QualitySettings& effort) {
  GLuint& sampler = samplers_[{texture.wrap[0], texture.wrap[1], texture.sharp, &effort}];
  if (sampler != 0) return sampler;
  constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, kWraps[static_cast<std::size_t>(texture.wrap[0])]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, kWraps[static_cast<std::size_t>(texture.wrap[1])]);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.sharp ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      effort.fineSurfaces ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
  if (!texture.sharp && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, effort.anisotropy);
  }
  return sampler;
}

void GpuResourceCache::tidy() {
  for (int unit = kColorUnit; unit <= kOcclusionUnit; ++unit) bindSampler(unit, 0);
  const auto isGone = [](const auto& entry) { return entry.second.original.expired(); };
  std::erase_if(images_, isGone);
  std::erase_if(posed_, isGone);
  if (madeSinceTidy_ * 4 <= meshes_.size()) return;
  std::erase_if(meshes_, isGone);
  madeSinceTidy_ = 0;
}

}  // namespace limen::renderer
