// State shared by a window's viewports: the camera, the view options, isolation, and the trail.
#pragma once

#include <QElapsedTimer>
#include <set>

#include "editor/tools/overlays/probe_overlay.h"
#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/state/play_controller.h"
#include "renderer/planning/frame.h"

namespace limen::ui {

struct ViewOptions {
  renderer::Mode mode = renderer::Mode::lit;
  /// If unset, it is high on a GPU and medium with software rendering. When unset or low, a slow viewport uses dynamic
  /// resolution while it moves.
  std::optional<renderer::Quality> quality;
  bool portalViews = true;
  bool cutAway = true;
  bool wireframe = false;  ///< in the orthographic viewports
  bool overlays = true;    ///< outlines, labels and the grid
  bool grid = true;
  bool trail = true;
  bool animate = false;  ///< animate effects outside play too
  bool statistics = false;
};

/// The player's eye during play, and otherwise the perspective camera.
struct Viewpoint {
  Id space;
  glm::dvec3 eye{0};
  glm::dvec3 forward{0, 0, -1};
  glm::dmat3 basis{1};  ///< its Y is up
  double scale = 1;
  bool isPlayer = false;
};

class ViewState : public QObject {
  Q_OBJECT

 public:
  ViewState(Document& document, PlayController& playController);

  /// The perspective viewport's camera. Emit redrawRequested() after moving it.
  tools::EditorCamera& camera() { return camera_; }
  Viewpoint viewpoint() const;

  const ViewOptions& viewOptions() const { return viewOptions_; }
  void setViewOptions(const ViewOptions& options);
  /// The animation time of effects outside play. It advances only while ViewOptions::animate is on.
  double effectSeconds() const;

  /// Whether an entry is hidden, or excluded by isolation.
  bool isHiddenInView(const Ref& ref, const SpaceEntry& entry) const;
  auto hiddenFilter() const { return std::bind_front(&ViewState::isHiddenInView, this); }
  /// Shows only these entries and any added later. An empty selection shows everything again.
  void isolate(const Selection& entries);
  bool isIsolating() const { return !excluded_.empty(); }

  /// The probes' trajectories, traced lazily after each change.
  const tools::ProbeTrajectories& trajectories();

  void goTo(const Ref& ref);
  /// Like goTo(), but also selects the entry, and frames the spawn instead of standing at it.
  void reveal(const Ref& ref);

  /// The trail that the viewports show, if any, and the tick at which they draw the player on it.
  const tools::Trail* trail() const { return viewOptions_.trail ? trail_.get() : nullptr; }
  std::optional<std::int64_t> trailTick() const { return trailTick_; }
  void showTrail(std::shared_ptr<const tools::Trail> trail, std::optional<std::int64_t> tick = {});

 signals:
  void redrawRequested();
  void optionsChanged();
  /// Asks each viewport to frame these entries, or the whole space if there are none.
  void framingRequested(const limen::Selection& entries);
  /// Emitted for the perspective viewport only.
  void frameDrawn(const renderer::FrameResult& result, double milliseconds);

 private:
  void onLevelChanged(const Changes& changes);

  Document& document_;
  PlayController& playController_;
  tools::EditorCamera camera_;
  ViewOptions viewOptions_;
  double secondsAnimated_ = 0;  // before animationTimer_ was last started
  QElapsedTimer animationTimer_;
  std::set<Ref> excluded_;  // by isolation
  std::optional<tools::ProbeTrajectories> trajectories_;
  std::shared_ptr<const tools::Trail> trail_;
  std::optional<std::int64_t> trailTick_;
};

}  // namespace limen::ui
