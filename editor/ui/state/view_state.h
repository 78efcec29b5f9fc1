// What the viewports of a window share: the camera, the view options, isolation, and the trail that they show.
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
  /// Left open, it is high on a graphics card and otherwise medium. Then, and at low, a slow view gets fewer pixels
  /// while it moves.
  std::optional<renderer::Quality> quality;
  bool portalViews = true;
  bool cutAway = true;
  bool marks = true;  ///< outlines, labels and the grid
  bool grid = true;
  bool trail = true;
  bool animate = false;  ///< effects move outside play too
};

/// Where the designer is: at the player's eye in play, and otherwise at the perspective camera.
struct Viewpoint {
  Id space;
  glm::dvec3 eye{0};
  glm::dvec3 forward{0, 0, -1};
  glm::dmat3 frame{1};  ///< its Y is up
  double scale = 1;
  bool isPlayer = false;
};

class ViewState : public QObject {
  Q_OBJECT

 public:
  ViewState(Document& document, PlayController& playController);

  /// That of the perspective view. Emit looksChanged() after moving it.
  tools::EditorCamera& camera() { return camera_; }
  Viewpoint viewpoint() const;

  const ViewOptions& viewOptions() const { return viewOptions_; }
  void setViewOptions(const ViewOptions& options);
  /// The moment that effects show outside play. It runs only while they are animated.
  double effectSeconds() const;

  /// Whether a thing is left out of the viewports.
  bool isUnseen(const Ref& ref, const SpaceEntry& member) const;
  /// Shows only these things, and those that are added later. An empty selection shows everything again.
  void isolate(const Selection& things);
  bool isIsolating() const { return !leftOut_.empty(); }

  /// Of the level's probes. They are traced when first wanted after a change.
  const tools::Arcs& arcs();

  /// Takes the camera to a space, or to a thing.
  void goTo(const Ref& ref);
  /// Selects the thing too, and looks at the spawn, not from it.
  void reveal(const Ref& ref);

  /// The one that the viewports show, if any, and the moment at which they show the player on it.
  const tools::Trail* trail() const { return viewOptions_.trail ? trail_.get() : nullptr; }
  std::optional<std::int64_t> trailTick() const { return trailTick_; }
  void showTrail(std::shared_ptr<const tools::Trail> trail, std::optional<std::int64_t> tick = {});

 signals:
  /// The viewports have something new to show.
  void looksChanged();
  void optionsChanged();
  /// Asks each viewport to bring these into view; with none, the whole space.
  void framingWanted(const limen::Selection& things);
  /// Of the perspective view.
  void frameDrawn(const renderer::FrameResult& drawn, double milliseconds);

 private:
  void follow(const Changes& changes);

  Document& document_;
  PlayController& playController_;
  tools::EditorCamera camera_;
  ViewOptions viewOptions_;
  double secondsAnimated_ = 0;  // before animating_ was started
  QElapsedTimer animating_;
  std::set<Ref> leftOut_;  // by isolation
  std::optional<tools::Arcs> arcs_;
  std::shared_ptr<const tools::Trail> trail_;
  std::optional<std::int64_t> trailTick_;
};

}  // namespace limen::ui
