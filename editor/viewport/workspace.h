// What the viewports, docks and menus of one window share.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QPointer>
#include <memory>
#include <set>

#include "editor/document/document.h"
#include "editor/edits/landing.h"
#include "editor/edits/repeating.h"
#include "editor/tools/editor_camera.h"
#include "editor/tools/probe_marks.h"
#include "editor/tools/scope.h"
#include "renderer/renderer.h"

namespace limen {

class PlaySession;
class Tool;
class Trail;
struct Prelude;
struct Recording;

struct ViewOptions {
  render::Mode mode = render::Mode::lit;
  /// Left open, it is high on a graphics card and otherwise medium. Then, and at low, a slow view gets fewer pixels
  /// while it moves.
  std::optional<render::Quality> quality;
  bool portalViews = true;
  bool cutAway = true;
  bool marks = true;  ///< outlines, labels and the grid
  bool grid = true;
  bool trail = true;
  bool animate = false;  ///< effects move outside play too
};

/// Where a new thing goes when no place is pointed at.
struct Spot {
  Id space;
  glm::dmat4 ground{1};  ///< on the floor ahead of the camera, upright, its front toward the camera
  /// The surface that was clicked, if one was. It may be a wall or a ceiling; `ground` is then a point of that.
  std::optional<Landing> surface;

  glm::dvec3 normal() const { return surface ? surface->normal : glm::dvec3(ground[1]); }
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

class Workspace : public QObject {
  Q_OBJECT

 public:
  explicit Workspace(QObject* parent = nullptr);
  ~Workspace() override;

  Document& document() { return document_; }
  const Level& level() const { return document_.level(); }
  LevelScene& scene() { return document_.scene(); }
  /// That of the perspective view. Emit looksChanged() after moving it.
  EditorCamera& camera() { return camera_; }
  Viewpoint viewpoint() const;

  const ViewOptions& viewOptions() const { return viewOptions_; }
  void setViewOptions(const ViewOptions& options);
  /// The moment that effects show outside play. It runs only while they are animated.
  double effectSeconds() const;
  const Snapping& snapping() const { return snapping_; }
  void setSnapping(const Snapping& snapping);

  Tool& tool() { return *tool_; }
  void setTool(std::unique_ptr<Tool> tool);

  Repeater& repeater() { return repeater_; }

  /// Whether a thing is left out of the viewports.
  bool isUnseen(const Ref& ref, const Member& member) const;
  /// Shows only these things, and those that are added later. An empty selection shows everything again.
  void isolate(const Selection& things);
  bool isIsolating() const { return !leftOut_.empty(); }

  /// Of the level's probes. They are traced when first wanted after a change.
  const Arcs& arcs();

  Spot spotAhead() const;
  /// Where a context menu was opened in a view. For as long as that menu exists, new things go there.
  std::optional<Landing> clickedPlace() const { return contextMenu_ ? clickedPlace_ : std::nullopt; }
  void setClickedPlace(const std::optional<Landing>& place, QObject& menu);
  /// At the clicked place if there is one, and otherwise ahead.
  Spot spotToAdd() const;
  /// Takes the camera to a space, or to a thing.
  void goTo(const Ref& ref);
  /// Selects the thing too, and looks at the spawn, not from it.
  void reveal(const Ref& ref);

  /// Null while editing.
  PlaySession* playSession() { return playSession_.get(); }
  void play(bool fromCamera);
  void play(Prelude prelude);
  void stopPlaying();

  /// The one that the viewports show, if any, and the moment at which they show the player on it.
  const Trail* trail() const { return viewOptions_.trail ? trail_.get() : nullptr; }
  std::optional<std::int64_t> trailTick() const { return trailTick_; }
  void showTrail(std::shared_ptr<const Trail> trail, std::optional<std::int64_t> tick = {});

 signals:
  /// The viewports have something new to show.
  void looksChanged();
  void optionsChanged();
  void toolChanged();
  void playChanged();
  /// A play-test was paused, stepped, restarted or the like.
  void playSteered();
  /// One for each start or restart, once play has stopped.
  void recorded(const std::shared_ptr<const limen::Recording>& recording);
  /// Asks each viewport to bring these into view; with none, the whole space.
  void framingWanted(const limen::Selection& things);
  /// What the mouse will do.
  void hinted(const QString& hint);
  /// A passing message for the status line.
  void noticed(const QString& message);
  /// One that must not be missed.
  void warned(const QString& message);
  /// Of the perspective view.
  void frameDrawn(const limen::render::Drawn& drawn, double milliseconds);

 private:
  void follow(const Changes& changes);

  Document document_;
  EditorCamera camera_;
  ViewOptions viewOptions_;
  double secondsAnimated_ = 0;  // before animating_ was started
  QElapsedTimer animating_;
  Snapping snapping_;
  std::unique_ptr<Tool> tool_;
  Repeater repeater_;
  std::optional<Landing> clickedPlace_;
  QPointer<QObject> contextMenu_;
  std::set<Ref> leftOut_;  // by isolation
  std::optional<Arcs> arcs_;
  std::unique_ptr<PlaySession> playSession_;
  std::shared_ptr<const Trail> trail_;
  std::optional<std::int64_t> trailTick_;
};

}  // namespace limen
