#include "editor/ui/widgets/thumbnail_renderer.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_loader.h"

namespace limen::ui {
namespace {

constexpr double kThumbnailFov = 20;
constexpr glm::dvec3 kThumbnailRotation{-18, 25, 0};

}  // namespace

QImage ThumbnailRenderer::render(Material material, int pixels) {
  Level level;
  Object sphere;
  sphere.shape = Shape::sphere;
  sphere.size = glm::dvec3(1);
  sphere.material = material.id = "shown";
  material.mapping.scale /= std::max(material.mapping.scale.x, material.mapping.scale.y);
  level.materials.put(material);
  return renderObject(level, sphere, pixels);
}

QImage ThumbnailRenderer::render(const SharedAsset& asset, int pixels) {
  if (const auto& image = asset->image) {
    return QImage(&image->pixels[0].r, image->size.x, image->size.y, QImage::Format_RGBA8888)
        .scaled(pixels, pixels, Qt::KeepAspectRatio, Qt::SmoothTransformation)
        .copy();
  }
  if (!asset->model) return {};
  Object mesh;
  mesh.shape = Shape::mesh;
  mesh.file.asset = asset;
  mesh.size = glm::normalize(meshBoundsOf(mesh).size()) * 1.15;
  return renderObject({}, mesh, pixels);
}

QImage ThumbnailRenderer::renderObject(Level level, Object subject, int pixels) {
  if (!renderer_) {
    renderer_ = std::make_unique<OffscreenRenderer>();
    checkerboard_ = io::loadAsset({AssetKind::image, "builtin:checker"});
  }
  Space studio{{"studio"}};
  studio.sun = {.intensity = 0.75, .heading = -20, .elevation = 45, .shadows = false};
  studio.ambient.intensity = 0.5;
  level.spaces.put(studio);
  subject.id = "subject";
  subject.space = studio.id;
  level.objects.put(subject);

  Material backdrop{{"backdrop"}, {0x5a, 0x5e, 0x68}};
  backdrop.unlit = true;
  if (const Material* material = level.materials.find(subject.material); material && material->blend != Blend::opaque) {
    backdrop.texture.path = "builtin:checker";
    backdrop.texture.asset = checkerboard_;
    backdrop.mapping.scale = glm::dvec2(0.5);
  }
  level.materials.put(backdrop);
  const glm::dvec3 back = rotationMatrix(kThumbnailRotation)[2];
  Object wall;
  wall.id = wall.material = backdrop.id;
  wall.space = studio.id;
  wall.position = -back;
  wall.rotation = kThumbnailRotation;
  wall.size = {3, 3, 0.1};
  level.objects.put(wall);
  return renderer_->draw(level, {studio.id, back * 3.3, kThumbnailRotation}, {pixels, pixels}, kThumbnailFov);
}

}  // namespace limen::ui
