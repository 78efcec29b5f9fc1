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

/// In each space, so many standpoints are tried at first, and the best few are then bettered step by step.
constexpr std::size_t kSpreadStandpoints = 160;
constexpr std::size_t kBettered = 4;
constexpr int kHeadings = 6;
constexpr std::size_t kPortalsAimedAt = 6;
/// Of the largest portals that were refused.
constexpr std::size_t kRefusalsLookedAt = 24;

auto rankOf(const CostlyView& view) { return std::tuple(!view.cutOff.empty(), view.views, view.triangles); }

/// In one space, for one size of player and one way up.
class Search {
 public:
  Search(const Geometry& geometry, const scene::LevelScene& scene, Id space, const Arrival& arrival,
         std::vector<StandingPoint> standpoints)
      : geometry_(geometry),
        scene_(scene),
        space_(std::move(space)),
        arrival_(arrival),
        standpoints_(std::move(standpoints)) {}

  /// There is a standpoint at least.
  CostlyView run(const std::function<bool(double)>& progress) {
    const std::vector<std::size_t> places = firstPlaces();
    std::vector<Trial> trials;
    for (const std::size_t place : places) {
      trials.push_back(bestAt(place));
      if (!progress(0.8 * trials.size() / places.size())) return worst_;
    }
    std::ranges::stable_sort(trials, std::greater(), [](const Trial& trial) { return rankOf(trial.view); });
    for (const Trial& trial : trials | std::views::take(kBettered)) {
      if (progress(0.8)) better(trial);
    }
    return worst_;
  }

 private:
  struct Trial {
    std::size_t place = 0;
    glm::dvec2 gaze{0};  ///< degrees up and to the left
    CostlyView view;
  };

  glm::dvec3 eyeAt(std::size_t place) const {
    const StandingPoint& standpoint = standpoints_[place];
    const double height = geometry_.level().settings.player.eyeHeight * arrival_.scale;
    return standpoint.feet + arrival_.up * std::min(height, 0.92 * standpoint.headroom);
  }

  std::vector<std::size_t> nearestTo(const glm::dvec3& point, std::size_t count) const {
    std::vector<std::size_t> places(standpoints_.size());
    std::iota(places.begin(), places.end(), 0);
    count = std::min(count, places.size());
    std::ranges::partial_sort(places, places.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [&](std::size_t place) { return std::pair(glm::distance(eyeAt(place), point), place); });
    places.resize(count);
    return places;
  }

  /// Spread over the whole floor, and right before each portal, where the most of what is beyond it shows.
  std::vector<std::size_t> firstPlaces() const {
    std::set<std::size_t> places;
    std::vector<double> gaps(standpoints_.size(), std::numeric_limits<double>::infinity());
    for (std::size_t next = 0; places.size() < kSpreadStandpoints && places.insert(next).second;) {
      for (std::size_t place = 0; place < gaps.size(); ++place) {
        gaps[place] = std::min(gaps[place], glm::distance(standpoints_[place].feet, standpoints_[next].feet));
      }
      next = std::ranges::max_element(gaps) - gaps.begin();
    }
    for (const Portal* portal : geometry_.portalsOf(space_)) {
      places.insert(nearestTo(portal->position + frontOf(*portal) * (portal->size.y / 6), 1).front());
    }
    return {places.begin(), places.end()};
  }

  Trial bestAt(std::size_t place) {
    std::vector<glm::dvec2> gazes;
    gazes.reserve(kHeadings + kPortalsAimedAt);
    for (int heading = 0; heading < kHeadings; ++heading) gazes.emplace_back(0, 360.0 * heading / kHeadings);
    std::vector<const Portal*> portals = geometry_.portalsOf(space_);
    std::ranges::stable_sort(
        portals, {}, [&](const Portal* one) { return glm::distance(one->position, eyeAt(place)) / one->size.y; });
    for (const Portal* portal : portals | std::views::take(kPortalsAimedAt)) {
      const glm::dvec3 way = (portal->position - eyeAt(place)) * frame_;
      gazes.push_back(glm::round(
          glm::degrees(glm::dvec2(std::atan2(way.y, std::hypot(way.x, way.z)), std::atan2(-way.x, -way.z)))));
    }
    std::vector<Trial> trials;
    std::ranges::transform(gazes, std::back_inserter(trials),
                           [&](const glm::dvec2& gaze) { return attempt(place, gaze); });
    return std::ranges::max(trials, {}, [](const Trial& trial) { return rankOf(trial.view); });
  }

  void better(Trial best) {
    for (int round = 0; round < 12; ++round) {
      const Trial start = best;
      const auto consider = [&](const Trial& trial) { best = rankOf(trial.view) > rankOf(best.view) ? trial : best; };
      for (const std::size_t place : nearestTo(eyeAt(start.place), 13)) consider(attempt(place, start.gaze));
      for (const glm::dvec2& turn : {glm::dvec2(0, 10), {0, -10}, {0, 25}, {0, -25}, {15, 0}, {-15, 0}}) {
        if (std::abs(start.gaze.x + turn.x) <= 90) consider(attempt(start.place, start.gaze + turn));
      }
      if (rankOf(best.view) == rankOf(start.view)) return;
    }
  }

  Trial attempt(std::size_t place, const glm::dvec2& gaze) {
    CostlyView view{space_, poseFrom(eyeAt(place), frame_ * rotationMatrix({gaze, 0}) * arrival_.scale), arrival_.up};
    const renderer::ViewTree plan =
        renderer::buildViewTree(scene_.scene(), {scene_.spaceIndex(space_), view.eye}, kSearchedSize, scene_.budget());
    view.views = plan.opened;
    view.cutOff = cutOffIn(plan);
    // They only part those that have as many views as the worst.
    if (view.views >= worst_.views || !view.cutOff.empty()) {
      for (const renderer::View& one : plan.views) view.triangles += trianglesIn(scene_.scene(), one);
    }
    if (worst_.space.empty() || rankOf(view) > rankOf(worst_)) worst_ = view;
    return {place, gaze, view};
  }

  /// A plan may count a portal that is hidden, but closing one of those cuts off nothing.
  Id cutOffIn(const renderer::ViewTree& plan) const {
    std::vector<const renderer::View*> refused;
    for (const renderer::View& view : plan.views) {
      if (view.status == renderer::ViewStatus::tooMany) refused.push_back(&view);
    }
    std::ranges::stable_sort(refused, std::greater(), &renderer::View::pixels);
    for (const renderer::View* view : refused | std::views::take(kRefusalsLookedAt)) {
      if (isInSight(plan, *view)) return scene_.portalId(view->portal);
    }
    return {};
  }

  bool isInSight(const renderer::ViewTree& plan, const renderer::View& view) const {
    std::vector<Id> way;
    for (const renderer::View* step = &view; step->parent != renderer::kNone; step = &plan.views[step->parent]) {
      way.insert(way.begin(), scene_.portalId(step->portal));
    }
    const auto isSeenThrough = [&](const Ref& ref, const SpaceEntry& member) {
      return ref.kind == Kind::object && isGlass(geometry_.level(), static_cast<const Object&>(member));
    };
    const renderer::ViewCamera& lens = plan.views[0].camera;
    const auto count = static_cast<double>(view.outline.size());
    const glm::dvec2 middle = std::reduce(view.outline.begin(), view.outline.end()) / count;
    for (int index = 0; index <= 4; ++index) {
      const glm::dvec2 pixel =
          glm::mix(middle, view.outline[index * view.outline.size() / 4 % view.outline.size()], index == 0 ? 0 : 0.8);
      const RaycastResult sight =
          raycast(geometry_, space_, {lens.eye(), glm::normalize(lens.directionAt(pixel))}, {isSeenThrough});
      if (sight.segments.size() > way.size() && sight.segments[way.size()].passage.portals == way) return true;
    }
    return false;
  }

  const Geometry& geometry_;
  const scene::LevelScene& scene_;
  Id space_;
  Arrival arrival_;
  glm::dmat3 frame_ = turnBetween({0, 1, 0}, arrival_.up);
  std::vector<StandingPoint> standpoints_;
  CostlyView worst_;
};

/// Where the player comes into each space, at about its waist.
std::map<Id, std::vector<glm::dvec3>> entrancesOf(const Reachability& traffic) {
  const Level& level = traffic.level();
  const Spawn spawn = spawnOf(level);
  std::map<Id, std::vector<glm::dvec3>> entrances;
  entrances[spawn.space] = {spawn.position + upOf(level, spawn.space) * (level.settings.player.height / 3)};
  for (const Portal* portal : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *portal);
    if (!exit || traffic.entrantsOf(*portal).empty()) continue;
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
  const Reachability traffic(geometry);
  const std::vector<Id>& spaces = traffic.spacesReached();
  auto entrances = entrancesOf(traffic);
  std::vector<CostlyView> worst;
  double done = 0;
  for (const Id& space : spaces) {
    // The first size that it arrives at, for each way up.
    std::vector<Arrival> arrivals;
    for (const Arrival& arrival : traffic.arrivalsIn(space)) {
      const auto standsAlike = [&](const Arrival& other) { return glm::dot(other.up, arrival.up) > 0.9; };
      if (std::ranges::none_of(arrivals, standsAlike)) arrivals.push_back(arrival);
    }
    std::vector<CostlyView> found;
    const double share = 1.0 / spaces.size() / arrivals.size();
    for (const Arrival& arrival : arrivals) {
      const auto advance = [&](double part) { return progress(done + part * share); };
      std::vector<StandingPoint> standpoints =
          walkableFrom(geometry, space, entrances[space], arrival, [&] { return advance(0); });
      if (!standpoints.empty() && advance(0)) {
        found.push_back(Search(geometry, scene, space, arrival, std::move(standpoints)).run(advance));
      }
      done += share;
    }
    if (!found.empty()) worst.push_back(std::ranges::max(found, {}, rankOf));
    if (!progress(done)) break;
  }
  std::ranges::stable_sort(worst, std::greater(), rankOf);
  return worst;
}

std::int64_t trianglesIn(const renderer::Scene& scene, const renderer::View& view) {
  std::int64_t triangles = 0;
  if (!view.open()) return triangles;
  for (const renderer::Instance& instance : scene.spaces[view.space].instances) {
    if (renderer::isEmpty(instance)) continue;
    const renderer::OrientedBox extent(instance);
    if (!std::ranges::all_of(view.frustum, [&](const renderer::HalfSpace& side) { return extent.reachesInto(side); }))
      continue;
    triangles += std::ssize(instance.mesh->indices) / 3;
  }
  return triangles;
}

std::vector<Problem> budgetProblemsOf(const Level& level, const std::vector<CostlyView>& views) {
  std::vector<Problem> problems;
  for (const CostlyView& view : views) {
    if (view.cutOff.empty()) continue;
    const Problem problem =
        problemWith(*level.spaces.find(view.space), Severity::error, "over-budget",
                    "has a view in which 'max_views', at " + std::to_string(level.settings.recursion.maxViews) +
                        ", closes " + inQuotes(view.cutOff) + " in plain sight: " + renderOptionsFor(view));
    if (!isMarkedIntended(level, problem)) problems.push_back(problem);
  }
  return problems;
}

std::string renderOptionsFor(const CostlyView& view) {
  const auto listOf = [](const glm::dvec3& vector) {
    const glm::dvec3 rounded = glm::round(vector * 1000.0) / 1000.0 + 0.0;
    return numberText(rounded.x) + ',' + numberText(rounded.y) + ',' + numberText(rounded.z);
  };
  // As a shell takes it.
  const bool isWord = std::regex_match(view.space, std::regex(R"([\w.-]+)"));
  const std::string space =
      isWord ? view.space : "'" + std::regex_replace(view.space, std::regex("'"), R"('\'')") + "'";
  return "--space=" + space + " --position=" + listOf(view.eye[3]) +
         " --rotation=" + listOf(anglesOf(rotationOf(view.eye)));
}

}  // namespace limen::checks
