// Searches the places where a player can stand for the views that cost the most.
#pragma once

#include "editor/checks/problems.h"
#include "renderer/planning/view_tree.h"

namespace limen::checks {

/// As `limen render` draws by default.
inline constexpr glm::ivec2 kSearchedSize{1280, 720};

struct CostlyView {
  Id space;
  glm::dmat4 eye{1};  ///< it looks along its −Z, and is scaled as the player is
  glm::dvec3 up{0, 1, 0};
  int views = 0;
  std::int64_t triangles = 0;
  Id cutOff;  ///< a portal that the player sees there and that `max_views` keeps closed; empty if there is none
};

/// The worst of each space that the player gets to, the worst first: by what is cut off, then views, then triangles.
/// `progress` takes the share that is done. Once it returns false, the search ends with what it has.
std::vector<CostlyView> findWorstViews(
    const Level& level, const std::function<bool(double)>& progress = [](double) { return true; });

/// Of the surfaces that are drawn in one view.
std::int64_t trianglesIn(const renderer::Scene& scene, const renderer::View& view);

/// One for each view that has something cut off.
std::vector<Problem> budgetProblemsOf(const Level& level, const std::vector<CostlyView>& views);

/// The options that make `limen render` show it.
std::string renderOptionsFor(const CostlyView& view);

}  // namespace limen::checks
