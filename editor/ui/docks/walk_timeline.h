// The time line under the list of walks: where on the trail the player is shown, and play from there.
#pragma once

#include <QWidget>

#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/state/view_state.h"

class QCheckBox;
class QLabel;
class QSlider;

namespace limen::ui {

class CommandRegistry;

class WalkTimeline : public QWidget {
 public:
  /// It adds the commands `walk.watch` and `walk.playOn`.
  WalkTimeline(Document& document, ViewState& viewState, PlayController& playController, CommandRegistry& commands);

  const tools::Trail* trail() const { return trail_.get(); }
  /// Shows it in the viewports too. With `keepsMoment`, the time stays as it is.
  void setTrail(std::shared_ptr<const tools::Trail> trail, bool keepsMoment = false);
  void goTo(std::int64_t tick);

 private:
  void scrub();
  void showTime();

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  CommandRegistry& commands_;
  std::shared_ptr<const tools::Trail> trail_;
  QSlider* slider_;
  QLabel* time_;
  QCheckBox* follows_;
  bool isPreviewing_ = false;  // the links of its moment
};

}  // namespace limen::ui
