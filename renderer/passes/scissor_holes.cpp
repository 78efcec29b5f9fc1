#include "renderer/passes/scissor_holes.h"

#include "renderer/core/clipping.h"

namespace limen::renderer {
namespace {

constexpr std::size_t kMaxHoles = 4;
constexpr int kMinHolePixels = 4000;

bool isEmpty(const Rect& rect) { return rect.size.x <= 0 || rect.size.y <= 0; }

Rect intersectionOf(const Rect& a, const Rect& b) {
  const glm::ivec2 from = glm::max(a.origin, b.origin);
  return {from, glm::min(a.origin + a.size, b.origin + b.size) - from};
}

}  // namespace

std::vector<ScissorHole> scissorHolesOf(const View& view, std::vector<const View*> portals, const glm::ivec2& frameSize,
                                        const RenderTargetRegion& output) {
  std::ranges::stable_sort(portals, std::greater(), &View::pixels);
  std::vector<ScissorHole> holes;
  for (const View* portal : std::span(portals).first(std::min(portals.size(), kMaxHoles))) {
    if (portal->pixels < kMinHolePixels) break;
    Rect rect = RenderTargetRegion::innerRect(portal->outline, frameSize, output.scaledSize);
    rect.origin -= output.rect.origin;
    const auto overlaps = [&](const ScissorHole& other) { return !isEmpty(intersectionOf(rect, other.rect)); };
    if (isEmpty(rect) || std::ranges::any_of(holes, overlaps)) continue;
    holes.push_back({rect, {offsetPlane(portal->entrancePlane, -kFlushDepth / 2)}});
    addSidePlanes(portal->outline, view.camera, holes.back().hiddenVolume);
  }
  return holes;
}

std::vector<Rect> subtractRect(const std::vector<Rect>& rects, const Rect& hole) {
  std::vector<Rect> rest;
  for (const Rect& rect : rects) {
    const Rect inner = intersectionOf(rect, hole);
    if (isEmpty(inner)) {
      rest.push_back(rect);
      continue;
    }
    const glm::ivec2 min = rect.origin;
    const glm::ivec2 max = min + rect.size;
    const glm::ivec2 from = inner.origin;
    const glm::ivec2 to = from + inner.size;
    rest.insert(rest.end(), {Rect{min, {rect.size.x, from.y - min.y}}, Rect{{min.x, to.y}, {rect.size.x, max.y - to.y}},
                             Rect{{min.x, from.y}, {from.x - min.x, inner.size.y}},
                             Rect{{to.x, from.y}, {max.x - to.x, inner.size.y}}});
  }
  std::erase_if(rest, [](const Rect& rect) { return isEmpty(rect); });
  return rest;
}

}  // namespace limen::renderer
