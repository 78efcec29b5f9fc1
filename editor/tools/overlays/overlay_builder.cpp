#include "editor/tools/overlays/overlay_builder.h"

#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {

OverlayPen::OverlayPen(renderer::Overlay& overlay, renderer::OverlayBatch batch, double pixelRatio,
                       const glm::dmat4& warp)
    : overlay_(overlay), batchIndex_(overlay.batches.size()), pixelRatio_(pixelRatio), warp_(warp) {
  overlay.batches.push_back(std::move(batch));
}

void OverlayPen::drawLines(const Lines& lines, const glm::vec4& color, double width) {
  for (const auto& [from, to] : lines) {
    overlay_.batches[batchIndex_].lines.push_back(
        {transformPoint(warp_, from), transformPoint(warp_, to), color, static_cast<float>(width * pixelRatio_)});
  }
}

void OverlayPen::fillPolygon(const std::vector<glm::dvec3>& convex, const glm::vec4& color) {
  const auto vertex = [&](std::size_t index) { return transformPoint(warp_, convex[index]); };
  for (std::size_t index = 2; index < convex.size(); ++index) {
    overlay_.batches[batchIndex_].triangles.push_back({{vertex(0), vertex(index - 1), vertex(index)}, color});
  }
}

OverlayPen OverlayBuilder::penInSpace(const Id& space, renderer::Occlusion occlusion) {
  return {drawList, {scene_.spaceIndex(space), occlusion}, pixelRatio_};
}

OverlayPen OverlayBuilder::penThrough(const PortalPath& path, renderer::Occlusion occlusion) {
  return {drawList, {scene_.spaceIndex(path.space), occlusion, path.warp}, pixelRatio_};
}

OverlayPen OverlayBuilder::penOnTop(const PortalPath& path) {
  const renderer::SpaceIndex space = scene_.spaceIndex(context_.space);
  return {drawList, {space, renderer::Occlusion::onTop, glm::dmat4(1)}, pixelRatio_, glm::inverse(path.warp)};
}

void OverlayBuilder::drawKnobs(const PortalPath& path, const std::vector<glm::dvec3>& points, const glm::vec4& color,
                               double pixels) {
  const renderer::ViewCamera camera = context_.cameraIn(path);
  const glm::dmat3 screenAxes = glm::transpose(glm::dmat3(camera.viewMatrix()));
  OverlayPen pen = penOnTop(path);
  for (const glm::dvec3& point : points) {
    if (!camera.pixelOf(point)) continue;
    const glm::dmat3 axes = screenAxes * (pixels * camera.pixelSizeAt(point));
    const std::vector diamond{point + axes[0], point + axes[1], point - axes[0], point - axes[1]};
    pen.fillPolygon(diamond, color);
    pen.drawLines(lineLoop(diamond), color, 2);
  }
}

void OverlayBuilder::addLabel(const PortalPath& path, const glm::dvec3& point, std::string text, const glm::vec4& color,
                              std::optional<RayHit> target) {
  if (const auto pixel = context_.cameraIn(path).pixelOf(point)) {
    labels.push_back({*pixel, std::move(text), color, std::move(target)});
  }
}

std::string shortNumber(double value) { return numberText(std::round(value * 1000) / 1000 + 0.0); }

}  // namespace limen::tools
