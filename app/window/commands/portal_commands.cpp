// Commands that add, link and go to portals, and assign their mask IDs.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/tool_state.h"

namespace limen::app {
namespace {

Selection selectedPortals(const Document& document) { return ofKind(document.selection(), Kind::portal); }

/// The first of the selected portals.
const Portal* selectedPortal(const Document& document) {
  const Selection portals = selectedPortals(document);
  return portals.empty() ? nullptr : document.level().portals.find(portals[0].key);
}

void addLinkCommands(ui::CommandRegistry& commands, Document& document) {
  commands.add({.id = "portal.link",
                .text = QObject::tr("&Link"),
                .icon = "link-45deg",
                .shortcut = "Ctrl+L",
                .help = QObject::tr("Makes a pair of the two selected portals."),
                .run =
                    [&] {
                      const Selection ends = selectedPortals(document);
                      document.history().apply(QObject::tr("Link"), [&](Draft& draft) {
                        return link(draft.level, ends[0].key, ends[1].key);
                      });
                    },
                .enabled = [&] { return selectedPortals(document).size() == 2; }});
  commands.add({.id = "portal.unlink",
                .text = QObject::tr("&Unlink"),
                .icon = "unlink",
                .shortcut = "Ctrl+Shift+L",
                .run =
                    [&] {
                      document.history().applyInBackground(QObject::tr("Unlink"), [](Draft& draft) -> Result<> {
                        for (const Ref& portal : ofKind(draft.selection, Kind::portal)) unlink(draft.level, portal.key);
                        return {};
                      });
                    },
                .enabled =
                    [&] {
                      return std::ranges::any_of(selectedPortals(document), [&](const Ref& ref) {
                        return !document.level().portals.find(ref.key)->link.empty();
                      });
                    }});
  commands.add(
      {.id = "portal.oneWay",
       .text = QObject::tr("Make &One-Way"),
       .icon = "arrow-right",
       .help = QObject::tr("The selected portal still leads out of its partner, which no longer leads back."),
       .run =
           [&] {
             const Id entry = selectedPortal(document)->id;
             document.history().apply(QObject::tr("Make One-Way"),
                                      [&](Draft& draft) { return makeOneWay(draft.level, entry); });
           },
       .enabled = [&] { return selectedPortal(document) && isPaired(document.level(), *selectedPortal(document)); }});
}

}  // namespace

void addPortalCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                       ui::ToolState& toolState) {
  addLinkCommands(commands, document);
  commands.add({.id = "portal.addPair",
                .text = QObject::tr("Add Pa&ir"),
                .icon = "portal-pair",
                .help = QObject::tr("Two linked portals, side by side ahead of the camera."),
                .run =
                    [&] {
                      const ui::InsertionPoint point = toolState.insertionPoint();
                      document.history().apply(QObject::tr("Add Pair"), [&](Draft& draft) -> Result<> {
                        const auto end = [&](double side) {
                          return defaultPortal(draft.level, point.space, point.groundPose * translation({side, 0, 0}));
                        };
                        draft.selection = addPair(draft.level, end(-1), end(1));
                        if (point.surface) placeOnSurface(draft.level, draft.selection, *point.surface);
                        return {};
                      });
                    },
                .enabled = [&] { return !document.level().spaces.empty(); }});
  commands.add({.id = "portal.goTo",
                .text = QObject::tr("&Go to This End"),
                .icon = "box-arrow-in-right",
                .run = [&] { viewState.goTo(refOf(*selectedPortal(document))); },
                .enabled = [&] { return selectedPortal(document) != nullptr; }});
  commands.add(
      {.id = "portal.goToOther",
       .text = QObject::tr("Go to Other &End"),
       .icon = "box-arrow-right",
       .shortcut = "J",
       .run =
           [&] {
             const Ref exit{Kind::portal, selectedPortal(document)->link};
             document.select({exit});
             viewState.goTo(exit);
           },
       .enabled = [&] { return selectedPortal(document) && exitOf(document.level(), *selectedPortal(document)); }});
  commands.add({.id = "portal.assignMasks",
                .text = QObject::tr("Assign All &Mask IDs"),
                .icon = "123",
                .help = QObject::tr("Writes a mask ID into every portal, so that no two in a space share one."),
                .run =
                    [&] {
                      document.history().applyInBackground(QObject::tr("Assign Mask IDs"),
                                                           [](Draft& draft) -> Result<> {
                                                             assignMaskIds(draft.level);
                                                             return {};
                                                           });
                    },
                .enabled = [&] { return !document.level().portals.empty(); }});
}

}  // namespace limen::app
