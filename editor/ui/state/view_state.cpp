#include "editor/ui/state/view_state.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::ui {

ViewState::ViewState(Document& document, PlayController& playController)
    : document_(document), playController_(playController) {
  const auto reset = [this] {
    leftOut_.clear();
    arcs_.reset();
    camera_.visit(document_.geometry(), spawnOf(document_.level()).space);
    emit optionsChanged();
  };
  reset();
  connect(&document, &Document::replaced, this, reset);
  connect(&document, &Document::changed, this, &ViewState::follow);
  connect(&document, &Document::selectionChanged, this, &ViewState::looksChanged);
  connect(this, &ViewState::optionsChanged, this, &ViewState::looksChanged);
  connect(&playController, &PlayController::playChanged, this, &ViewState::looksChanged);
}

void ViewState::follow(const Changes& changes) {
  arcs_.reset();
  if (!document_.level().spaces.contains(camera_.space())) {
    // A space that went as another came was renamed, and the camera stays where it is in it.
    const Selection spaces = ofKind(changes, Kind::space);
    const auto renamed = std::ranges::find_if(spaces, [&](const Ref& ref) { return exists(document_.level(), ref); });
    if (spaces.size() == 2 && renamed != spaces.end()) {
      camera_.setSpace(renamed->key);
    } else {
      camera_.visit(document_.geometry(), spawnOf(document_.level()).space);
    }
  }
  emit looksChanged();
}

Viewpoint ViewState::viewpoint() const {
  if (!playController_.playSession())
    return {camera_.space(), camera_.position(), camera_.forward(), camera_.frame(), camera_.scale()};
  const gameplay::PlayerEye eye = playController_.playSession()->simulation().eye(1);
  return {eye.space, eye.pose[3], -rotationOf(eye.pose)[2], turnBetween({0, 1, 0}, eye.up), scaleOf(eye.pose), true};
}

double ViewState::effectSeconds() const {
  return secondsAnimated_ + (viewOptions_.animate ? static_cast<double>(animating_.elapsed()) / 1000 : 0);
}

void ViewState::setViewOptions(const ViewOptions& options) {
  secondsAnimated_ = effectSeconds();
  animating_.start();
  viewOptions_ = options;
  emit optionsChanged();
}

bool ViewState::isUnseen(const Ref& ref, const SpaceEntry& member) const {
  return leftOut_.contains(ref) || isHidden(document_.level(), member);
}

void ViewState::isolate(const Selection& things) {
  std::set<Ref> leftOut;
  // Only in the spaces that hold some of them: the others keep their portals, and so stay in reach.
  const Selection kept = withContents(document_.level(), things);
  std::set<Ref> spaces;
  for (const Ref& ref : kept) spaces.insert({Kind::space, spaceOf(document_.level(), ref)});
  for (const Ref& ref : withContents(document_.level(), {spaces.begin(), spaces.end()})) {
    if (findPlaced(document_.level(), ref)) leftOut.insert(ref);
  }
  for (const Ref& ref : kept) leftOut.erase(ref);
  std::function<bool(const Ref&)> filter;
  if (!leftOut.empty())
    filter = [out = std::make_shared<const std::set<Ref>>(leftOut)](const Ref& ref) { return !out->contains(ref); };
  document_.preview().interrupt();
  const auto applyFilter = [copy = document_.copyCompiled(), filter](const JobContext&) mutable {
    copy.scene.setOptions(copy.geometry, {.showHidden = false, .filter = filter});
    return std::move(copy);
  };
  document_.tasks().run({things.empty() ? tr("End Isolation") : tr("Isolate")}, applyFilter,
                        [this, leftOut](scene::CompiledLevel filtered) {
                          leftOut_ = leftOut;
                          document_.show(document_.draft(), std::move(filtered));
                          emit optionsChanged();
                        });
}

const tools::Arcs& ViewState::arcs() {
  if (!arcs_) arcs_ = tools::traceProbes(document_.geometry());
  return *arcs_;
}

void ViewState::goTo(const Ref& ref) {
  if (ref.kind == Kind::space || ref == spawnRef()) {
    camera_.visit(document_.geometry(), spaceOf(document_.level(), ref));
    emit looksChanged();
  } else if (findMember(document_.level(), ref)) {
    emit framingWanted({ref});
  } else if (const Rule* rule = ref.kind == Kind::rule ? document_.level().rules.find(ref.key) : nullptr) {
    Selection things = watchedBy(*rule);
    for (const Action& action : rule->then) std::ranges::copy(targetsOf(action), std::back_inserter(things));
    std::erase_if(things, [&](const Ref& thing) { return !exists(document_.level(), thing); });
    if (!things.empty()) emit framingWanted(things);
  }
}

void ViewState::reveal(const Ref& ref) {
  if (playController_.playSession() || !exists(document_.level(), ref)) return;
  document_.select({ref});
  if (ref == spawnRef()) {
    emit framingWanted({ref});
  } else {
    goTo(ref);
  }
}

void ViewState::showTrail(std::shared_ptr<const tools::Trail> trail, std::optional<std::int64_t> tick) {
  trail_ = std::move(trail);
  trailTick_ = tick;
  emit looksChanged();
}

}  // namespace limen::ui
