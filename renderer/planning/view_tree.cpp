#include "renderer/planning/view_tree.h"

#include <algorithm>
#include <bitset>
#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <numeric>
#include <queue>

#include "renderer/planning/occlusion_culler.h"

namespace limen::renderer {
namespace {

/// The eye is kept this far from a portal's plane, so that floats can still tell which side it is on.
constexpr double kEyeClearance = 1e-4;
/// A portal this close to the exit's plane counts as coplanar with it.
constexpr double kCoplanarEpsilon = 2e-6;
/// The number of views over which an endless recursion fades.
constexpr double kFadedViews = 5;

bool polygonContains(const std::vector<glm::dvec2>& outline, const glm::dvec2& point) {
  for (std::size_t index = 0; index < outline.size(); ++index) {
    if (crossOf(outline[(index + 1) % outline.size()] - outline[index], point - outline[index]) < -1e-9) return false;
  }
  return true;
}

std::vector<PortalIndex> portalsIn(const Scene& scene, SpaceIndex space, const Bvh::Predicate& accepts) {
  std::vector<PortalIndex> portals;
  scene.spaces[space].portalBvh.query(accepts, [&](PortalIndex index) { portals.push_back(index); });
  std::ranges::sort(portals, {}, [&](PortalIndex index) { return scene.portals[index].order; });
  return portals;
}

/// Moves the eye just off a portal's plane. In the plane, half the image would belong to neither side; just behind a
/// one-sided portal, the eye would be inside the wall.
Camera nudgeOffPortals(const Scene& scene, Camera camera) {
  if (camera.orthographic) return camera;
  const double clearance = kEyeClearance * std::min(1.0, glm::length(glm::dvec3(camera.pose[0])) * 8);
  const glm::dvec3 eye = camera.pose[3];
  const Space& space = scene.spaces[camera.space];
  space.lattice.forEachOverlap(space.portalBvh.bounds(), {eye, eye}, [&](const glm::dvec3& offset) {
    const auto holdsEye = [&](const Aabb& box) { return box.contains(eye - offset); };
    for (const PortalIndex index : portalsIn(scene, camera.space, holdsEye)) {
      const Portal& portal = scene.portals[index];
      const glm::dvec3 local = (glm::dvec3(camera.pose[3] - portal.pose[3]) - offset) * glm::dmat3(portal.pose);
      const double behind = portal.twoSided ? clearance : kFlushDepth * 0.99;
      if (local.z >= clearance || local.z <= -behind || !polygonContains(portal.outline, local)) continue;
      const double side = portal.twoSided && local.z < 0 ? -1 : 1;
      camera.pose[3] += portal.pose[2] * (side * clearance - local.z);
    }
  });
  return camera;
}

class ViewTreeBuilder {
 public:
  ViewTreeBuilder(const Scene& scene, const Camera& camera, const RecursionLimits& limits)
      : scene_(scene), camera_(camera), limits_(limits) {}

  ViewTree build(const glm::ivec2& size) {
    View& root = views_.emplace_back();
    root.space = camera_.space;
    root.camera = ViewCamera(camera_, size);
    const glm::dvec2 corner = root.camera.size();
    root.outline = {{0, 0}, {corner.x, 0}, corner, {0, corner.y}};
    root.pixels = corner.x * corner.y;
    root.origin = root.camera.eye() +
                  glm::dvec3(root.camera.eyePlane()) * (camera_.orthographic ? root.camera.farDistance() / 2 : 0);
    setFrustum(root, root.camera.eyePlane());
    const Lattice& lattice = scene_.spaces[root.space].lattice;
    root.cells = camera_.orthographic ? lattice.offsetsAcross(root.camera.eyePlane())
                                      : lattice.offsetsAround(root.origin, lattice.repeats);
    setWrapFade(root, root.origin);
    addChildren(0);

    // A view is never larger than its parent, so this greedy order opens the largest views of the whole tree.
    while (!queue_.empty() && tree_.opened < limits_.maxViews) {
      const int index = -queue_.top().second;
      queue_.pop();
      open(views_[index]);
      addChildren(index);
    }
    if (limits_.fade) computeFades(queue_.empty() ? 0 : queue_.top().first);
    if (limits_.feedback) assignFeedback();
    return std::move(tree_);
  }

 private:
  static void setFrustum(View& view, const HalfSpace& front) {
    view.frustum.reserve(view.outline.size() + 1);
    view.frustum.push_back(front);
    addSidePlanes(view.outline, view.camera, view.frustum);
  }

  void setWrapFade(View& view, const glm::dvec3& viewer) const {
    if (!limits_.fadesCopies || camera_.orthographic) return;
    const Space& space = scene_.spaces[view.space];
    view.wrapFade = {space, viewer};
    if (!view.wrapFade.isActive()) return;
    const Aabb contents = space.lattice.withCell(space.bounds());
    const auto isHidden = [&](const glm::dvec3& offset) { return view.wrapFade.hides(contents.moved(offset)); };
    view.cells.erase(std::remove_if(view.cells.begin() + 1, view.cells.end(), isHidden), view.cells.end());
  }

  int depthLimitOf(const Portal& portal) const { return std::min({limits_.maxDepth, portal.maxDepth, kMaxViewDepth}); }

  /// Fills in the view's visible instances and portals, and returns its child views.
  std::vector<View> cull(View& view) {
    const Space& space = scene_.spaces[view.space];
    OcclusionCuller culler(view, camera_.cutAway && view.parent == kNone);
    const auto isVisibleAt = [&](const glm::dvec3& offset) {
      return [&culler, offset](const Aabb& box) { return culler.isVisible(OrientedBox(box.moved(offset))); };
    };
    const glm::dvec3 own = view.cells.front();
    const auto list = [&](int index) { view.instances.push_back(index); };
    space.instanceBvh.query([&](const Aabb& box) { return culler.overlapsCells(OrientedBox(box.moved(own))); },
                            [&](int index) {
                              list(index);
                              culler.addOccluders(space.instances[index], own);
                            },
                            (view.camera.orthographic() ? view.camera.eye() : view.origin) - own);
    // A shaft is slow to test, so the BVH is traversed again, where one test can hide a whole subtree.
    if (culler.hasOccluderMeshes()) {
      view.instances.clear();
      space.instanceBvh.query(isVisibleAt(own), list);
    }
    std::erase_if(view.instances,
                  [&](int index) { return !culler.isVisible(OrientedBox(space.instances[index]).moved(own)); });
    std::ranges::sort(view.instances);
    view.isSkyVisible = culler.isSkyVisible();
    if (const Aabb bounds = view.cells.size() > 1 ? space.bounds() : Aabb(); !bounds.empty()) {
      std::ranges::copy_if(std::span(view.cells).subspan(1), std::back_inserter(view.visibleCopies),
                           [&](const glm::dvec3& offset) { return isVisibleAt(offset)(bounds); });
    }

    std::vector<View> children;
    for (const glm::dvec3& offset : view.nearestCells(view.cells.size())) {
      for (const PortalIndex portal : portalsIn(scene_, view.space, isVisibleAt(offset))) {
        if (offset == own || std::ranges::count(view.portals, portal) == 0) view.portals.push_back(portal);
        std::optional<View> child = projectPortal(portal, offset, view);
        const std::optional<double> pixels = child ? culler.visiblePixels(vertices_) : std::nullopt;
        if (!pixels) continue;
        child->visibleFraction = *pixels / child->pixels;
        children.push_back(std::move(*child));
      }
    }
    return children;
  }

  /// The nearest ancestor that looks through the same side of the same portal.
  int previousRepeatOf(const View& view) const {
    int outer = view.parent;
    while (outer != kNone &&
           (views_[outer].portal != view.portal || views_[outer].entrancePlane != view.entrancePlane)) {
      outer = views_[outer].parent;
    }
    return outer;
  }

  /// The lowest common ancestor; kNone if `closed` is drawn to a separate texture below it.
  int commonAncestor(const View& closed, int source) const {
    int ancestor = closed.parent;
    while (ancestor != source) {
      if (views_[source].depth > views_[ancestor].depth) {
        source = views_[source].parent;
      } else if (scene_.portals[views_[ancestor].portal].texture) {
        return kNone;
      } else {
        ancestor = views_[ancestor].parent;
      }
    }
    return ancestor;
  }

  void setFeedback(View& view, int source) const {
    view.feedbackAncestor = commonAncestor(view, source);
    view.feedbackSource = view.feedbackAncestor == kNone ? kNone : source;
  }

  bool canReuseOuterView(const View& view) const {
    const int outer = limits_.maxCameraError > 0 ? previousRepeatOf(view) : kNone;
    if (outer == kNone || commonAncestor(view, outer) == kNone) return false;
    // Feedback of an image that hardly shrinks per repeat would only smear.
    if (view.pixels > views_[outer].pixels * (1 - limits_.maxCameraError / 2)) return false;
    const ViewCamera& camera = views_[view.parent].camera;
    const ViewCamera& outerCamera = views_[views_[outer].parent].camera;
    if (std::abs(camera.scale() / outerCamera.scale() - 1) > 1e-6) return false;
    const double step = glm::distance(camera.eye(), outerCamera.eye());
    return step < limits_.maxCameraError * glm::distance(camera.eye(), glm::dvec3(portalPoseOf(scene_, view)[3]));
  }

  void assignFeedback() {
    std::map<std::pair<PortalIndex, bool>, int> largest;
    const auto sideOf = [&](const View& view) {
      return std::pair(view.portal,
                       glm::dot(glm::dvec3(view.entrancePlane), glm::dvec3(scene_.portals[view.portal].pose[2])) > 0);
    };
    for (int index = 1; index < std::ssize(views_); ++index) {
      if (!views_[index].isOpen()) continue;
      int& best = largest.try_emplace(sideOf(views_[index]), index).first->second;
      if (views_[index].pixels > views_[best].pixels) best = index;
    }
    for (View& view : views_) {
      if (view.isOpen() || !largest.contains(sideOf(view))) continue;
      const int outer = previousRepeatOf(view);
      setFeedback(view, outer == kNone ? largest[sideOf(view)] : outer);
    }
  }

  void addChildren(int parent) {
    for (View& child : cull(views_[parent])) {
      const Portal& portal = scene_.portals[child.portal];
      const int index = static_cast<int>(views_.size());
      child.parent = parent;
      child.depth = views_[parent].depth + 1;
      if (portal.exitSpace == kNone) {
        child.status = ViewStatus::unlinked;
      } else if (child.depth > depthLimitOf(portal)) {
        child.status = ViewStatus::tooDeep;
      } else if (child.pixels < limits_.minPixels) {
        child.status = ViewStatus::tooSmall;
      } else if (canReuseOuterView(child)) {
        child.status = ViewStatus::tooSimilar;
        setFeedback(child, previousRepeatOf(child));
      } else {
        child.status = ViewStatus::tooMany;  // until it is taken from the queue
        queue_.emplace(child.pixels, -index);
      }
      views_[parent].children.push_back(index);
      views_.push_back(std::move(child));
    }
  }

  std::optional<View> projectPortal(PortalIndex index, const glm::dvec3& offset, const View& parent) {
    const Portal& portal = scene_.portals[index];
    const glm::dvec3 centre = glm::dvec3(portal.pose[3]) + offset;
    const glm::dvec3 front = portal.pose[2];
    const double facing = -glm::dot(parent.camera.directionTo(centre), front);
    if ((portal.twoSided ? std::abs(facing) : facing) < 1e-9) return {};

    vertices_.clear();
    double beyondExit = 0;
    for (const glm::dvec2& vertex : portal.outline) {
      vertices_.push_back(glm::dvec3(portal.pose * glm::dvec4(vertex, 0, 1)) + offset);
      beyondExit = std::max(beyondExit, signedDistance(parent.frustum.front(), vertices_.back()));
    }
    if (beyondExit < kCoplanarEpsilon) return {};
    clipPolygon(vertices_, parent.frustum);

    View view{.portal = index, .portalOffset = offset};
    if ((facing > 0) != parent.camera.isMirrored()) std::ranges::reverse(vertices_);
    view.outline = projectPolygon(vertices_, parent.camera);
    view.pixels = areaOf(view.outline);
    if (!(view.pixels > 0)) return {};
    const glm::dvec3 forward = facing > 0 ? -front : front;
    view.entrancePlane = {forward, -glm::dot(forward, centre)};
    const glm::dvec3 centroid = std::reduce(vertices_.begin(), vertices_.end()) / static_cast<double>(vertices_.size());
    view.origin = portal.warp * glm::dvec4(centroid - offset, 1);
    return view;
  }

  void open(View& view) {
    const Portal& portal = scene_.portals[view.portal];
    const View& parent = views_[view.parent];
    view.status = ViewStatus::open;
    view.space = portal.exitSpace;
    const glm::dmat4 warp = glm::translate(portal.warp, -view.portalOffset);
    view.warp = warp * parent.warp;
    view.camera = parent.camera.warped(warp);
    const glm::dvec3 forward = glm::normalize(glm::dmat3(portal.warp) * glm::dvec3(view.entrancePlane));
    const glm::dvec3 exit = portal.warp * portal.pose[3];
    setFrustum(view, {forward, -glm::dot(forward, exit)});
    const Lattice& lattice = scene_.spaces[view.space].lattice;
    view.cells = lattice.offsetsAround(exit, lattice.repeats);
    if (lattice.isPeriodic()) {
      // The fade is centred on the exit, and on the eye once that is about to come out of it.
      const double radius = glm::length(portalBounds(portal).size()) / 2 * glm::length(portal.warp[0]);
      const glm::dvec3 toEye = view.camera.eye() - exit;
      setWrapFade(view, exit + toEye * (radius / std::max(glm::length(toEye), radius)));
    }

    std::bitset<256> used;
    for (int outer = view.parent; outer != kNone; outer = views_[outer].parent) {
      used.set(views_[outer].stencil);
    }
    view.stencil = std::clamp(portal.maskId, 1, 255);
    while (used[view.stencil]) view.stencil = view.stencil % 255 + 1;

    ++tree_.opened;
    tree_.deepest = std::max(tree_.deepest, view.depth);
  }

  /// The distance to the view's portal along the ray through a pixel, in the root camera's units.
  double distanceTo(const View& view, const glm::dvec2& pixel) const {
    const ViewCamera& camera = views_[view.parent].camera;
    return -signedDistance(view.entrancePlane, camera.rayOrigin(pixel)) /
           glm::dot(glm::dvec3(view.entrancePlane), camera.rayDirection(pixel)) / camera.scale();
  }

  /// Only a portal seen through itself fades by depth or view count: an ordinary doorway at the limit stays clear.
  void computeFades(double largestRefused) {
    for (View& view : views_) {
      if (!view.isOpen() || view.parent == kNone) continue;
      const View* first = &view;
      const View* second = nullptr;
      bool recurs = false;
      while (first->depth > 1) {
        second = first;
        first = &views_[first->parent];
        recurs = recurs || first->portal == view.portal;
      }
      const double smallest = std::max(limits_.minPixels, recurs ? largestRefused : 0);
      if (smallest > 0) view.fade = 1 - glm::smoothstep(smallest, smallest * 3, view.pixels);
      if (!recurs) continue;

      // Crossing the first portal reduces every depth by 1. A fractional depth, from the distance that remains to that
      // portal, keeps the fade continuous.
      glm::dvec2 centre(0);
      for (const glm::dvec2& vertex : view.outline) centre += vertex / static_cast<double>(view.outline.size());
      const double toFirst = distanceTo(*first, centre);
      const double fraction = std::clamp(toFirst / std::max(distanceTo(*second, centre) - toFirst, 1e-9), 0.0, 1.0);
      const double limit = depthLimitOf(scene_.portals[view.portal]);
      const double start = std::max(limit - kFadedViews, std::max(1.0, limit / 2));
      const double progress = std::clamp((view.depth - 1 + fraction - start) / (limit - start), 0.0, 1.0);
      view.fade = std::max(view.fade, progress * progress);
    }
  }

  const Scene& scene_;
  Camera camera_;
  const RecursionLimits& limits_;
  ViewTree tree_;
  std::vector<View>& views_ = tree_.views;
  std::priority_queue<std::pair<double, int>> queue_;  // pixels, and the negated index so that earlier views win ties
  std::vector<glm::dvec3> vertices_;                   // set by projectPortal()
};

}  // namespace

std::optional<glm::dvec2> View::pixelOf(const glm::dvec3& point, double margin) const {
  const auto isInside = [&](const HalfSpace& plane) { return signedDistance(plane, point) >= -margin; };
  return isOpen() && std::ranges::all_of(frustum, isInside) ? camera.pixelOf(point) : std::nullopt;
}

std::vector<glm::dvec3> View::nearestCells(std::size_t count) const {
  std::vector<glm::dvec3> offsets{cells.front()};
  std::ranges::copy(std::span(visibleCopies).first(std::min(visibleCopies.size(), count - 1)),
                    std::back_inserter(offsets));
  return offsets;
}

glm::dmat4 portalPoseOf(const Scene& scene, const View& view) {
  glm::dmat4 pose = scene.portals[view.portal].pose;
  pose[3] += glm::dvec4(view.portalOffset, 0);
  return pose;
}

ViewTree buildViewTree(const Scene& scene, const Camera& camera, const glm::ivec2& size,
                       const RecursionLimits& limits) {
  if (camera.space < 0 || camera.space >= std::ssize(scene.spaces)) return {};
  return ViewTreeBuilder(scene, nudgeOffPortals(scene, camera), limits).build(size);
}

}  // namespace limen::renderer
