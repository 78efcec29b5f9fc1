#include "renderer/planning/screen_polygon.h"

#include <algorithm>
#include <numeric>

namespace limen::renderer {
namespace {

/// A window's sides are at least this many pixels long; a shorter one would have no reliable direction.
constexpr double kShortestSide = 1e-4;
/// How far, in pixels, the outline of a round window may be straightened.
constexpr double kStraightening = 0.03;

/// Leaves out corners that make no visible difference, so that a round window costs what its size deserves.
void simplify(std::vector<glm::dvec2>& window) {
  const auto same = [](const glm::dvec2& a, const glm::dvec2& b) { return glm::distance(a, b) < kShortestSide; };
  window.erase(std::unique(window.begin(), window.end(), same), window.end());
  while (window.size() > 1 && same(window.front(), window.back())) window.pop_back();
  constexpr std::size_t kFewCorners = 12;
  for (std::size_t before = 0; window.size() > kFewCorners && window.size() != before;) {
    before = window.size();
    std::vector<glm::dvec2> kept;
    for (std::size_t index = 0; index < before; ++index) {
      const glm::dvec2& previous = window[(index + before - 1) % before];
      const glm::dvec2 chord = window[(index + 1) % before] - previous;
      const bool straight = std::abs(crossOf(chord, window[index] - previous)) < kStraightening * glm::length(chord);
      if (index % 2 == 0 || !straight) kept.push_back(window[index]);
    }
    window = std::move(kept);
  }
}

}  // namespace

double areaOf(const ScreenPolygon& window) {
  double area = 0;
  for (std::size_t index = 2; index < window.size(); ++index) {
    area += crossOf(window[index - 1] - window[0], window[index] - window[0]) / 2;
  }
  return area;
}

ScreenPolygon windowOf(std::span<const glm::dvec3> corners, const ViewCamera& lens) {
  ScreenPolygon window;
  for (const glm::dvec3& corner : corners) {
    if (const auto pixel = lens.pixelOf(corner)) window.push_back(*pixel);
  }
  simplify(window);
  return window;
}

ScreenPolygon partRightOf(const ScreenPolygon& window, const glm::dvec2& from, const glm::dvec2& to) {
  ScreenPolygon part;
  const auto add = [&](const glm::dvec2& corner) {
    if (part.empty() || glm::distance(corner, part.back()) >= kShortestSide) part.push_back(corner);
  };
  for (std::size_t index = 0; index < window.size(); ++index) {
    const glm::dvec2& next = window[(index + 1) % window.size()];
    const double here = crossOf(to - from, window[index] - from);
    const double there = crossOf(to - from, next - from);
    if (here >= 0) add(window[index]);
    if ((here < 0) != (there < 0)) add(glm::mix(window[index], next, here / (here - there)));
  }
  if (part.size() > 1 && glm::distance(part.front(), part.back()) < kShortestSide) part.pop_back();
  return part;
}

bool mayOverlap(const ScreenPolygon& one, const ScreenPolygon& other) {
  const auto isParted = [](const ScreenPolygon& own, const ScreenPolygon& corners) {
    for (std::size_t index = 0; index < own.size(); ++index) {
      const glm::dvec2 along = glm::normalize(own[(index + 1) % own.size()] - own[index]);
      if (std::ranges::all_of(corners,
                              [&](const glm::dvec2& corner) { return crossOf(along, corner - own[index]) < -1; }))
        return true;
    }
    return false;
  };
  return !isParted(one, other) && !isParted(other, one);
}

void addSides(const ScreenPolygon& window, const ViewCamera& lens, std::vector<HalfSpace>& halves) {
  for (std::size_t index = 0; index < window.size(); ++index) {
    halves.push_back(lens.rightOf(window[index], window[(index + 1) % window.size()]));
  }
}

std::array<glm::dvec2, 2> boundsOf(const std::vector<glm::dvec2>& outline) {
  std::array bounds{outline.front(), outline.front()};
  for (const glm::dvec2& corner : outline) bounds = {glm::min(bounds[0], corner), glm::max(bounds[1], corner)};
  return bounds;
}

std::array<glm::dvec2, 2> boundsWithin(const ScreenPolygon& window) {
  const auto [low, high] = boundsOf(window);
  const glm::dvec2 middle = std::reduce(window.begin(), window.end()) / static_cast<double>(window.size());
  std::array bounds{middle, middle};
  // All four sides move out together as far as the window lets them, and then each alone.
  const auto grow = [&](const glm::dvec2& down, const glm::dvec2& up) {
    double most = 1;
    for (std::size_t index = 0; index < window.size(); ++index) {
      const glm::dvec2 along = window[(index + 1) % window.size()] - window[index];
      const glm::dvec2 outward(along.y, -along.x);
      const glm::bvec2 isUpper = glm::greaterThan(outward, glm::dvec2(0));
      const double room = glm::dot(window[index] - glm::mix(bounds[0], bounds[1], isUpper), outward);
      const double rate = glm::dot(glm::mix(-down, up, isUpper), outward);
      if (rate > 1e-6) most = std::clamp(room / rate, 0.0, most);
    }
    bounds = {bounds[0] - down * most, bounds[1] + up * most};
  };
  grow(middle - low, high - middle);
  for (const glm::dvec2& axis : {glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
    grow((bounds[0] - low) * axis, {});
    grow({}, (high - bounds[1]) * axis);
  }
  return bounds;
}

}  // namespace limen::renderer
