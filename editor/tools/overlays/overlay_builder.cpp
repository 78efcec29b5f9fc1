#include "editor/tools/overlays/overlay_builder.h"

#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {

OverlayPen::OverlayPen(renderer::Overlay& overlay, renderer::OverlayBatch sketch, double pixelRatio,
                       const glm::dmat4& warp)
    : overlay_(overlay), sketch_(overlay.sketches.size()), pixelRatio_(pixelRatio), warp_(warp) {
  overlay.sketches.push_back(std::move(sketch));
}

void OverlayPen::lines(const Lines& lines, const glm::vec4& color, double width) {
  for (const auto& [from, to] : lines) {
    overlay_.sketches[sketch_].lines.push_back(
        {transformPoint(warp_, from), transformPoint(warp_, to), color, static_cast<float>(width * pixelRatio_)});
  }
}

void OverlayPen::fill(const std::vector<glm::dvec3>& convex, const glm::vec4& color) {
  const auto corner = [&](std::size_t index) { return transformPoint(warp_, convex[index]); };
  for (std::size_t index = 2; index < convex.size(); ++index) {
    overlay_.sketches[sketch_].triangles.push_back({{corner(0), corner(index - 1), corner(index)}, color});
  }
}

OverlayPen OverlayBuilder::everywhere(const Id& space, renderer::Occlusion occlusion) {
  return {overlay, {scene_.spaceIndex(space), occlusion}, pixelRatio_};
}

OverlayPen OverlayBuilder::through(const PortalPath& passage, renderer::Occlusion occlusion) {
  return {overlay, {scene_.spaceIndex(passage.space), occlusion, passage.warp}, pixelRatio_};
}

OverlayPen OverlayBuilder::above(const PortalPath& passage) {
  return {overlay,
          {scene_.spaceIndex(scope_.space), renderer::Occlusion::onTop, glm::dmat4(1)},
          pixelRatio_,
          glm::inverse(passage.warp)};
}

void OverlayBuilder::label(const PortalPath& passage, const glm::dvec3& point, std::string text, const glm::vec4& color,
                           std::optional<RayHit> target) {
  if (const auto pixel = scope_.lensIn(passage).pixelOf(point)) {
    labels.push_back({*pixel, std::move(text), color, std::move(target)});
  }
}

std::string shortNumber(double value) { return numberText(std::round(value * 1000) / 1000 + 0.0); }

}  // namespace limen::tools
