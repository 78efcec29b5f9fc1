#include "editor/document/document.h"

#include "editor/edits/add_remove.h"
#include "editor/io/models/asset_binding.h"

namespace limen::inline document {

Document::Document(QObject* parent) : QObject(parent), compiled_(blankLevel()) {
  connect(&assets_, &AssetLibrary::assetLoaded, this, [this] { setCurrent({bindAssets(level()), selection_}); });
}

void Document::setEditScope(EditScope scope) {
  if (std::exchange(editScope_, scope) != scope) emit editScopeChanged();
}

void Document::overrideLinks(LinkOverrides links) {
  std::erase_if(links, [&](const auto& link) {
    const Portal* portal = level().portals.find(link.first);
    return !portal || link.second == activeLinkOf(*portal);
  });
  if (links == geometry().linkOverrides()) return;
  emit aboutToChange();
  emit changed(compiled_.setLinkOverrides(std::move(links)));
}

void Document::whenAssetsLoaded(const std::function<void()>& onLoaded) {
  if (assets_.pendingKeys().empty()) return onLoaded();
  const auto waitForAll = [loads = assets_.pendingLoads()](const JobContext& context) {
    for (int index = 0; index < std::ssize(loads); ++index) {
      context.reportProgress(100 * index / static_cast<int>(loads.size()));
      loads[index].wait();
    }
    return true;
  };
  tasks_.run({tr("Loading models and textures")}, waitForAll, [this, onLoaded](bool /*loaded*/) {
    assets_.waitForLoads();
    onLoaded();
  });
}

scene::CompiledLevel Document::copyCompiled() {
  emit aboutToChange();
  return compiled_;
}

std::shared_ptr<Job<scene::CompiledLevel>> Document::startCompiling(const Level& level) {
  return std::make_shared<Job<scene::CompiledLevel>>(
      [copy = copyCompiled(), bound = bindAssets(level)](const JobContext& context) mutable {
        copy.update(bound, context.stop);
        return std::move(copy);
      });
}

Level Document::bindPaths(const Level& level, const std::vector<PathUse>& uses) {
  if (uses.empty()) return level;
  return io::withAssets(level, uses, file_.assetFolder(),
                        [this](const io::AssetKey& key) { return assets_.find(key); });
}

void Document::setCurrent(Draft draft, std::optional<scene::CompiledLevel> compiled) {
  if (compiled || !diffTo(draft.level).changes().empty()) emit aboutToChange();
  draft.level = bindAssets(draft.level, diffTo(draft.level).changes());
  // It is taken out, so that it does not keep the previous level in memory.
  LevelDiff diff = std::exchange(diff_, {});
  const Changes changes = diff.update(level(), draft.level).changes();
  // A link preview ends when one of its portals is removed, or when the user changes that link.
  LinkOverrides links = geometry().linkOverrides();
  std::erase_if(links, [&](const auto& link) {
    const Portal& old = *level().portals.find(link.first);
    const Portal* now = draft.level.portals.find(link.first);
    return !now || now->link != old.link || now->closed != old.closed ||
           (!link.second.empty() && !draft.level.portals.contains(link.second));
  });
  std::erase_if(draft.selection, [&](const Ref& ref) { return !exists(draft.level, ref); });
  const bool isNewSelection = draft.selection != selection_;
  selection_ = std::move(draft.selection);
  if (compiled) {
    compiled_ = std::move(*compiled);
    compiled_.scene.markAllDirty();
  }
  // The background result may lack a model that has loaded since.
  compiled_.update(diff.update(level(), draft.level));
  compiled_.setLinkOverrides(std::move(links));
  if (!changes.empty()) emit changed(changes);
  if (isNewSelection) emit selectionChanged();
}

}  // namespace limen::inline document
