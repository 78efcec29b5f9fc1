// The timeline of the Walks dock: scrubs along a walk's trail, and starts play from the current tick.
#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QSlider>
#include <QWidget>

#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/state/view_state.h"

namespace limen::ui {

class CommandRegistry;

class WalkTimeline : public QWidget {
 public:
  /// Registers the commands `walk.watch` and `walk.playOn`.
  WalkTimeline(Document& document, ViewState& viewState, PlayController& playController, CommandRegistry& commands);

  const tools::Trail* trail() const { return trail_.get(); }
  /// Also shows the trail in the viewports. Unless `keepsTime` is set, the slider moves to the end.
  void setTrail(std::shared_ptr<const tools::Trail> trail, bool keepsTime = false);
  void seek(std::int64_t tick);

 private:
  void scrub();
  void showTime();

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  CommandRegistry& commands_;
  std::shared_ptr<const tools::Trail> trail_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  QLabel* time_ = new QLabel;
  QCheckBox* followCamera_ = new QCheckBox(tr("Follow"));
  bool isPreviewing_ = false;  // the document previews the links of the current tick
};

}  // namespace limen::ui
