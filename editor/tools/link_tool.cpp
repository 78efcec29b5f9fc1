#include "editor/tools/link_tool.h"

#include "editor/edits/portal_links.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

std::optional<RayHit> portalUnder(const ToolContext& context, const PointerInput& input) {
  return input.labelTarget && input.labelTarget->entry.kind == Kind::portal ? input.labelTarget
                                                                            : pickPortal(context, input.pixel);
}

}  // namespace

LinkTool::LinkTool(const Level& level, const Selection& selection) {
  const Selection portals = ofKind(selection, Kind::portal);
  if (portals.size() == 1 && exitOf(level, *level.portals.find(portals[0].key))) ignoredSelection_ = selection;
}

const Portal* LinkTool::firstPortal(const ToolContext& context) const {
  const Selection& selection = context.selection;
  if (selection.size() != 1 || selection[0].kind != Kind::portal || selection == ignoredSelection_) return nullptr;
  return context.level().portals.find(selection[0].key);
}

std::string LinkTool::hint(const ToolContext& context, const PointerInput& input) const {
  const Portal* from = firstPortal(context);
  const auto hit = portalUnder(context, input);
  if (!from) return hit ? "Click: link from " + hit->entry.key : "Click a portal, then its exit portal";
  if (!hit || hit->entry.key == from->id)
    return "Click the exit portal for " + from->id + "; fly there if needed · Esc: back to selecting";
  return "Click: pair " + from->id + " with " + hit->entry.key + " · Shift+click: one-way";
}

std::string LinkTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const auto hit = portalUnder(context, input);
  return (hit ? hit->entry.key : "") + (firstPortal(context) ? hoverKeyOf({}, {input.pixel, 0}) : "");
}

void LinkTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  if (!input) return;
  if (const auto hit = portalUnder(context, *input)) {
    const Polygon opening = openingOf(*context.level().portals.find(hit->entry.key));
    OverlayPen pen = overlay.penOnTop(hit->path);
    pen.fillPolygon(opening.vertices, colors::withAlpha(colors::kPaired, 0.25));
    pen.drawLines(lineLoop(opening.vertices), colors::kPaired, 3);
  }
  const Portal* from = firstPortal(context);
  if (!from) return;
  if (const auto path = context.findPathTo(from->space, from->position)) {
    const Ray ray = context.rayAt(input->pixel, *path);
    overlay.penOnTop(*path).drawLines({{from->position, ray.at(glm::distance(ray.origin, from->position))}},
                                      colors::kPaired, 2.5);
  }
  overlay.labels.push_back({input->pixel - glm::dvec2(0, 8), from->id + " ⇄ …", colors::kPaired});
}

std::optional<NamedEdit> LinkTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const Portal* from = firstPortal(context);
  ignoredSelection_.clear();
  const auto hit = portalUnder(context, input);
  if (!hit) return makeSelectEdit({});
  if (!from || from->id == hit->entry.key) return makeSelectEdit({hit->entry});
  return NamedEdit{"Link",
                   [entrance = from->id, exit = hit->entry.key, oneWay = input.shift](Draft& draft) -> Result<> {
                     draft.selection = {{Kind::portal, entrance}, {Kind::portal, exit}};
                     if (!oneWay) return link(draft.level, entrance, exit);
                     unlink(draft.level, entrance);
                     setMirror(draft.level, entrance, false);
                     draft.level.portals.edit(entrance, [&](Portal& portal) { portal.link = exit; });
                     return {};
                   }};
}

}  // namespace limen::tools
