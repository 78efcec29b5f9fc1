// Searches the places where a player can stand for the views that are most expensive to render.
#pragma once

#include "editor/checks/problems.h"
#include "renderer/planning/view_tree.h"

namespace limen::checks {

/// The default size of `limen render`.
inline constexpr glm::ivec2 kSearchFrameSize{1280, 720};

struct CostlyView {
  Id space;
  glm::dmat4 eye{1};  ///< looks along −Z; scaled like the player
  glm::dvec3 up{0, 1, 0};
  int views = 0;
  std::int64_t triangles = 0;
  Id cutOff;  ///< a visible portal that `max_views` keeps closed; empty if there is none
};

/// The worst view of each reachable space, worst first: ranked by cut-off portal, then views, then triangles.
/// `progress` receives the fraction done. If it returns false, the search returns what it has found so far.
std::vector<CostlyView> findWorstViews(
    const Level& level, const std::function<bool(double)>& progress = [](double) { return true; });

/// Counts the triangles of the instances in the view's frustum.
std::int64_t trianglesIn(const renderer::Scene& scene, const renderer::View& view);

/// One problem for each view with a cut-off portal.
std::vector<Problem> budgetProblemsOf(const Level& level, const std::vector<CostlyView>& views);

/// The options that make `limen render` show the view.
std::string renderOptionsFor(const CostlyView& view);

}  // namespace limen::checks
