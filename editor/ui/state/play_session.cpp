#include "editor/ui/state/play_session.h"

#include <QDeadlineTimer>
#include <QKeyEvent>

#include "editor/engine/level/warp.h"

namespace limen::ui {
namespace {

constexpr double kSlowMotion = 0.2;
constexpr double kArrowDegreesPerSecond = 120;
constexpr double kFlightSpeed = 6;  // three times that with Shift
constexpr double kNoticeSeconds = 2;
constexpr double kLettersReadASecond = 25;
constexpr std::size_t kMaxNotices = 3;
constexpr std::chrono::milliseconds kStint(250);  // of catching up, between two frames

}  // namespace

gameplay::PlayStart startAt(const Geometry& geometry, const tools::EditorCamera& camera) {
  const Ray down{camera.position(), -camera.up()};
  const double floor = raycast(geometry, camera.space(), down).segments[0].to;
  return {{camera.space(), down.at(std::min(floor, geometry.level().settings.player.eyeHeight * camera.scale())),
           anglesOf(glm::transpose(camera.frame()) * camera.orientation())},
          {camera.up(), camera.scale()}};
}

PlaySession::PlaySession(const Geometry& geometry, scene::LevelScene& scene, PlayOptions prelude)
    : geometry_(geometry),
      prelude_(std::move(prelude)),
      recorder_(geometry, prelude_.recording.start),
      scene_(scene, geometry) {
  begin();
}

void PlaySession::begin() {
  replay_.emplace(prelude_.recording);
  catchUp();
}

void PlaySession::catchUp() {
  for (const QDeadlineTimer stint(kStint); isCatchingUp();) {
    if (stint.hasExpired()) return;
    if (!replay_->tick(recorder_)) prelude_.tick = recorder_.recording().ticks();
    recorder_.takeNotices();
  }
  if (!prelude_.playsOn) replay_.reset();
}

void PlaySession::keepRecording() {
  // One that was only watched is there already.
  if (!replay_ && recorder_.recording().ticks() > prelude_.tick) recordings_.push_back(recorder_.recording());
}

std::vector<gameplay::Recording> PlaySession::takeRecordings() {
  keepRecording();
  return std::move(recordings_);
}

void PlaySession::act(const ScriptStep& step) {
  replay_.reset();
  recorder_.act(step);
  collectNotices();
}

void PlaySession::advance(double seconds) {
  if (isCatchingUp()) {
    catchUp();
    return;
  }
  turn(keys_.turning() * (kArrowDegreesPerSecond * seconds));
  if (flight_) {
    const glm::dmat3 axes = flight_->orientation();
    const glm::dvec3 direction = glm::dmat3(axes[0], flight_->up(), -axes[2]) * keys_.direction();
    flight_->move(simulation().geometry(),
                  direction * ((keys_.runs() ? 3 : 1) * kFlightSpeed * flight_->scale() * seconds));
    flight_->settle(seconds);
  }
  if (paused_) return;
  for (Notice& notice : notices_) notice.secondsLeft -= seconds;
  std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft <= 0; });
  owed_ += seconds * (slow_ ? kSlowMotion : 1);
  while (owed_ >= kTick && !paused_) {
    owed_ -= kTick;
    tick();
  }
}

bool PlaySession::isMoving() const {
  return !paused_ || isCatchingUp() || keys_.any() || (flight_ && flight_->isLeaning());
}

void PlaySession::tick() {
  if (!replay_) {
    const glm::dvec3 direction = keys_.direction();
    ScriptStep held{.walk = {direction.x, direction.z}, .run = keys_.runs(), .crouch = keys_.crouches()};
    if (flight_) held = {.crouch = recorder_.recording().script.back().crouch};
    recorder_.tick(held);
  } else if (!replay_->tick(recorder_)) {
    setPaused(true);
  }
  collectNotices();
}

void PlaySession::collectNotices() {
  for (std::string& text : recorder_.takeNotices()) {
    if (flight_) continue;
    if (const auto known = std::ranges::find(notices_, text, &Notice::text); known != notices_.end()) {
      known->secondsLeft = std::max(known->secondsLeft, kNoticeSeconds);
      continue;
    }
    if (notices_.size() == kMaxNotices) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::secondsLeft));
    const double seconds = kNoticeSeconds + static_cast<double>(text.size()) / kLettersReadASecond;
    notices_.push_back({std::move(text), seconds});
  }
}

std::vector<std::string> PlaySession::notices() const {
  if (isCatchingUp())
    return {"Replaying up to that moment: " + std::to_string(100 * recorder_.recording().ticks() / prelude_.tick) +
            "%. Esc cancels."};
  std::vector<std::string> texts(notices_.size());
  std::ranges::transform(notices_, texts.begin(), &Notice::text);
  return texts;
}

void PlaySession::key(const QKeyEvent& event) {
  keys_.follow(event);
  if (flight_ || isCatchingUp() || event.type() != QEvent::KeyPress || event.isAutoRepeat()) return;
  if (keys_.any()) replay_.reset();
  if (event.key() == Qt::Key_Space) act({.jump = true});
  if (placeOf(event) == PhysicalKey::e) act({.grab = true});
}

void PlaySession::turn(const glm::dvec2& degrees) {
  if (flight_) {
    flight_->turn(degrees);
    return;
  }
  if (replay_) return;
  // In hundredths of a degree, so that a kept walk is short.
  unturned_ += degrees;
  const glm::dvec2 turned = glm::round(unturned_ * 100.0) / 100.0;
  unturned_ -= turned;
  if (turned != glm::dvec2(0)) recorder_.act({.turn = turned.x, .look = turned.y});
}

void PlaySession::click() {
  if (flight_ || replay_) return;
  if (!simulation().player().holding.empty()) {
    act({.throws = true});
  } else {
    act(simulation().level().settings.gun ? ScriptStep{.fire = GunEnd::blue} : ScriptStep{.grab = true});
  }
}

void PlaySession::rightClick() {
  if (!flight_ && !replay_ && simulation().level().settings.gun) act({.fire = GunEnd::orange});
}

void PlaySession::restart() {
  keepRecording();
  recorder_ = gameplay::Recorder(geometry_, prelude_.recording.start);
  flight_.reset();
  notices_.clear();
  begin();
}

void PlaySession::setPaused(bool paused) {
  paused_ = paused;
  // A paused picture shows the last tick itself.
  if (paused) owed_ = kTick;
}

void PlaySession::step() {
  setPaused(true);
  if (!isCatchingUp()) tick();
}

void PlaySession::setFlying(bool flies) {
  if (isCatchingUp()) return;
  if (flies) {
    const gameplay::PlayerEye eye = simulation().eye(alpha());
    const gameplay::PlayerState player = simulation().player();
    flight_.emplace().takeOver(eye.space, eye.pose,
                               eye.space == player.space ? player.up : upOf(geometry_.level(), eye.space));
    return;
  }
  if (flight_ && !paused_) {
    gameplay::PlayStart landing = startAt(simulation().geometry(), *flight_);
    const gameplay::PlayerState player = simulation().player();
    if (landing.spawn.space == player.space && glm::dot(landing.stance.up, player.up) > 0.999) {
      landing.stance.gravity = player.carriedGravity;
    }
    replay_.reset();
    recorder_.land(landing);
  }
  flight_.reset();
}

void PlaySession::compose(renderer::Frame& frame, double pixelRatio) {
  scene_.show(simulation(), alpha(), frame);
  if (flight_) frame.camera = flight_->camera(scene_.spaceIndex(flight_->space()));
  if (!showsColliders_) return;
  const gameplay::PlayerEye eye =
      flight_ ? gameplay::PlayerEye{flight_->space(), frame.camera.pose} : simulation().eye(alpha());
  std::vector<gameplay::DebugLines> wires = simulation().wires(eye, alpha());
  if (!flight_)
    std::erase_if(wires,
                  [](const gameplay::DebugLines& wire) { return wire.kind == gameplay::DebugLines::Kind::player; });
  frame.overlay = scene_.overlayOf(wires, pixelRatio);
}

}  // namespace limen::ui
