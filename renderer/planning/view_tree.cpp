#include "renderer/planning/view_tree.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>
#include <queue>

#include "renderer/planning/occlusion_culler.h"

namespace limen::renderer {
namespace {

/// The eye is kept this far from a portal's plane, so that floats can still tell which side it is on.
constexpr double kStandOff = 1e-4;
/// A portal this close to the exit's plane lies in it.
constexpr double kInPlane = 2e-6;
/// The number of views over which an endless row fades.
constexpr double kFadedViews = 5;

bool encloses(const std::vector<glm::dvec2>& outline, const glm::dvec2& point) {
  for (std::size_t index = 0; index < outline.size(); ++index) {
    if (crossOf(outline[(index + 1) % outline.size()] - outline[index], point - outline[index]) < -1e-9) return false;
  }
  return true;
}

std::vector<PortalIndex> portalsIn(const Scene& scene, SpaceIndex space,
                                   const std::function<bool(const Aabb&)>& reaches) {
  std::vector<PortalIndex> portals;
  scene.spaces[space].portalBoxes.query(reaches, [&](PortalIndex index) { portals.push_back(index); });
  std::ranges::sort(portals, {}, [&](PortalIndex index) { return scene.portals[index].rank; });
  return portals;
}

/// An eye in an opening would see the portal edge-on, and half the picture would belong to neither side.
/// One that is flush behind a one-sided portal is inside its wall. Both are moved clear.
Camera clearOfPortals(const Scene& scene, Camera camera) {
  if (camera.orthographic) return camera;
  const double standOff = kStandOff * std::min(1.0, glm::length(glm::dvec3(camera.pose[0])) * 8);
  const glm::dvec3 eye = camera.pose[3];
  for (const PortalIndex index : portalsIn(scene, camera.space, [&](const Aabb& box) { return box.contains(eye); })) {
    const Portal& portal = scene.portals[index];
    const glm::dvec3 local = glm::dvec3(camera.pose[3] - portal.pose[3]) * glm::dmat3(portal.pose);
    const double behind = portal.twoSided ? standOff : kFlushDepth * 0.99;
    if (local.z >= standOff || local.z <= -behind || !encloses(portal.outline, local)) continue;
    const double side = portal.twoSided && local.z < 0 ? -1 : 1;
    camera.pose[3] += portal.pose[2] * (side * standOff - local.z);
  }
  return camera;
}

class ViewTreeBuilder {
 public:
  ViewTreeBuilder(const Scene& scene, const Camera& camera, const RecursionLimits& budget)
      : scene_(scene), camera_(camera), budget_(budget) {}

  ViewTree run(const glm::ivec2& size) {
    View& root = plan_.views.emplace_back();
    root.space = camera_.space;
    root.camera = ViewCamera(camera_, size);
    const glm::dvec2 far = root.camera.size();
    root.outline = {{0, 0}, {far.x, 0}, far, {0, far.y}};
    root.pixels = far.x * far.y;
    root.anchor =
        root.camera.eye() + glm::dvec3(root.camera.ahead()) * (camera_.orthographic ? root.camera.reach() / 2 : 0);
    setFrustum(root, root.camera.ahead());
    lookInto(0);

    // A window is never larger than its parent's, so opening the largest in sight opens the largest of all.
    while (!waiting_.empty() && plan_.opened < budget_.maxViews) {
      const int index = -waiting_.top().second;
      waiting_.pop();
      open(plan_.views[index]);
      lookInto(index);
    }
    if (budget_.fade) fade(waiting_.empty() ? 0 : waiting_.top().first);
    if (budget_.feedback) findEchoes();
    return std::move(plan_);
  }

 private:
  static void setFrustum(View& view, const HalfSpace& front) {
    view.frustum.reserve(view.outline.size() + 1);
    view.frustum.push_back(front);
    addSides(view.outline, view.camera, view.frustum);
  }

  int depthLimitOf(const Portal& portal) const { return std::min({budget_.maxDepth, portal.maxDepth, kDeepestView}); }

  /// Finds its instances, and the sights of its portals.
  std::vector<View> survey(View& view) {
    const Space& space = scene_.spaces[view.space];
    OcclusionCuller occluders(view, camera_.cutAway && view.parent == kNone);
    const auto shows = [&](const Aabb& box) { return occluders.shows(OrientedBox(box)); };
    const auto take = [&](int index) {
      view.instances.push_back(index);
      occluders.hideBehind(space.instances[index], OrientedBox(space.instances[index]));
    };
    space.instanceBoxes.query(shows, take, view.camera.orthographic() ? view.camera.eye() : view.anchor);
    std::erase_if(view.instances, [&](int index) { return !occluders.shows(OrientedBox(space.instances[index])); });
    std::ranges::sort(view.instances);
    view.showsSky = occluders.showsSky();
    std::vector<View> sights;
    view.portals = portalsIn(scene_, view.space, shows);
    for (const PortalIndex portal : view.portals) {
      std::optional<View> sight = sightOf(scene_.portals[portal], view);
      const std::optional<double> pixels = sight ? occluders.pixelsShown(corners_) : std::nullopt;
      if (!pixels) continue;
      sight->portal = portal;
      sight->shown = *pixels / sight->pixels;
      sights.push_back(std::move(*sight));
    }
    return sights;
  }

  /// The nearest view around it that is of the same side of the same portal.
  int outerSelfOf(const View& view) const {
    int outer = view.parent;
    while (outer != kNone && (plan_.views[outer].portal != view.portal || plan_.views[outer].entry != view.entry)) {
      outer = plan_.views[outer].parent;
    }
    return outer;
  }

  /// The nearest view that holds both, unless the closed one lies in a texture of its own there.
  int meetingOf(const View& closed, int echo) const {
    int own = closed.parent;
    while (own != echo) {
      if (plan_.views[echo].depth > plan_.views[own].depth) {
        echo = plan_.views[echo].parent;
      } else if (scene_.portals[plan_.views[own].portal].texture) {
        return kNone;
      } else {
        own = plan_.views[own].parent;
      }
    }
    return own;
  }

  void setEcho(View& view, int echo) const {
    view.feedbackAncestor = meetingOf(view, echo);
    view.feedbackSource = view.feedbackAncestor == kNone ? kNone : echo;
  }

  bool isLikeOuterSelf(const View& view) const {
    const int outer = budget_.maxCameraError > 0 ? outerSelfOf(view) : kNone;
    if (outer == kNone || meetingOf(view, outer) == kNone) return false;
    // A picture that hardly shrinks from one to the next would only smear.
    if (view.pixels > plan_.views[outer].pixels * (1 - budget_.maxCameraError / 2)) return false;
    if (std::abs(plan_.views[view.parent].camera.scale() / plan_.views[plan_.views[outer].parent].camera.scale() - 1) >
        1e-6)
      return false;
    const glm::dvec3& eye = plan_.views[view.parent].camera.eye();
    const double step = glm::distance(eye, plan_.views[plan_.views[outer].parent].camera.eye());
    return step < budget_.maxCameraError * glm::distance(eye, glm::dvec3(scene_.portals[view.portal].pose[3]));
  }

  void findEchoes() {
    std::map<std::pair<PortalIndex, bool>, int> largest;
    const auto sideOf = [&](const View& view) {
      return std::pair(view.portal,
                       glm::dot(glm::dvec3(view.entry), glm::dvec3(scene_.portals[view.portal].pose[2])) > 0);
    };
    for (int index = 1; index < std::ssize(plan_.views); ++index) {
      if (!plan_.views[index].open()) continue;
      int& best = largest.try_emplace(sideOf(plan_.views[index]), index).first->second;
      if (plan_.views[index].pixels > plan_.views[best].pixels) best = index;
    }
    for (View& view : plan_.views) {
      if (view.open() || !largest.contains(sideOf(view))) continue;
      const int outer = outerSelfOf(view);
      setEcho(view, outer == kNone ? largest[sideOf(view)] : outer);
    }
  }

  void lookInto(int parent) {
    for (View& sight : survey(plan_.views[parent])) {
      const Portal& portal = scene_.portals[sight.portal];
      const int index = static_cast<int>(plan_.views.size());
      sight.parent = parent;
      sight.depth = plan_.views[parent].depth + 1;
      if (portal.exitSpace == kNone) {
        sight.status = ViewStatus::unlinked;
      } else if (sight.depth > depthLimitOf(portal)) {
        sight.status = ViewStatus::tooDeep;
      } else if (sight.pixels < budget_.minPixels) {
        sight.status = ViewStatus::tooSmall;
      } else if (isLikeOuterSelf(sight)) {
        sight.status = ViewStatus::tooAlike;
        setEcho(sight, outerSelfOf(sight));
      } else {
        sight.status = ViewStatus::tooMany;  // until its turn comes
        waiting_.emplace(sight.pixels, -index);
      }
      plan_.views[parent].children.push_back(index);
      plan_.views.push_back(std::move(sight));
    }
  }

  std::optional<View> sightOf(const Portal& portal, const View& parent) {
    const glm::dvec3 centre = portal.pose[3];
    const glm::dvec3 front = portal.pose[2];
    const double facing = -glm::dot(parent.camera.sightTo(centre), front);
    if ((portal.twoSided ? std::abs(facing) : facing) < 1e-9) return {};

    corners_.clear();
    double beyondExit = 0;
    for (const glm::dvec2& corner : portal.outline) {
      corners_.emplace_back(portal.pose * glm::dvec4(corner, 0, 1));
      beyondExit = std::max(beyondExit, signedDistance(parent.frustum.front(), corners_.back()));
    }
    if (beyondExit < kInPlane) return {};
    clipPolygon(corners_, parent.frustum);

    View view;
    if (facing > 0) std::ranges::reverse(corners_);
    view.outline = windowOf(corners_, parent.camera);
    view.pixels = areaOf(view.outline);
    if (!(view.pixels > 0)) return {};
    const glm::dvec3 onward = facing > 0 ? -front : front;
    view.entry = {onward, -glm::dot(onward, centre)};
    view.anchor = portal.warp *
                  glm::dvec4(std::reduce(corners_.begin(), corners_.end()) / static_cast<double>(corners_.size()), 1);
    return view;
  }

  void open(View& view) {
    const Portal& portal = scene_.portals[view.portal];
    const View& parent = plan_.views[view.parent];
    view.status = ViewStatus::open;
    view.space = portal.exitSpace;
    view.warp = portal.warp * parent.warp;
    view.camera = parent.camera.through(portal.warp);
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
    const ViewCamera& lens = plan_.views[view.parent].camera;
    return -signedDistance(view.entry, lens.originAt(pixel)) /
           glm::dot(glm::dvec3(view.entry), lens.directionAt(pixel)) / lens.scale();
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
      for (const glm::dvec2& corner : view.outline) middle += corner / static_cast<double>(view.outline.size());
      const double toFirst = distanceTo(*first, middle);
      const double way = std::clamp(toFirst / std::max(distanceTo(*second, middle) - toFirst, 1e-9), 0.0, 1.0);
      const double limit = depthLimitOf(scene_.portals[view.portal]);
      const double start = std::max(limit - kFadedViews, std::max(1.0, limit / 2));
      const double late = std::clamp((view.depth - 1 + way - start) / (limit - start), 0.0, 1.0);
      view.fade = std::max(view.fade, late * late);
    }
  }

  const Scene& scene_;
  Camera camera_;
  const RecursionLimits& budget_;
  ViewTree plan_;
  std::priority_queue<std::pair<double, int>> waiting_;  // pixels, and the index negated so that earlier ones win ties
  std::vector<glm::dvec3> corners_;                      // of the last sight
};

}  // namespace

std::optional<glm::dvec2> View::pixelOf(const glm::dvec3& point, double margin) const {
  const auto keeps = [&](const HalfSpace& half) { return signedDistance(half, point) >= -margin; };
  return open() && std::ranges::all_of(frustum, keeps) ? camera.pixelOf(point) : std::nullopt;
}

ViewTree buildViewTree(const Scene& scene, const Camera& camera, const glm::ivec2& size,
                       const RecursionLimits& budget) {
  if (camera.space < 0 || camera.space >= std::ssize(scene.spaces)) return {};
  return ViewTreeBuilder(scene, clearOfPortals(scene, camera), budget).run(size);
}

}  // namespace limen::renderer
