#include "editor/ui/state/view_state.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::ui {

ViewState::ViewState(Document& document, PlayController& playController)
    : document_(document), playController_(playController) {
  const auto reset = [this] {
    excluded_.clear();
    trajectories_.reset();
    camera_.moveToSpace(document_.geometry(), spawnOf(document_.level()).space);
    emit optionsChanged();
  };
  reset();
  connect(&document, &Document::replaced, this, reset);
  connect(&document, &Document::changed, this, &ViewState::onLevelChanged);
  connect(&document, &Document::selectionChanged, this, &ViewState::redrawRequested);
  connect(this, &ViewState::optionsChanged, this, &ViewState::redrawRequested);
  connect(&playController, &PlayController::playChanged, this, &ViewState::redrawRequested);
}

void ViewState::onLevelChanged(const Changes& changes) {
  trajectories_.reset();
  if (!document_.level().spaces.contains(camera_.space())) {
    // One space removed and one added means a rename, so the camera keeps its position.
    const Selection spaces = ofKind(changes, Kind::space);
    const auto renamed = std::ranges::find_if(spaces, [&](const Ref& ref) { return exists(document_.level(), ref); });
    if (spaces.size() == 2 && renamed != spaces.end()) {
      camera_.setSpace(renamed->key);
    } else {
      camera_.moveToSpace(document_.geometry(), spawnOf(document_.level()).space);
    }
  }
  emit redrawRequested();
}

Viewpoint ViewState::viewpoint() const {
  if (!playController_.playSession())
    return {camera_.space(), camera_.position(), camera_.forward(), camera_.basis(), camera_.scale()};
  const gameplay::PlayerEye eye = playController_.playSession()->simulation().eye(1);
  return {eye.space,         eye.pose[3], -rotationOf(eye.pose)[2], rotationBetween({0, 1, 0}, eye.up),
          scaleOf(eye.pose), true};
}

double ViewState::effectSeconds() const {
  return secondsAnimated_ + (viewOptions_.animate ? static_cast<double>(animationTimer_.elapsed()) / 1000 : 0);
}

void ViewState::setViewOptions(const ViewOptions& options) {
  secondsAnimated_ = effectSeconds();
  animationTimer_.start();
  viewOptions_ = options;
  emit optionsChanged();
}

bool ViewState::isHiddenInView(const Ref& ref, const SpaceEntry& entry) const {
  return excluded_.contains(ref) || isHidden(document_.level(), entry);
}

void ViewState::isolate(const Selection& entries) {
  std::set<Ref> excluded;
  // Isolate only in spaces that contain a kept entry. The others keep their portals, and so stay reachable.
  const Selection kept = withContents(document_.level(), entries);
  std::set<Ref> spaces;
  for (const Ref& ref : kept) spaces.insert({Kind::space, spaceOf(document_.level(), ref)});
  for (const Ref& ref : withContents(document_.level(), {spaces.begin(), spaces.end()})) {
    if (findPlaced(document_.level(), ref)) excluded.insert(ref);
  }
  for (const Ref& ref : kept) excluded.erase(ref);
  std::function<bool(const Ref&)> filter;
  if (!excluded.empty())
    filter = [out = std::make_shared<const std::set<Ref>>(excluded)](const Ref& ref) { return !out->contains(ref); };
  document_.preview().interrupt();
  const auto applyFilter = [copy = document_.copyCompiled(), filter](const JobContext&) mutable {
    copy.scene.setOptions(copy.geometry, {.showHidden = false, .showEntities = true, .filter = filter});
    return std::move(copy);
  };
  document_.tasks().run({entries.empty() ? tr("End Isolation") : tr("Isolate")}, applyFilter,
                        [this, excluded](scene::CompiledLevel filtered) {
                          excluded_ = excluded;
                          document_.setCurrent(document_.draft(), std::move(filtered));
                          emit optionsChanged();
                        });
}

const tools::ProbeTrajectories& ViewState::trajectories() {
  if (!trajectories_) trajectories_ = tools::traceProbes(document_.geometry());
  return *trajectories_;
}

void ViewState::goTo(const Ref& ref) {
  if (ref.kind == Kind::space || ref == spawnRef()) {
    camera_.moveToSpace(document_.geometry(), spaceOf(document_.level(), ref));
    emit redrawRequested();
  } else if (findSpaceEntry(document_.level(), ref)) {
    emit framingRequested({ref});
  } else if (const Rule* rule = ref.kind == Kind::rule ? document_.level().rules.find(ref.key) : nullptr) {
    Selection entries = watchedBy(*rule);
    for (const Action& action : rule->then) std::ranges::copy(targetsOf(action), std::back_inserter(entries));
    std::erase_if(entries, [&](const Ref& target) { return !exists(document_.level(), target); });
    if (!entries.empty()) emit framingRequested(entries);
  }
}

void ViewState::reveal(const Ref& ref) {
  if (playController_.playSession() || !exists(document_.level(), ref)) return;
  document_.select({ref});
  if (ref == spawnRef()) {
    emit framingRequested({ref});
  } else {
    goTo(ref);
  }
}

void ViewState::showTrail(std::shared_ptr<const tools::Trail> trail, std::optional<std::int64_t> tick) {
  trail_ = std::move(trail);
  trailTick_ = tick;
  emit redrawRequested();
}

}  // namespace limen::ui
