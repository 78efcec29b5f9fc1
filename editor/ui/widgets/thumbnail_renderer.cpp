#include "editor/ui/widgets/thumbnail_renderer.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::ui {
namespace {

constexpr double kThumbnailFov = 20;
constexpr glm::dvec3 kThumbnailTurn{-18, 25, 0};

}  // namespace

QImage ThumbnailRenderer::of(Material material, int side) {
  Level level;
  Object ball;
  ball.shape = Shape::sphere;
  ball.size = glm::dvec3(1);
  ball.material = material.id = "shown";
  material.mapping.scale /= std::max(material.mapping.scale.x, material.mapping.scale.y);
  level.materials.put(material);
  return draw(level, ball, side);
}

QImage ThumbnailRenderer::of(const SharedAsset& asset, int side) {
  if (const auto& image = asset->image) {
    return QImage(&image->pixels[0].r, image->size.x, image->size.y, QImage::Format_RGBA8888)
        .scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation)
        .copy();
  }
  if (!asset->model) return {};
  Object mesh;
  mesh.shape = Shape::mesh;
  mesh.file.asset = asset;
  mesh.size = glm::normalize(meshBoundsOf(mesh).size()) * 1.15;
  return draw({}, mesh, side);
}

QImage ThumbnailRenderer::draw(Level level, Object subject, int side) {
  if (!pictures_) {
    pictures_ = std::make_unique<OffscreenRenderer>();
    squares_ = io::loadAsset({AssetKind::image, "builtin:checker"});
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
  if (const Material* shown = level.materials.find(subject.material); shown && shown->blend != Blend::opaque) {
    backdrop.texture.path = "builtin:checker";
    backdrop.texture.asset = squares_;
    backdrop.mapping.scale = glm::dvec2(0.5);
  }
  level.materials.put(backdrop);
  const glm::dvec3 back = rotationMatrix(kThumbnailTurn)[2];
  Object wall;
  wall.id = wall.material = backdrop.id;
  wall.space = studio.id;
  wall.position = -back;
  wall.rotation = kThumbnailTurn;
  wall.size = {3, 3, 0.1};
  level.objects.put(wall);
  return pictures_->draw(level, {studio.id, back * 3.3, kThumbnailTurn}, {side, side}, kThumbnailFov);
}

}  // namespace limen::ui
