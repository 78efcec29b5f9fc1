#include "editor/ui/state/play_session.h"

#include <QDeadlineTimer>
#include <QKeyEvent>

#include "editor/engine/level/warp.h"

namespace limen::ui {
namespace {

constexpr double kSlowMotion = 0.2;
constexpr double kArrowDegreesPerSecond = 120;
constexpr double kFlightSpeed = 6;                       // three times that with Shift
constexpr std::chrono::milliseconds kCatchUpSlice(250);  // the time spent fast-forwarding per frame

}  // namespace

gameplay::PlayStart playStartAt(const Geometry& geometry, const tools::EditorCamera& camera) {
  const Ray down{camera.position(), -camera.up()};
  const double floor = raycast(geometry, camera.space(), down, {.isPhysical = true}).segments[0].to;
  return {{camera.space(), down.at(std::min(floor, geometry.level().settings.player.eyeHeight * camera.scale())),
           eulerAnglesOf(glm::transpose(camera.basis()) * camera.orientation())},
          {camera.up(), camera.scale()}};
}

PlaySession::PlaySession(const Geometry& geometry, scene::LevelScene& scene, PlayOptions options)
    : geometry_(geometry),
      options_(std::move(options)),
      recorder_(geometry, options_.recording.start),
      scene_(scene, geometry) {
  startReplay();
}

void PlaySession::startReplay() {
  replay_.emplace(options_.recording);
  catchUp();
}

void PlaySession::catchUp() {
  for (const QDeadlineTimer deadline(kCatchUpSlice); isCatchingUp();) {
    if (deadline.hasExpired()) return;
    if (!replay_->tick(recorder_)) options_.tick = recorder_.recording().ticks();
    recorder_.takeNotices();
  }
  if (!options_.continuesReplay) replay_.reset();
}

void PlaySession::storeRecording() {
  // A replay that was only watched adds no new recording.
  if (!replay_ && recorder_.recording().ticks() > options_.tick) recordings_.push_back(recorder_.recording());
}

std::vector<gameplay::Recording> PlaySession::takeRecordings() {
  storeRecording();
  return std::move(recordings_);
}

void PlaySession::applyInput(const ScriptStep& step) {
  replay_.reset();
  recorder_.applyInput(step);
  collectNotices();
}

void PlaySession::advance(double seconds) {
  if (isCatchingUp()) return catchUp();
  turn(keys_.turnInput() * (kArrowDegreesPerSecond * seconds));
  if (flyCamera_) {
    const glm::dmat3 axes = flyCamera_->orientation();
    const glm::dvec3 direction = glm::dmat3(axes[0], flyCamera_->up(), -axes[2]) * keys_.direction();
    flyCamera_->move(simulation().geometry(),
                     direction * ((keys_.isRunning() ? 3 : 1) * kFlightSpeed * flyCamera_->scale() * seconds));
    flyCamera_->updateRoll(seconds);
  }
  if (paused_) return;
  notices_.advance(seconds);
  accumulator_ += seconds * (slow_ ? kSlowMotion : 1);
  while (accumulator_ >= kTick && !paused_) {
    accumulator_ -= kTick;
    tick();
  }
}

bool PlaySession::isAnimating() const {
  return !paused_ || isCatchingUp() || keys_.any() || (flyCamera_ && flyCamera_->isRolling());
}

void PlaySession::tick() {
  if (!replay_) {
    const glm::dvec3 direction = keys_.direction();
    ScriptStep held{.walk = {direction.x, direction.z}, .run = keys_.isRunning(), .crouch = keys_.isCrouching()};
    if (flyCamera_) held = {.crouch = recorder_.recording().script.back().crouch};
    recorder_.tick(held);
  } else if (!replay_->tick(recorder_)) {
    setPaused(true);
  }
  collectNotices();
}

void PlaySession::collectNotices() {
  for (std::string& text : recorder_.takeNotices()) {
    if (!flyCamera_) notices_.add(std::move(text));
  }
}

std::vector<std::string> PlaySession::notices() const {
  if (isCatchingUp())
    return {"Replaying up to that moment: " + std::to_string(100 * recorder_.recording().ticks() / options_.tick) +
            "%. Esc cancels."};
  return notices_.texts();
}

void PlaySession::handleKey(const QKeyEvent& event) {
  keys_.handleKey(event);
  if (flyCamera_ || isCatchingUp() || event.type() != QEvent::KeyPress || event.isAutoRepeat()) return;
  if (keys_.any()) replay_.reset();
  if (event.key() == Qt::Key_Space) applyInput({.jump = true});
  if (physicalKeyOf(event) == PhysicalKey::e) applyInput({.grab = true});
}

void PlaySession::turn(const glm::dvec2& degrees) {
  if (flyCamera_) return flyCamera_->rotate(degrees);
  if (replay_) return;
  // Round to hundredths of a degree, to keep saved walks short.
  turnRemainder_ += degrees;
  const glm::dvec2 rounded = glm::round(turnRemainder_ * 100.0) / 100.0;
  turnRemainder_ -= rounded;
  if (rounded != glm::dvec2(0)) recorder_.applyInput({.turn = rounded.x, .look = rounded.y});
}

void PlaySession::click() {
  if (!flyCamera_ && !replay_) applyInput(gameplay::primaryInputOf(simulation()));
}

void PlaySession::rightClick() {
  const std::optional<ScriptStep> input = gameplay::secondaryInputOf(simulation());
  if (input && !flyCamera_ && !replay_) applyInput(*input);
}

void PlaySession::restart() {
  storeRecording();
  recorder_ = gameplay::Recorder(geometry_, options_.recording.start);
  flyCamera_.reset();
  notices_ = {};
  isEndingDismissed_ = false;
  startReplay();
}

void PlaySession::setPaused(bool paused) {
  paused_ = paused;
  // While paused, show the last tick without interpolation.
  if (paused) accumulator_ = kTick;
}

void PlaySession::step() {
  setPaused(true);
  if (!isCatchingUp()) tick();
}

void PlaySession::setFlying(bool flying) {
  if (isCatchingUp()) return;
  if (flying) {
    const gameplay::PlayerEye eye = simulation().eye(alpha());
    const gameplay::PlayerState player = simulation().player();
    flyCamera_.emplace().setFromPose(eye.space, eye.pose,
                                     eye.space == player.space ? player.up : upOf(geometry_.level(), eye.space));
    return;
  }
  if (flyCamera_ && !paused_) {
    gameplay::PlayStart start = playStartAt(simulation().geometry(), *flyCamera_);
    const gameplay::PlayerState player = simulation().player();
    if (start.spawn.space == player.space && glm::dot(start.spawnState.up, player.up) > 0.999) {
      start.spawnState.gravity = player.carriedGravity;
    }
    replay_.reset();
    recorder_.teleport(start);
  }
  flyCamera_.reset();
}

void PlaySession::fillFrame(renderer::Frame& frame, double pixelRatio) {
  scene_.updateFrame(simulation(), alpha(), frame);
  if (flyCamera_) frame.camera = flyCamera_->camera(scene_.spaceIndex(flyCamera_->space()));
  if (!showsColliders_) return;
  const gameplay::PlayerEye eye =
      flyCamera_ ? gameplay::PlayerEye{flyCamera_->space(), frame.camera.pose} : simulation().eye(alpha());
  std::vector<gameplay::DebugLines> debugLines = simulation().debugLines(eye, alpha());
  const auto isPlayer = [](const gameplay::DebugLines& lines) {
    return lines.kind == gameplay::DebugLines::Kind::player;
  };
  if (!flyCamera_) std::erase_if(debugLines, isPlayer);
  frame.overlay = scene_.overlayOf(debugLines, pixelRatio);
}

}  // namespace limen::ui
