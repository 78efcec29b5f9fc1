#include "editor/tools/sketchbook.h"

#include "editor/level/value_text.h"
#include "editor/level/warp.h"

namespace limen {

Pen::Pen(render::Overlay& overlay, render::Sketch sketch, double pixelRatio, const glm::dmat4& warp)
    : overlay_(overlay), sketch_(overlay.sketches.size()), pixelRatio_(pixelRatio), warp_(warp) {
  overlay.sketches.push_back(std::move(sketch));
}

void Pen::lines(const Lines& lines, const glm::vec4& color, double width) {
  for (const auto& [from, to] : lines) {
    overlay_.sketches[sketch_].lines.push_back(
        {carryPoint(warp_, from), carryPoint(warp_, to), color, static_cast<float>(width * pixelRatio_)});
  }
}

void Pen::fill(const std::vector<glm::dvec3>& convex, const glm::vec4& color) {
  const auto corner = [&](std::size_t index) { return carryPoint(warp_, convex[index]); };
  for (std::size_t index = 2; index < convex.size(); ++index) {
    overlay_.sketches[sketch_].triangles.push_back({{corner(0), corner(index - 1), corner(index)}, color});
  }
}

Pen Sketchbook::everywhere(const Id& space, render::Occlusion occlusion) {
  return {overlay, {scene_.spaceIndex(space), occlusion}, pixelRatio_};
}

Pen Sketchbook::through(const Passage& passage, render::Occlusion occlusion) {
  return {overlay, {scene_.spaceIndex(passage.space), occlusion, passage.warp}, pixelRatio_};
}

Pen Sketchbook::above(const Passage& passage) {
  return {overlay,
          {scene_.spaceIndex(scope_.space), render::Occlusion::onTop, glm::dmat4(1)},
          pixelRatio_,
          glm::inverse(passage.warp)};
}

void Sketchbook::label(const Passage& passage, const glm::dvec3& point, std::string text, const glm::vec4& color,
                       std::optional<Hit> target) {
  if (const auto pixel = scope_.lensIn(passage).pixelOf(point)) {
    labels.push_back({*pixel, std::move(text), color, std::move(target)});
  }
}

std::string shortNumber(double value) { return numberText(std::round(value * 1000) / 1000 + 0.0); }

}  // namespace limen
