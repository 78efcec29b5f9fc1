#include "editor/checks/analysis/worst_views.h"

#include <numeric>
#include <ranges>
#include <regex>

#include "editor/checks/analysis/walkable_floor.h"
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/level_scene.h"
#include "renderer/core/oriented_box.h"

namespace limen::checks {
namespace {

/// In each space, this many spread-out points are sampled, and the best few are then refined by hill climbing.
constexpr std::size_t kSamplePoints = 160;
constexpr std::size_t kRefinedTrials = 4;
constexpr int kHeadings = 6;
constexpr std::size_t kPortalsAimedAt = 6;
/// How many of the largest portals that `max_views` rejected are tested for visibility.
constexpr std::size_t kMaxRejectedTested = 24;

auto rankOf(const CostlyView& view) { return std::tuple(!view.cutOff.empty(), view.views, view.triangles); }

/// Searches one space, for one player scale and up direction.
class ViewSearch {
 public:
  ViewSearch(const Geometry& geometry, const scene::LevelScene& scene, Id space, const Arrival& arrival,
             std::vector<StandingPoint> points)
      : geometry_(geometry), scene_(scene), space_(std::move(space)), arrival_(arrival), points_(std::move(points)) {}

  /// Needs at least one standing point.
  CostlyView run(const std::function<bool(double)>& progress) {
    const std::vector<std::size_t> indices = samplePoints();
    std::vector<Trial> trials;
    for (const std::size_t index : indices) {
      trials.push_back(bestAt(index));
      if (!progress(0.8 * trials.size() / indices.size())) return worst_;
    }
    std::ranges::stable_sort(trials, std::greater(), [](const Trial& trial) { return rankOf(trial.view); });
    for (const Trial& trial : trials | std::views::take(kRefinedTrials)) {
      if (progress(0.8)) refine(trial);
    }
    return worst_;
  }

 private:
  struct Trial {
    std::size_t index = 0;
    glm::dvec2 angles{0};  ///< pitch and yaw in degrees
    CostlyView view;
  };

  glm::dvec3 eyeAt(std::size_t index) const {
    const StandingPoint& point = points_[index];
    const double height = geometry_.level().settings.player.eyeHeight * arrival_.scale;
    return point.feet + arrival_.up * std::min(height, 0.92 * point.headroom);
  }

  std::vector<std::size_t> nearestTo(const glm::dvec3& point, std::size_t count) const {
    std::vector<std::size_t> indices(points_.size());
    std::iota(indices.begin(), indices.end(), 0);
    count = std::min(count, indices.size());
    std::ranges::partial_sort(indices, indices.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [&](std::size_t index) { return std::pair(glm::distance(eyeAt(index), point), index); });
    indices.resize(count);
    return indices;
  }

  /// Farthest-point sampling of the floor, plus a point just in front of each portal, where most of its view shows.
  std::vector<std::size_t> samplePoints() const {
    std::set<std::size_t> indices;
    std::vector<double> distances(points_.size(), std::numeric_limits<double>::infinity());
    for (std::size_t next = 0; indices.size() < kSamplePoints && indices.insert(next).second;) {
      for (std::size_t index = 0; index < distances.size(); ++index) {
        distances[index] = std::min(distances[index], glm::distance(points_[index].feet, points_[next].feet));
      }
      next = std::ranges::max_element(distances) - distances.begin();
    }
    for (const Portal* portal : geometry_.portalsOf(space_)) {
      indices.insert(nearestTo(portal->position + frontOf(*portal) * (portal->size.y / 6), 1).front());
    }
    return {indices.begin(), indices.end()};
  }

  Trial bestAt(std::size_t index) {
    std::vector<glm::dvec2> allAngles;
    allAngles.reserve(kHeadings + kPortalsAimedAt);
    for (int heading = 0; heading < kHeadings; ++heading) allAngles.emplace_back(0, 360.0 * heading / kHeadings);
    std::vector<const Portal*> portals = geometry_.portalsOf(space_);
    std::ranges::stable_sort(
        portals, {}, [&](const Portal* one) { return glm::distance(one->position, eyeAt(index)) / one->size.y; });
    for (const Portal* portal : portals | std::views::take(kPortalsAimedAt)) {
      const glm::dvec3 direction = (portal->position - eyeAt(index)) * frame_;
      allAngles.push_back(glm::round(glm::degrees(glm::dvec2(
          std::atan2(direction.y, std::hypot(direction.x, direction.z)), std::atan2(-direction.x, -direction.z)))));
    }
    std::vector<Trial> trials(allAngles.size());
    std::ranges::transform(allAngles, trials.begin(), [&](const glm::dvec2& angles) { return tryView(index, angles); });
    return std::ranges::max(trials, {}, [](const Trial& trial) { return rankOf(trial.view); });
  }

  void refine(Trial best) {
    for (int round = 0; round < 12; ++round) {
      const Trial start = best;
      const auto consider = [&](const Trial& trial) { best = rankOf(trial.view) > rankOf(best.view) ? trial : best; };
      for (const std::size_t index : nearestTo(eyeAt(start.index), 13)) consider(tryView(index, start.angles));
      for (const glm::dvec2& delta : {glm::dvec2(0, 10), {0, -10}, {0, 25}, {0, -25}, {15, 0}, {-15, 0}}) {
        if (std::abs(start.angles.x + delta.x) <= 90) consider(tryView(start.index, start.angles + delta));
      }
      if (rankOf(best.view) == rankOf(start.view)) return;
    }
  }

  Trial tryView(std::size_t index, const glm::dvec2& angles) {
    CostlyView view{space_, poseFrom(eyeAt(index), frame_ * rotationMatrix({angles, 0}) * arrival_.scale), arrival_.up};
    const renderer::ViewTree viewTree = renderer::buildViewTree(scene_.scene(), {scene_.spaceIndex(space_), view.eye},
                                                                kSearchFrameSize, scene_.recursionLimits());
    view.views = viewTree.opened;
    view.cutOff = cutOffIn(viewTree);
    // Triangles only break ties, so they are counted only for contenders.
    if (view.views >= worst_.views || !view.cutOff.empty()) {
      for (const renderer::View& one : viewTree.views) view.triangles += trianglesIn(scene_.scene(), one);
    }
    if (worst_.space.empty() || rankOf(view) > rankOf(worst_)) worst_ = view;
    return {index, angles, view};
  }

  /// The view tree may include occluded portals. Closing one of those cuts off nothing.
  Id cutOffIn(const renderer::ViewTree& viewTree) const {
    std::vector<const renderer::View*> rejected;
    for (const renderer::View& view : viewTree.views) {
      if (view.status == renderer::ViewStatus::tooMany) rejected.push_back(&view);
    }
    std::ranges::stable_sort(rejected, std::greater(), &renderer::View::pixels);
    for (const renderer::View* view : rejected | std::views::take(kMaxRejectedTested)) {
      if (isVisible(viewTree, *view)) return scene_.portalId(view->portal);
    }
    return {};
  }

  bool isVisible(const renderer::ViewTree& viewTree, const renderer::View& view) const {
    std::vector<Id> path;
    for (const renderer::View* step = &view; step->parent != renderer::kNone; step = &viewTree.views[step->parent]) {
      path.insert(path.begin(), scene_.portalId(step->portal));
    }
    const auto isTransparent = [&](const Ref& ref, const SpaceEntry& entry) {
      return ref.kind == Kind::object && isGlass(geometry_.level(), static_cast<const Object&>(entry));
    };
    const renderer::ViewCamera& camera = viewTree.views[0].camera;
    const auto count = static_cast<double>(view.outline.size());
    const glm::dvec2 centre = std::reduce(view.outline.begin(), view.outline.end()) / count;
    for (int index = 0; index <= 4; ++index) {
      const glm::dvec2 pixel =
          glm::mix(centre, view.outline[index * view.outline.size() / 4 % view.outline.size()], index == 0 ? 0 : 0.8);
      const RaycastResult result =
          raycast(geometry_, space_, {camera.eye(), glm::normalize(camera.rayDirection(pixel))}, {isTransparent});
      if (result.segments.size() > path.size() && result.segments[path.size()].path.portals == path) return true;
    }
    return false;
  }

  const Geometry& geometry_;
  const scene::LevelScene& scene_;
  Id space_;
  Arrival arrival_;
  glm::dmat3 frame_ = rotationBetween({0, 1, 0}, arrival_.up);
  std::vector<StandingPoint> points_;
  CostlyView worst_;
};

/// The points at which the player enters each space, at about waist height.
std::map<Id, std::vector<glm::dvec3>> entrancesOf(const Reachability& reachability) {
  const Level& level = reachability.level();
  const Spawn spawn = spawnOf(level);
  std::map<Id, std::vector<glm::dvec3>> entrances;
  entrances[spawn.space] = {spawn.position + upOf(level, spawn.space) * (level.settings.player.height / 3)};
  for (const Portal* portal : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *portal);
    if (!exit || reachability.arrivalsAt(*portal).empty()) continue;
    entrances[exit->space].push_back(exit->position + frontOf(*exit) * (exit->size.y / 5));
    if (portal->twoSided) entrances[exit->space].push_back(exit->position - frontOf(*exit) * (exit->size.y / 5));
  }
  return entrances;
}

}  // namespace

std::vector<CostlyView> findWorstViews(const Level& level, const std::function<bool(double)>& progress) {
  if (!level.spaces.contains(spawnOf(level).space)) return {};
  const Geometry geometry(level);
  const scene::LevelScene scene(geometry);
  const Reachability reachability(geometry);
  const std::vector<Id>& spaces = reachability.spacesReached();
  auto entrances = entrancesOf(reachability);
  std::vector<CostlyView> worst;
  double done = 0;
  for (const Id& space : spaces) {
    // For each up direction, search only the first scale at which the player arrives.
    std::vector<Arrival> arrivals;
    for (const Arrival& arrival : reachability.arrivalsIn(space)) {
      const auto hasSameUp = [&](const Arrival& other) { return glm::dot(other.up, arrival.up) > 0.9; };
      if (std::ranges::none_of(arrivals, hasSameUp)) arrivals.push_back(arrival);
    }
    std::vector<CostlyView> found;
    const double weight = 1.0 / spaces.size() / arrivals.size();
    for (const Arrival& arrival : arrivals) {
      const auto advance = [&](double fraction) { return progress(done + fraction * weight); };
      auto points = walkableFrom(geometry, space, entrances[space], arrival, [&] { return advance(0); });
      if (!points.empty() && advance(0)) {
        found.push_back(ViewSearch(geometry, scene, space, arrival, std::move(points)).run(advance));
      }
      done += weight;
    }
    if (!found.empty()) worst.push_back(std::ranges::max(found, {}, rankOf));
    if (!progress(done)) break;
  }
  std::ranges::stable_sort(worst, std::greater(), rankOf);
  return worst;
}

std::int64_t trianglesIn(const renderer::Scene& scene, const renderer::View& view) {
  std::int64_t triangles = 0;
  if (!view.isOpen()) return triangles;
  for (const renderer::Instance& instance : scene.spaces[view.space].instances) {
    if (renderer::isEmpty(instance)) continue;
    const renderer::OrientedBox box(instance);
    const auto isInside = [&](const renderer::HalfSpace& side) { return box.overlaps(side); };
    if (std::ranges::all_of(view.frustum, isInside)) triangles += std::ssize(instance.mesh->indices) / 3;
  }
  return triangles;
}

std::vector<Problem> budgetProblemsOf(const Level& level, const std::vector<CostlyView>& views) {
  std::vector<Problem> problems;
  for (const CostlyView& view : views) {
    if (view.cutOff.empty()) continue;
    addProblem(problems, *level.spaces.find(view.space), Severity::error, "over-budget",
               "has a view in which 'max_views', at " + std::to_string(level.settings.recursion.maxViews) +
                   ", closes " + inQuotes(view.cutOff) + " in plain sight: " + renderOptionsFor(view));
  }
  std::erase_if(problems, [&](const Problem& problem) { return isMarkedIntended(level, problem); });
  return problems;
}

std::string renderOptionsFor(const CostlyView& view) {
  const auto listOf = [](const glm::dvec3& vector) {
    const glm::dvec3 rounded = glm::round(vector * 1000.0) / 1000.0 + 0.0;
    return numberText(rounded.x) + ',' + numberText(rounded.y) + ',' + numberText(rounded.z);
  };
  // Quote the id for a POSIX shell.
  const bool isWord = std::regex_match(view.space, std::regex(R"([\w.-]+)"));
  const Id space = isWord ? view.space : "'" + std::regex_replace(view.space, std::regex("'"), R"('\'')") + "'";
  return "--space=" + space + " --position=" + listOf(view.eye[3]) +
         " --rotation=" + listOf(eulerAnglesOf(rotationOf(view.eye)));
}

}  // namespace limen::checks
