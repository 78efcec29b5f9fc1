// Turning and fitting the selected portals, and building behind them.
#include "app/window/menus.h"
#include "editor/document/document.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/ui/actions/command_registry.h"

namespace limen::app {
namespace {

/// The one that was selected last.
const Portal* leadPortal(const Document& document) {
  const Selection portals = ofKind(document.selection(), Kind::portal);
  return portals.empty() ? nullptr : document.level().portals.find(portals.back().key);
}

/// With one portal selected, its exit; with several, all but the last.
Selection portalsToMatch(const Document& document) {
  Selection portals = ofKind(document.selection(), Kind::portal);
  if (portals.empty()) return {};
  portals.pop_back();
  const Portal* exit = exitOf(document.level(), *leadPortal(document));
  return portals.empty() && exit ? Selection{refOf(*exit)} : portals;
}

Result<> setOnBothEnds(Draft& draft, std::string_view key, const Value& value) {
  return setProperty(draft.level, withPartners(draft.level, draft.selection), *findProperty(Kind::portal, key), value);
}

}  // namespace

void addPortalShapingCommands(ui::CommandRegistry& commands, Document& document) {
  const auto offer = [&](ui::Command command, const Edit& edit) {
    if (!command.enabled) command.enabled = [&] { return leadPortal(document) != nullptr; };
    command.run = [&document, edit, name = QString(command.text).remove('&')] { document.history().apply(name, edit); };
    commands.add(std::move(command));
  };
  offer({"portal.newSpace", QObject::tr("New &Space Behind This Portal"), "door-open", "N",
         QObject::tr("Makes a room in a new space, and pairs the portal with a door there.")},
        [&](Draft& draft) { return addSpaceBehind(draft.level, leadPortal(document)->id).map([](const Ref&) {}); });
  offer({"portal.flip", QObject::tr("&Flip"), "symmetry-vertical", "X",
         QObject::tr("Makes it face the other way. On a wall, it goes to the wall's other side.")},
        [&](Draft& draft) -> Result<> {
          for (const Ref& ref : ofKind(draft.selection, Kind::portal)) flip(draft.level, document.geometry(), ref.key);
          return {};
        });
  offer({"portal.roll", QObject::tr("&Roll 90°"), "arrow-90deg-left", "Shift+X",
         QObject::tr("Turns it in its own plane, and so turns whoever comes through.")},
        [&](Draft& draft) -> Result<> {
          for (const Ref& ref : ofKind(draft.selection, Kind::portal)) roll(draft.level, document.geometry(), ref.key);
          return {};
        });
  offer({.id = "portal.matchSize",
         .text = QObject::tr("Match Si&ze"),
         .icon = "aspect-ratio",
         .help = QObject::tr("Gives this portal's size and outline to its exit, or to the other selected portals."),
         .enabled = [&] { return !portalsToMatch(document).empty(); }},
        [&](Draft& draft) -> Result<> {
          for (const Ref& ref : portalsToMatch(document))
            matchSize(draft.level, document.geometry(), ref.key, leadPortal(document)->id);
          return {};
        });
  offer({.id = "portal.twoSided",
         .text = QObject::tr("&Two-Sided"),
         .help = QObject::tr("The back of each end leads out of the other's back."),
         .checked = [&] { return leadPortal(document) && leadPortal(document)->twoSided; }},
        [&](Draft& draft) { return setOnBothEnds(draft, "two_sided", !leadPortal(document)->twoSided); });
  offer({.id = "portal.frame",
         .text = QObject::tr("Fr&ame"),
         .help = QObject::tr("A frame around both ends."),
         .checked = [&] { return leadPortal(document) && leadPortal(document)->frame > 0; }},
        [&](Draft& draft) -> Result<> {
          const double share = leadPortal(document)->frame > 0 ? 0 : 0.05;
          for (const Ref& ref : withPartners(draft.level, draft.selection)) {
            draft.level.portals.edit(ref.key, [&](Portal& portal) { portal.frame = tidy(portal.size.y * share); });
          }
          return {};
        });
  const std::array names{QObject::tr("&Rectangle Outline"), QObject::tr("&Ellipse Outline"),
                         QObject::tr("&Arch Outline"), QObject::tr("&Polygon Outline")};
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& word = findProperty(Kind::portal, "outline")->choices[index];
    offer({.id = "outline." + QString::fromStdString(word),
           .text = names[index],
           .checked =
               [&document, index] {
                 return leadPortal(document) && leadPortal(document)->outline == static_cast<Outline>(index);
               }},
          [word](Draft& draft) { return setOnBothEnds(draft, "outline", word); });
  }
}

}  // namespace limen::app
