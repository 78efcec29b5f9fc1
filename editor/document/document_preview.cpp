// What the document shows without recording it: drags, and links as rules can make them.
#include "editor/document/document.h"
#include "editor/edits/following.h"
#include "editor/edits/values.h"

namespace limen {

Result<> Document::preview(Draft draft) {
  if (isBusy_) return {};
  if (Result<> sound = checkChanges(level(), draft.level); !sound) return sound;
  if (!settled_) settled_ = this->draft();
  follow(std::move(draft));
  return {};
}

void Document::follow(Draft draft) {
  if (lag_) {
    lag_->next.reset();
    if (draft.selection != lag_->draft.selection || !changesBetween(lag_->draft.level, draft.level).empty())
      lag_->next = std::move(draft);
  } else if (compiled_.isSlowToUpdate(draft.level)) {
    lag_ = Lag{draft, compile(draft.level)};
    lagWatch_.start();
    emit lagChanged(true);
  } else {
    show(std::move(draft));
  }
}

void Document::lookAtLag(int milliseconds) {
  if (!lag_ || !lag_->job->isDone(milliseconds)) return;
  Lag done = std::move(*lag_);
  endLag();
  ready_ = done.job->take();
  if (!compiledSettled_) compiledSettled_ = compiled_;
  show(std::move(done.draft));
  if (done.next && settled_) follow(std::move(*done.next));
}

void Document::endLag() {
  if (!lag_) return;
  lag_.reset();
  lagWatch_.stop();
  emit lagChanged(false);
}

void Document::catchUp(const QString& name) {
  if (!lag_ || isBusy_) return;
  if (std::optional<Draft> last = std::move(lag_->next)) {
    endLag();
    follow(std::move(*last));
  }
  const auto hasCaughtUp = [this] {
    lookAtLag(20);
    return !lag_;
  };
  if (!waitFor(name)->until(hasCaughtUp, {})) cancel();
}

void Document::commit(const QString& name) {
  if (isBusy_) return;
  catchUp(name);
  compiledSettled_.reset();
  std::optional<Draft> before = std::exchange(settled_, std::nullopt);
  if (!before || changesBetween(before->level, level()).empty()) return;
  Draft after = draft();
  updatePortalMounts(before->level, after.level);
  push(name, std::move(*before), std::move(after));
}

void Document::cancel() {
  if (!settled_ || isBusy_) return;
  endLag();
  ready_ = std::exchange(compiledSettled_, std::nullopt);
  show(*std::exchange(settled_, std::nullopt));
}

void Document::dropPreview() {
  if (!settled_ || isBusy_) return;
  cancel();
  emit interrupted();
}

void Document::previewLinks(std::map<Id, Id> links) {
  std::erase_if(links, [&](const auto& link) {
    const Portal* portal = level().portals.find(link.first);
    return !portal || link.second == (portal->closed ? Id() : portal->link);
  });
  if (links == previewedLinks_) return;
  emit aboutToChange();
  Draft shown = draft();
  for (const auto& [portal, exit] : std::exchange(previewedLinks_, std::move(links))) {
    shown.level.portals.edit(portal, [](Portal& changed) { changed.previewedLink.reset(); });
  }
  show(std::move(shown));
}

void Document::bindPreviewedLinks(Level& coming) {
  std::set<Id> portals;
  for (const auto& [portal, exit] : previewedLinks_) portals.insert(portal);
  coming.portals.forEachChangeSince(level().portals, [&](const Portal* old, const Portal* now) {
    if (now && now->previewedLink) portals.insert(now->id);
    // Who relinks a portal wants to see that link.
    if (old && now && (old->link != now->link || old->closed != now->closed)) previewedLinks_.erase(now->id);
  });
  std::erase_if(previewedLinks_, [&](const auto& link) {
    return !coming.portals.contains(link.first) || (!link.second.empty() && !coming.portals.contains(link.second));
  });
  for (const Id& id : portals) {
    const auto link = previewedLinks_.find(id);
    const std::optional<Id> wanted = link == previewedLinks_.end() ? std::nullopt : std::optional(link->second);
    const Portal* portal = coming.portals.find(id);
    if (!portal || portal->previewedLink == wanted) continue;
    coming.portals.edit(id, [&](Portal& changed) { changed.previewedLink = wanted; });
  }
}

}  // namespace limen
