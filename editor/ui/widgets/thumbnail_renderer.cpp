#include "editor/ui/widgets/thumbnail_renderer.h"

#include "editor/edits/selection.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/io/models/asset_loader.h"

namespace limen::ui {
namespace {

constexpr double kThumbnailFov = 20;
constexpr glm::dvec3 kThumbnailRotation{-18, 25, 0};

constexpr Color kBackdropColor{0x5a, 0x5e, 0x68};

Space studioNamed(const Id& id) {
  Space studio{{id}, kBackdropColor};
  studio.sun = {.intensity = 0.75, .heading = -20, .elevation = 45, .shadows = false};
  studio.ambient.intensity = 0.5;
  return studio;
}

}  // namespace

QImage ThumbnailRenderer::render(Material material, int pixels) {
  Level level;
  Object sphere;
  sphere.edit().shape = Shape::sphere;
  sphere.edit().size = glm::dvec3(1);
  sphere.edit().material = material.id = "shown";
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
  mesh.edit().shape = Shape::mesh;
  mesh.edit().file.asset = asset;
  mesh.edit().size = glm::normalize(meshBoundsOf(mesh).size()) * 1.15;
  return renderObject({}, mesh, pixels);
}

QImage ThumbnailRenderer::render(Level level, int pixels) {
  prepare();
  const Id space = spawnOf(level).space;
  level.spaces.put(studioNamed(space));
  const Aabb bounds = boundsOf(level, {{Kind::space, space}}, space);
  if (bounds.empty()) return {};
  const double distance = std::max(glm::length(bounds.size()), 0.1) / 2 / std::sin(glm::radians(kThumbnailFov / 2));
  const Spawn eye{space, bounds.centre() + rotationMatrix(kThumbnailRotation)[2] * distance, kThumbnailRotation};
  return renderer_->draw(level, eye, {pixels, pixels}, kThumbnailFov, true);
}

void ThumbnailRenderer::prepare() {
  if (renderer_) return;
  renderer_ = std::make_unique<OffscreenRenderer>();
  checkerboard_ = io::loadAsset({AssetKind::image, "builtin:checker"});
}

QImage ThumbnailRenderer::renderObject(Level level, Object subject, int pixels) {
  prepare();
  const Space studio = studioNamed("studio");
  level.spaces.put(studio);
  subject.id = "subject";
  subject.space = studio.id;
  level.objects.put(subject);

  Material backdrop{{"backdrop"}, kBackdropColor};
  backdrop.unlit = true;
  if (const Material* material = level.materials.find(subject.material());
      material && material->blend != Blend::opaque) {
    backdrop.texture.path = "builtin:checker";
    backdrop.texture.asset = checkerboard_;
    backdrop.mapping.scale = glm::dvec2(0.5);
  }
  level.materials.put(backdrop);
  const glm::dvec3 back = rotationMatrix(kThumbnailRotation)[2];
  Object wall;
  wall.id = wall.edit().material = backdrop.id;
  wall.space = studio.id;
  wall.position = -back;
  wall.rotation = kThumbnailRotation;
  wall.edit().size = {3, 3, 0.1};
  level.objects.put(wall);
  return renderer_->draw(level, {studio.id, back * 3.3, kThumbnailRotation}, {pixels, pixels}, kThumbnailFov);
}

}  // namespace limen::ui
