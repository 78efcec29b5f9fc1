#include "renderer/plan.h"

#include <algorithm>
#include <bitset>
#include <queue>

#include "renderer/clipping.h"

namespace limen::render {
namespace {

/// The eye is kept this far from a portal's plane, so that floats can still tell which side it is on.
constexpr double kStandOff = 1e-4;
/// A portal this close to the exit's plane lies in it.
constexpr double kInPlane = 2e-6;
/// A window's sides are at least this many pixels long; a shorter one would have no reliable direction.
constexpr double kShortestSide = 1e-4;
/// How far, in pixels, the outline of a round window may be straightened.
constexpr double kStraightening = 0.03;
/// The number of views over which an endless row fades.
constexpr double kFadedViews = 5;

double crossOf(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

bool encloses(const std::vector<glm::dvec2>& outline, const glm::dvec2& point) {
  for (std::size_t index = 0; index < outline.size(); ++index) {
    if (crossOf(outline[(index + 1) % outline.size()] - outline[index], point - outline[index]) < -1e-9) return false;
  }
  return true;
}

/// An eye in an opening would see the portal edge-on, and half the picture would belong to neither side.
/// One that is flush behind a one-sided portal is inside its wall. Both are moved clear.
Camera clearOfPortals(const Scene& scene, Camera camera) {
  if (camera.orthographic) return camera;
  const double standOff = kStandOff * std::min(1.0, glm::length(glm::dvec3(camera.pose[0])) * 8);
  for (const PortalIndex index : scene.spaces[camera.space].portals) {
    const Portal& portal = scene.portals[index];
    const glm::dvec3 local = glm::dvec3(camera.pose[3] - portal.pose[3]) * glm::dmat3(portal.pose);
    const double behind = portal.twoSided ? standOff : kFlushDepth * 0.99;
    if (local.z >= standOff || local.z <= -behind || !encloses(portal.outline, local)) continue;
    const double side = portal.twoSided && local.z < 0 ? -1 : 1;
    camera.pose[3] += portal.pose[2] * (side * standOff - local.z);
  }
  return camera;
}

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

class Planner {
 public:
  Planner(const Scene& scene, const Budget& budget) : scene_(scene), budget_(budget) {}

  Plan run(const Camera& camera, const glm::ivec2& size) {
    View& root = plan_.views.emplace_back();
    root.space = camera.space;
    root.lens = Lens(camera, size);
    const glm::dvec2 far = root.lens.size();
    root.window = {{0, 0}, {far.x, 0}, far, {0, far.y}};
    root.pixels = far.x * far.y;
    setFrustum(root, root.lens.ahead());
    lookInto(0);

    // A window is never larger than its parent's, so opening the largest in sight opens the largest of all.
    while (!waiting_.empty() && plan_.opened < budget_.maxViews) {
      const int index = -waiting_.top().second;
      waiting_.pop();
      open(plan_.views[index]);
      lookInto(index);
    }
    if (budget_.fade) fade(waiting_.empty() ? 0 : waiting_.top().first);
    return std::move(plan_);
  }

 private:
  static void setFrustum(View& view, const HalfSpace& front) {
    view.frustum.reserve(view.window.size() + 1);
    view.frustum.push_back(front);
    for (std::size_t index = 0; index < view.window.size(); ++index) {
      view.frustum.push_back(view.lens.rightOf(view.window[index], view.window[(index + 1) % view.window.size()]));
    }
  }

  int depthLimitOf(const Portal& portal) const { return std::min({budget_.maxDepth, portal.maxDepth, kDeepestView}); }

  void lookInto(int parent) {
    for (const PortalIndex portalIndex : scene_.spaces[plan_.views[parent].space].portals) {
      const Portal& portal = scene_.portals[portalIndex];
      std::optional<View> view = sightOf(portal, plan_.views[parent]);
      if (!view) continue;
      const int index = static_cast<int>(plan_.views.size());
      view->parent = parent;
      view->portal = portalIndex;
      view->depth = plan_.views[parent].depth + 1;
      if (portal.exitSpace == kNone) {
        view->verdict = Verdict::unlinked;
      } else if (view->depth > depthLimitOf(portal)) {
        view->verdict = Verdict::tooDeep;
      } else if (view->pixels < budget_.minPixels) {
        view->verdict = Verdict::tooSmall;
      } else {
        view->verdict = Verdict::tooMany;  // until its turn comes
        waiting_.emplace(view->pixels, -index);
      }
      plan_.views[parent].children.push_back(index);
      plan_.views.push_back(std::move(*view));
    }
  }

  std::optional<View> sightOf(const Portal& portal, const View& parent) {
    const glm::dvec3 centre = portal.pose[3];
    const glm::dvec3 front = portal.pose[2];
    const double facing = -glm::dot(parent.lens.sightTo(centre), front);
    if ((portal.twoSided ? std::abs(facing) : facing) < 1e-9) return {};

    corners_.clear();
    double beyondExit = 0;
    for (const glm::dvec2& corner : portal.outline) {
      corners_.emplace_back(portal.pose * glm::dvec4(corner, 0, 1));
      beyondExit = std::max(beyondExit, heightAbove(parent.frustum.front(), corners_.back()));
    }
    if (beyondExit < kInPlane) return {};
    clipPolygon(corners_, parent.frustum);

    View view;
    for (const glm::dvec3& corner : corners_) {
      if (const auto pixel = parent.lens.pixelOf(corner)) view.window.push_back(*pixel);
    }
    if (facing > 0) std::ranges::reverse(view.window);
    simplify(view.window);
    for (std::size_t index = 2; index < view.window.size(); ++index) {
      view.pixels += crossOf(view.window[index - 1] - view.window[0], view.window[index] - view.window[0]) / 2;
    }
    if (!(view.pixels > 0)) return {};
    const glm::dvec3 onward = facing > 0 ? -front : front;
    view.entry = {onward, -glm::dot(onward, centre)};
    return view;
  }

  void open(View& view) {
    const Portal& portal = scene_.portals[view.portal];
    const View& parent = plan_.views[view.parent];
    view.verdict = Verdict::open;
    view.space = portal.exitSpace;
    view.warp = portal.warp * parent.warp;
    view.lens = parent.lens.through(portal.warp);
    const glm::dvec3 onward = glm::normalize(glm::dmat3(portal.warp) * glm::dvec3(view.entry));
    setFrustum(view, {onward, -glm::dot(onward, glm::dvec3(portal.warp * portal.pose[3]))});

    std::bitset<256> held;
    for (int outer = view.parent; outer != kNone; outer = plan_.views[outer].parent) {
      held.set(plan_.views[outer].stencil);
    }
    view.stencil = std::clamp(portal.maskId, 1, 255);
    while (held[view.stencil]) view.stencil = view.stencil % 255 + 1;

    ++plan_.opened;
    plan_.deepest = std::max(plan_.deepest, view.depth);
  }

  /// Along the sight line through the middle of its window, in the camera's own lengths.
  double distanceTo(const View& view, const glm::dvec2& pixel) const {
    const Lens& lens = plan_.views[view.parent].lens;
    return -heightAbove(view.entry, lens.originAt(pixel)) / glm::dot(glm::dvec3(view.entry), lens.directionAt(pixel)) /
           lens.scale();
  }

  /// Only a portal seen through itself fades by depth or number: a doorway that merely is the last one allowed
  /// stays clear.
  void fade(double largestRefused) {
    for (View& view : plan_.views) {
      if (!view.open() || view.parent == kNone) continue;
      const View* first = &view;
      const View* second = nullptr;
      bool recurs = false;
      while (first->depth > 1) {
        second = first;
        first = &plan_.views[first->parent];
        recurs = recurs || first->portal == view.portal;
      }
      const double smallest = std::max(budget_.minPixels, recurs ? largestRefused : 0);
      if (smallest > 0) view.fade = 1 - glm::smoothstep(smallest, smallest * 3, view.pixels);
      if (!recurs) continue;

      // Walking through the first portal takes 1 off every depth. Counting only the part of the way that is left
      // to it makes the fade run on through that step.
      glm::dvec2 middle(0);
      for (const glm::dvec2& corner : view.window) middle += corner / static_cast<double>(view.window.size());
      const double toFirst = distanceTo(*first, middle);
      const double way = std::clamp(toFirst / std::max(distanceTo(*second, middle) - toFirst, 1e-9), 0.0, 1.0);
      const double limit = depthLimitOf(scene_.portals[view.portal]);
      const double start = std::max(limit - kFadedViews, std::max(1.0, limit / 2));
      const double late = std::clamp((view.depth - 1 + way - start) / (limit - start), 0.0, 1.0);
      view.fade = std::max(view.fade, late * late);
    }
  }

  const Scene& scene_;
  const Budget& budget_;
  Plan plan_;
  std::priority_queue<std::pair<double, int>> waiting_;  // pixels, and the index negated so that earlier ones win ties
  std::vector<glm::dvec3> corners_;
};

}  // namespace

std::optional<glm::dvec2> View::pixelOf(const glm::dvec3& point, double margin) const {
  const auto keeps = [&](const HalfSpace& half) { return heightAbove(half, point) >= -margin; };
  return open() && std::ranges::all_of(frustum, keeps) ? lens.pixelOf(point) : std::nullopt;
}

Plan makePlan(const Scene& scene, const Camera& camera, const glm::ivec2& size, const Budget& budget) {
  if (camera.space < 0 || camera.space >= std::ssize(scene.spaces)) return {};
  return Planner(scene, budget).run(clearOfPortals(scene, camera), size);
}

}  // namespace limen::render
