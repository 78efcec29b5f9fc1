#include "editor/tools/select_tool.h"

#include "editor/tools/picking.h"

namespace limen {
namespace {

std::optional<Hit> unlockedUnder(const Scope& scope, const Aim& aim) {
  auto hit = aim.label ? aim.label : pick(scope, aim.pixel);
  const Member* member = hit ? findMember(scope.level(), hit->thing) : nullptr;
  return member && isLocked(scope.level(), *member) ? std::nullopt : hit;
}

}  // namespace

std::string SelectTool::hint(const Scope& scope, const Aim& aim) const {
  const auto hit = unlockedUnder(scope, aim);
  if (!hit) return "Right button: look, with W A S D Q E · Middle: pan · Alt+right: orbit · Wheel: dolly";
  const Id name = hit->thing == spawnRef() ? "the spawn" : findEntry(scope.level(), hit->thing)->id;
  return "Click: select " + name + " · Ctrl+click: add to the selection";
}

std::optional<Action> SelectTool::click(const Scope& scope, const Aim& aim, bool isDouble) {
  Selection selection = aim.control ? scope.selection : Selection();
  if (const auto hit = unlockedUnder(scope, aim)) {
    const Ref thing = selectable(scope.level(), scope.selection, hit->thing, isDouble);
    if (std::erase(selection, thing) == 0) selection.push_back(thing);
  }
  return Action{"Select", [selection](Draft& draft) -> Result<> {
                  draft.selection = selection;
                  return {};
                }};
}

}  // namespace limen
