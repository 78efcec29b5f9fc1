#include "editor/viewport/workspace.h"

#include "editor/edits/placing.h"
#include "editor/level/rule_effects.h"
#include "editor/level/warp.h"
#include "editor/tools/select_tool.h"
#include "editor/viewport/play_session.h"

namespace limen {

Workspace::Workspace(QObject* parent) : QObject(parent), tool_(std::make_unique<SelectTool>()) {
  const auto startAfresh = [this] {
    leftOut_.clear();
    arcs_.reset();
    camera_.visit(document_.geometry(), spawnOf(level()).space);
  };
  startAfresh();
  connect(&document_, &Document::replaced, this, startAfresh);
  connect(&document_, &Document::replaced, this, &Workspace::optionsChanged);
  connect(&document_, &Document::aboutToChange, this, &Workspace::stopPlaying);
  connect(&document_, &Document::changed, this, &Workspace::follow);
  connect(&document_, &Document::selectionChanged, this, &Workspace::looksChanged);
  connect(&document_, &Document::refused, this, &Workspace::noticed);
  connect(this, &Workspace::optionsChanged, this, &Workspace::looksChanged);
  connect(this, &Workspace::toolChanged, this, &Workspace::looksChanged);
  connect(this, &Workspace::playChanged, this, &Workspace::looksChanged);
}

Workspace::~Workspace() = default;

void Workspace::follow(const Changes& changes) {
  arcs_.reset();
  if (!level().spaces.contains(camera_.space())) {
    // A space that went as another came was renamed, and the camera stays where it is in it.
    const Selection spaces = ofKind(changes, Kind::space);
    const auto renamed = std::ranges::find_if(spaces, [&](const Ref& ref) { return exists(level(), ref); });
    if (spaces.size() == 2 && renamed != spaces.end()) {
      camera_.setSpace(renamed->key);
    } else {
      camera_.visit(document_.geometry(), spawnOf(level()).space);
    }
  }
  emit looksChanged();
}

Viewpoint Workspace::viewpoint() const {
  if (!playSession_) return {camera_.space(), camera_.position(), camera_.forward(), camera_.frame(), camera_.scale()};
  const PlayerEye eye = playSession_->simulation().eye(1);
  return {eye.space, eye.pose[3], -turnOf(eye.pose)[2], turnBetween({0, 1, 0}, eye.up), scaleOf(eye.pose), true};
}

double Workspace::effectSeconds() const {
  return secondsAnimated_ + (viewOptions_.animate ? static_cast<double>(animating_.elapsed()) / 1000 : 0);
}

void Workspace::setViewOptions(const ViewOptions& options) {
  secondsAnimated_ = effectSeconds();
  animating_.start();
  viewOptions_ = options;
  emit optionsChanged();
}

void Workspace::setSnapping(const Snapping& snapping) {
  snapping_ = snapping;
  emit optionsChanged();
}

void Workspace::setTool(std::unique_ptr<Tool> tool) {
  tool_ = std::move(tool);
  emit toolChanged();
}

bool Workspace::isUnseen(const Ref& ref, const Member& member) const {
  return leftOut_.contains(ref) || isHidden(level(), member);
}

void Workspace::isolate(const Selection& things) {
  std::set<Ref> leftOut;
  // Only in the spaces that hold some of them: the others keep their portals, and so stay in reach.
  const Selection kept = withContents(level(), things);
  std::set<Ref> spaces;
  for (const Ref& ref : kept) spaces.insert({Kind::space, spaceOf(level(), ref)});
  for (const Ref& ref : withContents(level(), {spaces.begin(), spaces.end()})) {
    if (findPlaced(level(), ref)) leftOut.insert(ref);
  }
  for (const Ref& ref : kept) leftOut.erase(ref);
  std::function<bool(const Ref&)> filter;
  if (!leftOut.empty())
    filter = [out = std::make_shared<const std::set<Ref>>(leftOut)](const Ref& ref) { return !out->contains(ref); };
  if (document_.setSceneFilter(things.empty() ? tr("End Isolation") : tr("Isolate"), filter))
    leftOut_ = std::move(leftOut);
  emit optionsChanged();
}

const Arcs& Workspace::arcs() {
  if (!arcs_) arcs_ = traceProbes(document_.geometry());
  return *arcs_;
}

Spot Workspace::spotAhead() const {
  const Geometry& geometry = document_.geometry();
  const SightOptions solid{[this](const Ref& ref, const Member& member) { return isUnseen(ref, member); }, false};
  const auto reach = [&](const Ray& ray) { return look(geometry, camera_.space(), ray, solid).stretches[0].to; };
  const Ray ahead{camera_.position(), camera_.forward()};
  const double room = camera_.scale() * 5;
  const bool looksDown = glm::dot(ahead.direction, camera_.up()) < -0.3 && reach(ahead) < 10 * room;
  const Ray down{ahead.at(looksDown ? reach(ahead) * 0.95 : std::min(reach(ahead) * 0.7, room)), -camera_.up()};
  const glm::dvec3 floor = glm::transpose(camera_.frame()) * down.at(reach(down) < 4 * room ? reach(down) : 0);
  glm::dvec3 snapped = glm::round(floor / snapping_.grid) * snapping_.grid;
  if (reach(down) < 4 * room) snapped.y = floor.y;
  const glm::dvec3 back = glm::transpose(camera_.frame()) * -ahead.direction;
  const double quarters = std::round(glm::degrees(std::atan2(back.x, back.z)) / 90);
  return {camera_.space(),
          poseFrom(camera_.frame() * snapped, camera_.frame() * rotationMatrix({0, 90 * quarters, 0}))};
}

void Workspace::setClickedPlace(const std::optional<Landing>& place, QObject& menu) {
  clickedPlace_ = place;
  contextMenu_ = &menu;
}

Spot Workspace::spotToAdd() const {
  const std::optional<Landing> place = clickedPlace();
  if (!place) return spotAhead();
  return {place->space, groundAt(level(), *place), place};
}

void Workspace::goTo(const Ref& ref) {
  if (ref.kind == Kind::space || ref == spawnRef()) {
    camera_.visit(document_.geometry(), spaceOf(level(), ref));
    emit looksChanged();
  } else if (findMember(level(), ref)) {
    emit framingWanted({ref});
  } else if (const Rule* rule = ref.kind == Kind::rule ? level().rules.find(ref.key) : nullptr) {
    Selection things = watchedBy(*rule);
    for (const Action& action : rule->then) std::ranges::copy(targetsOf(action), std::back_inserter(things));
    std::erase_if(things, [&](const Ref& thing) { return !exists(level(), thing); });
    if (!things.empty()) emit framingWanted(things);
  }
}

void Workspace::reveal(const Ref& ref) {
  if (playSession_ || !exists(level(), ref)) return;
  document_.select({ref});
  if (ref == spawnRef()) {
    emit framingWanted({ref});
  } else {
    goTo(ref);
  }
}

void Workspace::showTrail(std::shared_ptr<const Trail> trail, std::optional<std::int64_t> tick) {
  trail_ = std::move(trail);
  trailTick_ = tick;
  emit looksChanged();
}

void Workspace::play(bool fromCamera) {
  stopPlaying();
  document_.cancel();
  document_.assets().finish();
  Prelude prelude;
  if (fromCamera && !level().spaces.empty()) prelude.recording.start = startAt(document_.geometry(), camera_);
  play(std::move(prelude));
}

void Workspace::play(Prelude prelude) {
  stopPlaying();
  document_.cancel();
  if (level().spaces.empty()) {
    emit noticed(tr("There is no space to play in."));
    return;
  }
  // Play starts with every floor in place, and is not cut short by a file that changes.
  document_.assets().finish();
  document_.assets().setHeld(true);
  playSession_ = std::make_unique<PlaySession>(document_.geometry(), scene(), std::move(prelude));
  emit playChanged();
}

void Workspace::stopPlaying() {
  if (!playSession_) return;
  std::vector<Recording> recordings = playSession_->takeRecordings();
  playSession_.reset();
  document_.assets().setHeld(false);
  emit playChanged();
  for (Recording& recording : recordings) emit recorded(std::make_shared<const Recording>(std::move(recording)));
}

}  // namespace limen
