#include "editor/viewport/play_session.h"

#include <QKeyEvent>

#include "editor/level/warp.h"

namespace limen {
namespace {

constexpr double kSlowMotion = 0.2;
constexpr double kArrowDegreesPerSecond = 120;
constexpr double kFlightSpeed = 6;  // three times that with Shift
constexpr double kNoticeSeconds = 3;
constexpr std::size_t kMostNotices = 3;

}  // namespace

PlayStart startAt(const Geometry& geometry, const EditorCamera& camera) {
  const Ray down{camera.position(), -camera.up()};
  const double floor = look(geometry, camera.space(), down).stretches[0].to;
  return {{camera.space(), down.at(std::min(floor, geometry.level().settings.player.eyeHeight * camera.scale())),
           anglesOf(glm::transpose(camera.frame()) * camera.orientation())},
          {camera.up(), camera.scale()}};
}

PlaySession::PlaySession(const Geometry& geometry, LevelScene& scene, PlayStart start)
    : geometry_(geometry),
      start_(std::move(start)),
      simulation_(geometry, start_.spawn, start_.stance),
      scene_(scene, geometry) {}

void PlaySession::advance(double seconds) {
  turn(keys_.turning() * (kArrowDegreesPerSecond * seconds));
  if (flight_) {
    const glm::dmat3 axes = flight_->orientation();
    const glm::dvec3 direction = glm::dmat3(axes[0], flight_->up(), -axes[2]) * keys_.direction();
    flight_->move(geometry_, direction * ((keys_.runs() ? 3 : 1) * kFlightSpeed * flight_->scale() * seconds));
    flight_->settle(seconds);
  }
  if (paused_) return;
  for (Notice& notice : notices_) notice.secondsLeft -= seconds;
  std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft <= 0; });
  owed_ += seconds * (slow_ ? kSlowMotion : 1);
  while (owed_ >= kTick) {
    tick();
    owed_ -= kTick;
  }
}

bool PlaySession::isMoving() const { return !paused_ || keys_.any() || (flight_ && flight_->isLeaning()); }

void PlaySession::tick() {
  const glm::dvec3 direction = flight_ ? glm::dvec3(0) : keys_.direction();
  simulation_.walk({direction.x, direction.z});
  if (!flight_) {
    simulation_.run(keys_.runs());
    simulation_.crouch(keys_.crouches());
  }
  simulation_.tick();
  collectNotices();
}

void PlaySession::collectNotices() {
  for (std::string& text : simulation_.takeNotices()) {
    if (flight_) continue;
    if (const auto known = std::ranges::find(notices_, text, &Notice::text); known != notices_.end()) {
      known->secondsLeft = kNoticeSeconds;
      continue;
    }
    if (notices_.size() == kMostNotices) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::secondsLeft));
    notices_.push_back({std::move(text), kNoticeSeconds});
  }
}

std::vector<std::string> PlaySession::notices() const {
  std::vector<std::string> texts(notices_.size());
  std::ranges::transform(notices_, texts.begin(), &Notice::text);
  return texts;
}

void PlaySession::key(const QKeyEvent& event) {
  keys_.follow(event);
  if (flight_ || event.type() != QEvent::KeyPress || event.isAutoRepeat()) return;
  if (event.key() == Qt::Key_Space) simulation_.jump();
  if (placeOf(event) == KeyPlace::e) simulation_.grab();
  collectNotices();
}

void PlaySession::turn(const glm::dvec2& degrees) {
  if (flight_) {
    flight_->turn(degrees);
    return;
  }
  simulation_.turn(degrees.x);
  simulation_.look(degrees.y);
}

void PlaySession::click() {
  if (flight_) return;
  if (simulation_.player().holding.empty()) {
    simulation_.grab();
  } else {
    simulation_.throwHeld();
  }
  collectNotices();
}

void PlaySession::restart() {
  simulation_ = Simulation(geometry_, start_.spawn, start_.stance);
  flight_.reset();
  notices_.clear();
}

void PlaySession::setPaused(bool paused) {
  paused_ = paused;
  // A paused picture shows the last tick itself.
  if (paused) owed_ = kTick;
}

void PlaySession::step() {
  setPaused(true);
  tick();
}

void PlaySession::setFlying(bool flies) {
  if (flies) {
    const PlayerEye eye = simulation_.eye(alpha());
    const PlayerState player = simulation_.player();
    flight_.emplace().takeOver(eye.space, eye.pose,
                               eye.space == player.space ? player.up : upOf(geometry_.level(), eye.space));
    return;
  }
  if (flight_ && !paused_) {
    PlayStart landing = startAt(geometry_, *flight_);
    const PlayerState player = simulation_.player();
    if (landing.spawn.space == player.space && glm::dot(landing.stance.up, player.up) > 0.999) {
      landing.stance.gravity = player.carriedGravity;
    }
    simulation_.movePlayer(landing.spawn, landing.stance);
  }
  flight_.reset();
}

void PlaySession::compose(render::Frame& frame, double pixelRatio) {
  scene_.show(simulation_, alpha(), frame);
  if (flight_) frame.camera = flight_->camera(scene_.spaceIndex(flight_->space()));
  if (!showsColliders_) return;
  const PlayerEye eye = flight_ ? PlayerEye{flight_->space(), frame.camera.pose} : simulation_.eye(alpha());
  std::vector<Wire> wires = simulation_.wires(eye, alpha());
  if (!flight_) std::erase_if(wires, [](const Wire& wire) { return wire.kind == Wire::Kind::player; });
  frame.overlay = scene_.overlayOf(wires, pixelRatio);
}

}  // namespace limen
