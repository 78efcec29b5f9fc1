// Commands that add, link and go to portals, and assign their mask IDs.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"

namespace limen::app {
namespace {

Selection selectedPortals(const Document& document) { return ofKind(document.selection(), Kind::portal); }

/// The first of the selected portals.
const Portal* selectedPortal(const Document& document) {
  const Selection portals = selectedPortals(document);
  return portals.empty() ? nullptr : document.level().portals.find(portals[0].key);
}

void addLinkCommands(ui::CommandRegistry& commands, Document& document) {
  const auto linkSelected = [&] {
    const Selection ends = selectedPortals(document);
    document.history().apply(tr("Link"), [&](Draft& draft) { return link(draft.level, ends[0].key, ends[1].key); });
  };
  commands.add({.id = "portal.link",
                .text = tr("&Link"),
                .icon = "link-45deg",
                .shortcut = "Ctrl+L",
                .help = tr("Makes a pair of the two selected portals."),
                .run = linkSelected,
                .enabled = [&] { return selectedPortals(document).size() == 2; }});
  const Edit unlinkSelected = [](Draft& draft) -> Result<> {
    for (const Ref& portal : ofKind(draft.selection, Kind::portal)) unlink(draft.level, portal.key);
    return {};
  };
  const auto hasLink = [&](const Ref& portal) { return !document.level().portals.find(portal.key)->link.empty(); };
  commands.add({.id = "portal.unlink",
                .text = tr("&Unlink"),
                .icon = "unlink",
                .shortcut = "Ctrl+Shift+L",
                .run = backgroundEdit(document, tr("Unlink"), unlinkSelected),
                .enabled = [&, hasLink] { return std::ranges::any_of(selectedPortals(document), hasLink); }});
  const auto makeSelectedOneWay = [&] {
    const Id entrance = selectedPortal(document)->id;
    document.history().apply(tr("Make One-Way"), [&](Draft& draft) { return makeOneWay(draft.level, entrance); });
  };
  commands.add(
      {.id = "portal.oneWay",
       .text = tr("Make &One-Way"),
       .icon = "arrow-right",
       .help = tr("The selected portal still leads out of its partner, which no longer leads back."),
       .run = makeSelectedOneWay,
       .enabled = [&] { return selectedPortal(document) && isPaired(document.level(), *selectedPortal(document)); }});
}

void addPairAt(Document& document, const ui::InsertionPoint& point) {
  document.history().apply(tr("Add Pair"), [&](Draft& draft) -> Result<> {
    const auto end = [&](double side) {
      return defaultPortal(draft.level, point.space, point.groundPose * translation({side, 0, 0}));
    };
    draft.selection = addPair(draft.level, end(-1), end(1));
    if (point.surface) placeOnSurface(draft.level, draft.selection, *point.surface);
    return {};
  });
}

}  // namespace

void addPortalCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState,
                       ui::ToolState& toolState) {
  addLinkCommands(commands, document);
  commands.add({.id = "portal.addPair",
                .text = tr("Add Pa&ir"),
                .icon = "portal-pair",
                .help = tr("Two linked portals, side by side ahead of the camera."),
                .run = [&] { addPairAt(document, toolState.insertionPoint()); },
                .enabled = [&] { return !document.level().spaces.empty(); }});
  commands.add({.id = "portal.goTo",
                .text = tr("&Go to This End"),
                .icon = "box-arrow-in-right",
                .run = [&] { viewState.goTo(refOf(*selectedPortal(document))); },
                .enabled = [&] { return selectedPortal(document) != nullptr; }});
  const auto goToExit = [&] {
    const Ref exit{Kind::portal, selectedPortal(document)->link};
    document.select({exit});
    viewState.goTo(exit);
  };
  commands.add(
      {.id = "portal.goToOther",
       .text = tr("Go to Other &End"),
       .icon = "box-arrow-right",
       .shortcut = "J",
       .run = goToExit,
       .enabled = [&] { return selectedPortal(document) && exitOf(document.level(), *selectedPortal(document)); }});
  const Edit assignMasks = [](Draft& draft) -> Result<> {
    assignMaskIds(draft.level);
    return {};
  };
  commands.add({.id = "portal.assignMasks",
                .text = tr("Assign All Mask I&Ds"),
                .icon = "123",
                .help = tr("Writes a mask ID into every portal, so that no two in a space share one."),
                .run = backgroundEdit(document, tr("Assign Mask IDs"), assignMasks),
                .enabled = [&] { return !document.level().portals.empty(); }});
}

}  // namespace limen::app
