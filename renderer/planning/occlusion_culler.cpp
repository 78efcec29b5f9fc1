#include "renderer/planning/occlusion_culler.h"

#include <ranges>
#include <utility>

namespace limen::renderer {
namespace {

constexpr std::size_t kMaxCells = 64;
constexpr int kMaxTries = 96;
/// A face hides only what is this far behind it, so not a portal that is sunk into it.
constexpr double kScreenDepth = 3 * kFlushDepth;
/// In pixels. Rounding leaves such cracks between two walls' shadows, and no sample falls in them.
constexpr double kThinnestCell = 1e-3;
// The shares of the view that a face must cover to be worth its cells: before another, and where nothing is behind it.
constexpr double kLargeScreen = 0.2;
constexpr double kSmallScreen = 0.004;

bool isSliver(const ScreenPolygon& window) {
  if (window.size() < 3) return true;
  const auto [low, high] = boundsOf(window);
  return areaOf(window) <= kThinnestCell * glm::distance(low, high);
}

}  // namespace

OcclusionCuller::OcclusionCuller(const View& view, bool cutsAway)
    : view_(view), cutsAway_(cutsAway), frustum_(view.frustum) {
  frustum_.front() = advanced(frustum_.front(), view.parent == kNone ? 1e-9 : 1e-7);
  addCell(view.outline, {}, cells_);
}

void OcclusionCuller::hideBehind(const Instance& instance, const OrientedBox& extent) {
  const ViewCamera& lens = view_.camera;
  const double across = 2 * extent.radius / lens.pixelSizeAt(extent.nearestTo(lens.eye()));
  if (instance.mesh->occluders.empty() || across * across < kSmallScreen * view_.pixels) return;
  const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(instance.pose)));
  for (const OccluderFace& screen : instance.mesh->occluders) {
    if (cells_.size() >= kMaxCells || tries_ >= kMaxTries) return;
    const Material& material = instance.materialOf({.slot = screen.slot});
    if (material.blend != Blend::opaque || material.motion) continue;
    if (cutsAway_ && !screen.isLining && !instance.mesh->hollow.empty()) continue;
    const glm::dvec3 normal = glm::normalize(turn * screen.normal);
    const glm::dvec3 point = instance.pose * glm::dvec4(screen.corners[0], 1);
    if (glm::dot(lens.sightTo(point), normal) > -1e-5 * lens.scale()) continue;
    std::vector<glm::dvec3> corners;
    for (const glm::dvec3& corner : std::views::reverse(screen.corners))
      corners.emplace_back(instance.pose * glm::dvec4(corner, 1));
    // One that lies in the exit's plane is not drawn.
    const auto isAtExit = [&](const glm::dvec3& corner) {
      return signedDistance(frustum_.front(), corner) < kScreenDepth;
    };
    if (std::ranges::all_of(corners, isAtExit)) continue;
    clipPolygon(corners, frustum_);
    const ScreenPolygon shadow = windowOf(corners, lens);
    if (areaOf(shadow) < kSmallScreen * view_.pixels || !shows(corners)) continue;
    ++tries_;
    cover(shadow, {normal, kScreenDepth - glm::dot(normal, point)});
  }
}

void OcclusionCuller::cover(const ScreenPolygon& shadow, const HalfSpace& end) {
  const bool isLarge = areaOf(shadow) >= kLargeScreen * view_.pixels;
  for (Cell& cell : std::exchange(cells_, {})) {
    ScreenPolygon inside = cell.ends == 0 || isLarge ? cell.window : ScreenPolygon();
    std::vector<ScreenPolygon> outside;
    for (std::size_t side = 0; side < shadow.size() && !inside.empty(); ++side) {
      const glm::dvec2& next = shadow[(side + 1) % shadow.size()];
      outside.push_back(partRightOf(inside, next, shadow[side]));
      inside = partRightOf(inside, shadow[side], next);
    }
    if (isSliver(inside)) {
      cells_.push_back(std::move(cell));
      continue;
    }
    cell.halves.resize(cell.ends);
    for (ScreenPolygon& part : outside) addCell(std::move(part), cell.halves, cells_);
    cell.halves.push_back(end);
    addCell(std::move(inside), cell.halves, cells_);
  }
}

void OcclusionCuller::addCell(ScreenPolygon window, std::span<const HalfSpace> ends, std::vector<Cell>& cells) const {
  if (isSliver(window)) return;
  Cell& cell = cells.emplace_back(Cell{std::move(window), {ends.begin(), ends.end()}, ends.size()});
  addSides(cell.window, view_.camera, cell.halves);
}

bool OcclusionCuller::shows(const OrientedBox& extent) const {
  return extent.reachesInto(view_.frustum) && (tries_ == 0 || std::ranges::any_of(cells_, [&](const Cell& cell) {
                                                 return extent.reachesInto(cell.halves);
                                               }));
}

bool OcclusionCuller::shows(const std::vector<glm::dvec3>& corners) const {
  std::vector<glm::dvec3> left;
  return tries_ == 0 || std::ranges::any_of(cells_, [&](const Cell& cell) {
           clipPolygon(left = corners, cell.halves);
           return left.size() >= 3;
         });
}

std::optional<double> OcclusionCuller::pixelsShown(const std::vector<glm::dvec3>& corners) const {
  if (tries_ == 0) return areaOf(windowOf(corners, view_.camera));
  std::optional<double> pixels;
  std::vector<glm::dvec3> left;
  for (const Cell& cell : cells_) {
    clipPolygon(left = corners, cell.halves);
    if (left.size() >= 3) pixels = pixels.value_or(0) + std::abs(areaOf(windowOf(left, view_.camera)));
  }
  return pixels;
}

}  // namespace limen::renderer
