#include "editor/ui/docks/walk_timeline.h"

#include <QToolButton>

#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

WalkTimeline::WalkTimeline(Document& document, ViewState& viewState, PlayController& playController,
                           CommandRegistry& commands)
    : document_(document), viewState_(viewState), playController_(playController), commands_(commands) {
  slider_->setObjectName("moment");
  slider_->setAccessibleName(tr("Moment"));
  slider_->setSingleStep(kTicksPerSecond / 10);
  slider_->setPageStep(kTicksPerSecond);
  time_->setMinimumWidth(fontMetrics().horizontalAdvance("00.0 / 00.0 s"));
  time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  followCamera_->setObjectName("follow");
  followCamera_->setToolTip(tr("The camera sees what the player saw at that moment."));
  followCamera_->setChecked(true);
  auto* row = makeLayout<QHBoxLayout>(this, {{slider_, 1}, time_, followCamera_}, {.margins = QMargins(6, 2, 4, 2)});
  const auto addCommand = [&](bool isReplay, Command command) {
    command.enabled = [this] { return trail_ != nullptr; };
    command.run = [this, isReplay] {
      const bool isAtEnd = isReplay && slider_->value() == slider_->maximum();
      const PlayOptions options{trail_->recording(), isAtEnd ? 0 : trail_->sampleAt(slider_->value()).tick, isReplay};
      document_.whenAssetsLoaded([this, options] { playController_.play(options); });
    };
    auto* button = new QToolButton;
    button->setDefaultAction(commands.add(std::move(command)));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    row->addWidget(button);
  };
  addCommand(
      true,
      {"walk.watch", tr("Watc&h"), "play-circle", {}, tr("Replays the walk from this moment. Walk to take over.")});
  addCommand(false, {"walk.playOn", tr("Play &On"), "play-fill", "Ctrl+F5",
                     tr("Continues play from this moment of the walk.")});
  connect(slider_, &QSlider::valueChanged, this, &WalkTimeline::scrub);
  connect(slider_, &QSlider::sliderPressed, this, &WalkTimeline::scrub);
  connect(followCamera_, &QCheckBox::clicked, this, &WalkTimeline::scrub);
  showTime();
}

void WalkTimeline::setTrail(std::shared_ptr<const tools::Trail> trail, bool keepsTime) {
  trail_ = std::move(trail);
  const QSignalBlocker blocker(slider_);
  slider_->setMaximum(trail_ ? static_cast<int>(trail_->recording().ticks()) : 0);
  if (!keepsTime) {
    slider_->setValue(slider_->maximum());
    if (std::exchange(isPreviewing_, false)) document_.overrideLinks({});
  }
  showTime();
  viewState_.showTrail(trail_, keepsTime ? viewState_.trailTick() : std::nullopt);
  commands_.refresh();
}

void WalkTimeline::seek(std::int64_t tick) {
  const QSignalBlocker blocker(slider_);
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
  const gameplay::TrailSample sample = trail_->sampleAt(slider_->value());
  isPreviewing_ = true;
  document_.overrideLinks(*sample.links);
  if (followCamera_->isChecked() && document_.level().spaces.contains(sample.eye.space)) {
    viewState_.camera().setFromPose(sample.eye.space, sample.eye.pose, sample.eye.up);
  }
  viewState_.showTrail(trail_, slider_->value());
}

}  // namespace limen::ui
