#include "editor/ui/docks/walk_timeline.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/play_session.h"

namespace limen::ui {

WalkTimeline::WalkTimeline(Document& document, ViewState& viewState, PlayController& playController,
                           CommandRegistry& commands)
    : document_(document),
      viewState_(viewState),
      playController_(playController),
      commands_(commands),
      slider_(new QSlider(Qt::Horizontal)),
      time_(new QLabel),
      follows_(new QCheckBox(tr("Follow"))) {
  slider_->setObjectName("moment");
  slider_->setAccessibleName(tr("Moment"));
  slider_->setSingleStep(kTicksPerSecond / 10);
  slider_->setPageStep(kTicksPerSecond);
  time_->setMinimumWidth(fontMetrics().horizontalAdvance("00.0 / 00.0 s"));
  time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  follows_->setObjectName("follow");
  follows_->setToolTip(tr("The camera sees what the player saw at that moment."));
  follows_->setChecked(true);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(6, 2, 4, 2);
  layout->addWidget(slider_, 1);
  layout->addWidget(time_);
  layout->addWidget(follows_);
  const auto offer = [&](Command command, bool watches) {
    command.enabled = [this] { return trail_ != nullptr; };
    command.run = [this, watches] {
      const bool isAtEnd = watches && slider_->value() == slider_->maximum();
      const PlayOptions prelude{trail_->recording(), isAtEnd ? 0 : trail_->at(slider_->value()).tick, watches};
      document_.whenAssetsLoaded([this, prelude] { playController_.play(prelude); });
    };
    auto* button = new QToolButton;
    button->setDefaultAction(commands.add(std::move(command)));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    layout->addWidget(button);
  };
  offer({"walk.watch", tr("Watc&h"), "play-circle", {}, tr("Replays the walk from this moment. Walk to take over.")},
        true);
  offer({"walk.playOn", tr("Play &On"), "play-fill", "Ctrl+F5", tr("Plays on from this moment of the walk.")}, false);
  connect(slider_, &QSlider::valueChanged, this, &WalkTimeline::scrub);
  connect(slider_, &QSlider::sliderPressed, this, &WalkTimeline::scrub);
  connect(follows_, &QCheckBox::clicked, this, &WalkTimeline::scrub);
  showTime();
}

void WalkTimeline::setTrail(std::shared_ptr<const tools::Trail> trail, bool keepsMoment) {
  trail_ = std::move(trail);
  const QSignalBlocker quiet(slider_);
  slider_->setMaximum(trail_ ? static_cast<int>(trail_->recording().ticks()) : 0);
  if (!keepsMoment) {
    slider_->setValue(slider_->maximum());
    if (std::exchange(isPreviewing_, false)) document_.previewLinks({});
  }
  showTime();
  viewState_.showTrail(trail_, keepsMoment ? viewState_.trailTick() : std::nullopt);
  commands_.refresh();
}

void WalkTimeline::goTo(std::int64_t tick) {
  const QSignalBlocker quiet(slider_);
  slider_->setValue(static_cast<int>(tick));
  scrub();
}

void WalkTimeline::showTime() {
  slider_->setEnabled(trail_ != nullptr);
  time_->setText(tr("%1 / %2 s").arg(slider_->value() * kTick, 0, 'f', 1).arg(slider_->maximum() * kTick, 0, 'f', 1));
}

void WalkTimeline::scrub() {
  showTime();
  if (!trail_ || playController_.playSession()) return;
  const gameplay::TrailSample print = trail_->at(slider_->value());
  isPreviewing_ = true;
  document_.previewLinks(*print.links);
  if (follows_->isChecked() && document_.level().spaces.contains(print.eye.space)) {
    viewState_.camera().takeOver(print.eye.space, print.eye.pose, print.eye.up);
  }
  viewState_.showTrail(trail_, slider_->value());
}

}  // namespace limen::ui
