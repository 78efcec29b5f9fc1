// Commands that flip, roll, resize and outline the selected portals, or add a space behind one.
#include "app/window/menus.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/transform.h"

namespace limen::app {
namespace {

const Portal* lastSelectedPortal(const Document& document) {
  const Selection portals = ofKind(document.selection(), Kind::portal);
  return portals.empty() ? nullptr : document.level().portals.find(portals.back().key);
}

/// With one portal selected, its exit; with several, all but the last.
Selection portalsToMatch(const Document& document) {
  Selection portals = ofKind(document.selection(), Kind::portal);
  if (portals.empty()) return {};
  portals.pop_back();
  const Portal* exit = exitOf(document.level(), *lastSelectedPortal(document));
  return portals.empty() && exit ? Selection{refOf(*exit)} : portals;
}

Result<> setOnBothEnds(Draft& draft, std::string_view key, const Value& value) {
  return setProperty(draft.level, withPartners(draft.level, draft.selection), *findProperty(Kind::portal, key), value);
}

}  // namespace

void addPortalShapingCommands(ui::CommandRegistry& commands, Document& document) {
  const auto selected = [&document] { return lastSelectedPortal(document); };
  const auto addCommand = [&](ui::Command command, const Edit& edit) {
    if (!command.enabled) command.enabled = [selected] { return selected() != nullptr; };
    command.run = [&document, edit, name = QString(command.text).remove('&')] { document.history().apply(name, edit); };
    commands.add(std::move(command));
  };
  const auto onEachPortal = [&document](auto change) {
    return [&document, change](Draft& draft) -> Result<> {
      for (const Ref& ref : ofKind(draft.selection, Kind::portal)) change(draft.level, document.geometry(), ref.key);
      return {};
    };
  };
  addCommand({"portal.newSpace", tr("New &Space Behind This Portal"), "door-open", "N",
              tr("Makes a room in a new space, and pairs the portal with a door there.")},
             [selected](Draft& draft) { return addSpaceBehind(draft.level, selected()->id).map([](const Ref&) {}); });
  addCommand({"portal.flip", tr("&Flip"), "symmetry-vertical", "X",
              tr("Makes it face the other way. On a wall, it goes to the wall's other side.")},
             onEachPortal(flipPortal));
  addCommand({"portal.roll", tr("&Roll 90°"), "arrow-90deg-left", "Shift+X",
              tr("Rotates it in its own plane, which also rotates whoever comes through.")},
             onEachPortal(rollPortal));
  addCommand({.id = "portal.matchSize",
              .text = tr("Match Si&ze"),
              .icon = "aspect-ratio",
              .help = tr("Gives this portal's size and outline to its exit, or to the other selected portals."),
              .enabled = [&] { return !portalsToMatch(document).empty(); }},
             [&](Draft& draft) -> Result<> {
               for (const Ref& ref : portalsToMatch(document))
                 matchSize(draft.level, document.geometry(), ref.key, lastSelectedPortal(document)->id);
               return {};
             });
  addCommand({.id = "portal.twoSided",
              .text = tr("&Two-Sided"),
              .help = tr("The back of each end leads out of the other's back."),
              .checked = [selected] { return selected() && selected()->twoSided; }},
             [selected](Draft& draft) { return setOnBothEnds(draft, "two_sided", !selected()->twoSided); });
  addCommand({.id = "portal.mirror",
              .text = tr("&Mirror"),
              .help = tr("The portal becomes solid, and shows its own space reflected."),
              .checked = [selected] { return selected() && selected()->isMirror; }},
             [selected](Draft& draft) -> Result<> {
               for (const Ref& ref : ofKind(draft.selection, Kind::portal))
                 setMirror(draft.level, ref.key, !selected()->isMirror);
               return {};
             });
  addCommand({.id = "portal.frame",
              .text = tr("Fr&ame"),
              .help = tr("A frame around both ends."),
              .checked = [selected] { return selected() && selected()->frame > 0; }},
             [selected](Draft& draft) -> Result<> {
               const double fraction = selected()->frame > 0 ? 0 : 0.05;
               for (const Ref& ref : withPartners(draft.level, draft.selection)) {
                 draft.level.portals.edit(ref.key,
                                          [&](Portal& portal) { portal.frame = roundNoise(portal.size.y * fraction); });
               }
               return {};
             });
  const std::array names{tr("&Rectangle Outline"), tr("&Ellipse Outline"), tr("&Arch Outline"), tr("&Polygon Outline")};
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& choice = findProperty(Kind::portal, "outline")->choices[index];
    const auto isChosen = [=] { return selected() && selected()->outline == static_cast<Outline>(index); };
    addCommand({.id = "outline." + QString::fromStdString(choice), .text = names[index], .checked = isChosen},
               [choice](Draft& draft) { return setOnBothEnds(draft, "outline", choice); });
  }
}

}  // namespace limen::app
