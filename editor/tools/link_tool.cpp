#include "editor/tools/link_tool.h"

#include "editor/edits/portal_links.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

std::optional<RayHit> portalUnder(const ToolContext& scope, const PointerInput& aim) {
  return aim.label && aim.label->thing.kind == Kind::portal ? aim.label : pickPortal(scope, aim.pixel);
}

}  // namespace

LinkTool::LinkTool(const Level& level, const Selection& selection) {
  const Selection portals = ofKind(selection, Kind::portal);
  if (portals.size() == 1 && exitOf(level, *level.portals.find(portals[0].key))) passedOver_ = selection;
}

const Portal* LinkTool::first(const ToolContext& scope) const {
  const Selection& selection = scope.selection;
  if (selection.size() != 1 || selection[0].kind != Kind::portal || selection == passedOver_) return nullptr;
  return scope.level().portals.find(selection[0].key);
}

std::string LinkTool::hint(const ToolContext& scope, const PointerInput& aim) const {
  const Portal* from = first(scope);
  const auto hit = portalUnder(scope, aim);
  if (!from)
    return hit ? "Click: link from " + hit->thing.key : "Click a portal, then the one that it is to lead out of";
  if (!hit || hit->thing.key == from->id)
    return "Click the portal that " + from->id + " is to lead out of; fly there if need be · Esc: back to selecting";
  return "Click: pair " + from->id + " with " + hit->thing.key + " · Shift+click: one-way";
}

std::string LinkTool::hovered(const ToolContext& scope, const PointerInput& aim) const {
  const auto hit = portalUnder(scope, aim);
  return (hit ? hit->thing.key : "") + (first(scope) ? markOf({}, {aim.pixel, 0}) : "");
}

void LinkTool::sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const {
  if (!aim) return;
  if (const auto hit = portalUnder(scope, *aim)) {
    const Polygon opening = openingOf(*scope.level().portals.find(hit->thing.key));
    OverlayPen pen = book.above(hit->passage);
    pen.fill(opening.corners, ink::faint(ink::kPaired, 0.25));
    pen.lines(loopThrough(opening.corners), ink::kPaired, 3);
  }
  const Portal* from = first(scope);
  if (!from) return;
  if (const auto way = scope.wayTo(from->space, from->position)) {
    const Ray ray = scope.rayAt(aim->pixel, *way);
    book.above(*way).lines({{from->position, ray.at(glm::distance(ray.origin, from->position))}}, ink::kPaired, 2.5);
  }
  book.labels.push_back({aim->pixel - glm::dvec2(0, 8), from->id + " ⇄ …", ink::kPaired});
}

std::optional<NamedEdit> LinkTool::click(const ToolContext& scope, const PointerInput& aim, bool /*isDouble*/) {
  const Portal* from = first(scope);
  passedOver_.clear();
  const auto hit = portalUnder(scope, aim);
  if (!hit) return selecting({});
  if (!from || from->id == hit->thing.key) return selecting({hit->thing});
  return NamedEdit{"Link", [entry = from->id, exit = hit->thing.key, oneWay = aim.shift](Draft& draft) -> Result<> {
                     draft.selection = {{Kind::portal, entry}, {Kind::portal, exit}};
                     if (!oneWay) return link(draft.level, entry, exit);
                     unlink(draft.level, entry);
                     draft.level.portals.edit(entry, [&](Portal& portal) { portal.link = exit; });
                     return {};
                   }};
}

}  // namespace limen::tools
