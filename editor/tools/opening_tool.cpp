#include "editor/tools/opening_tool.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/opening_placement.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

using OpeningMode = OpeningTool::Mode;

const Portal* loneSelectedPortal(const ToolContext& context) {
  const Selection portals = ofKind(context.selection, Kind::portal);
  return portals.size() == 1 ? context.level().portals.find(portals[0].key) : nullptr;
}

struct OpeningPlacement {
  OpeningMode mode;
  WorkPlane plane;
  glm::dvec2 point;
  std::optional<Portal> partner;  ///< the portal to copy and pair with
  bool isUpright = false;         ///< stands on a floor instead of lying flat

  static std::optional<OpeningPlacement> atPointer(const ToolContext& context, const PointerInput& input,
                                                   OpeningMode mode) {
    const auto plane = WorkPlane::atPixel(context, input.pixel);
    const auto point = plane ? plane->pointAt(context, input.pixel) : std::nullopt;
    if (!point || (mode == OpeningMode::doorways && !(plane->host() && canBeCut(*plane->host())))) return {};
    OpeningPlacement placement{mode, *plane, plane->snapped(context, *point)};
    if (mode == OpeningMode::doorways) return placement;
    if (mode == OpeningMode::portals && input.control && loneSelectedPortal(context))
      placement.partner = *loneSelectedPortal(context);
    placement.isUpright = input.shift && !plane->isWall() && !plane->isCeiling();
    return placement;
  }

  std::string name() const {
    return std::array{"Add Portal", "Add Doorway", "Add Mirror"}[static_cast<std::size_t>(mode)];
  }

  Opening defaultOpening(const ToolContext& context) const {
    const glm::dvec2 door = defaultPortal(context.level(), {}, glm::dmat4(1)).size;
    const glm::dvec2 size = partner ? partner->size : (plane.isWall() || isUpright ? door : glm::dvec2(door.y * 0.8));
    if (isUpright) return {point - glm::dvec2(size.x / 2, 0), point + glm::dvec2(size.x / 2, size.y)};
    // A click anywhere within a door's height of the floor puts the door on the floor.
    return openingCentredNear(context, plane, point, size, size.y / 2);
  }

  glm::dmat4 poseFor(const Opening& opening) const {
    if (!isUpright) return plane.pose() * translation({opening.centre(), 0});
    return plane.pose() * poseOf({opening.centre().x, opening.min.y, opening.size().y / 2}, {90, 0, 0});
  }

  Edit edit(const ToolContext& context, const Opening& opening) const {
    if (mode == OpeningMode::doorways) {
      return [cut = makeDoorwayCut(context, plane, opening)](Draft& draft) -> Result<> {
        draft.selection = {addObject(draft.level, cut)};
        return {};
      };
    }
    Portal portal = partner ? counterpartOf(*partner) : Portal();
    portal.space = plane.path().space;
    const std::optional<Object>& host = plane.host();
    portal.parent = host && (host->body() || context.geometry.movesInPlay(host->id)) ? host->id : Id();
    portal.size = roundNoise({opening.size(), 0});
    setPose(portal, poseFor(opening));
    const bool isMirror = mode == OpeningMode::mirrors;
    if (isMirror) portal.id = "mirror";
    return [portal, isMirror, other = partner](Draft& draft) {
      draft.selection = {addPortal(draft.level, portal)};
      if (isMirror) setMirror(draft.level, draft.selection[0].key, true);
      return other ? link(draft.level, other->id, draft.selection[0].key) : Result<>();
    };
  }
};

class OpeningDrag : public Drag {
 public:
  OpeningDrag(const ToolContext& context, OpeningPlacement placement)
      : start_(context), placement_(std::move(placement)), to_(placement_.point) {}

  std::string name() const override { return placement_.name(); }
  std::string hint() const override {
    const PlayerSettings& player = start_.draft.level.settings.player;
    const bool isTooSmall = opening_.size().x < 2 * player.radius || opening_.size().y < player.height;
    if (placement_.partner) return "It keeps the proportions of " + placement_.partner->id + " · Type its width";
    const std::string usage = "Type width and height, such as 1.5 2.5";
    return isTooSmall && placement_.plane.isWall() && placement_.mode != OpeningMode::mirrors
               ? "Too small for a full-size player to walk through · " + usage
               : usage;
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    if (const auto point = placement_.plane.pointAt(context, pointer.pixel))
      to_ = placement_.plane.snapped(context, *point);
    const ToolContext before = start_.snapshotContext(context);
    opening_ = requestedOpening(before, typed);
    Draft draft = start_.draft;
    if (!placement_.edit(before, opening_)(draft)) return {};
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    placement_.plane.drawGrid(context, to_, overlay);
    labelDimensions(context, placement_.plane.path(), placement_.poseFor(opening_), {opening_.size(), 0}, overlay);
  }

 private:
  Opening requestedOpening(const ToolContext& context, const TypedNumbers& typed) const {
    const glm::dvec2 from = placement_.point;
    Opening opening =
        openingBetween(context, placement_.plane, from, placement_.isUpright ? glm::dvec2(to_.x, from.y) : to_);
    glm::dvec2 size = opening.size();
    if (placement_.isUpright) size.y = placement_.defaultOpening(context).size().y;
    for (int axis = 0; axis < std::min<std::ptrdiff_t>(std::ssize(typed), 2); ++axis) {
      if (typed[axis] > 0) size[axis] = typed[axis];
    }
    if (const auto& partner = placement_.partner) {
      const bool byWidth = placement_.isUpright || !typed.empty();
      size = partner->size * (byWidth ? size.x / partner->size.x : size.y / partner->size.y);
    }
    // Keep the bottom edge, and the side where the drag began.
    if (to_.x < from.x) opening.min.x = opening.max.x - size.x;
    return {opening.min, opening.min + size};
  }

  DragStart start_;
  OpeningPlacement placement_;
  glm::dvec2 to_;
  Opening opening_;
};

}  // namespace

std::string OpeningTool::hint(const ToolContext& context, const PointerInput& input) const {
  const auto placement = OpeningPlacement::atPointer(context, input, mode_);
  if (const auto plane = WorkPlane::atPixel(context, input.pixel); !placement && plane && plane->host()) {
    return plane->host()->id + " cannot be cut, but a portal can be laid on it · Esc: back to selecting";
  }
  if (!placement) return "Point at a wall, a floor or a ceiling · Esc: back to selecting";
  const Id surface = placement->plane.host() ? placement->plane.host()->id : "the grid";
  if (mode_ == Mode::doorways) return "Drag or click: cut a doorway through " + surface + " · Esc: back to selecting";
  std::string hint = "Drag or click: lay a " + id() + " on " + surface;
  if (const Portal* other = mode_ == Mode::portals ? loneSelectedPortal(context) : nullptr)
    hint += " · With Ctrl: paired with " + other->id;
  if (!placement->plane.isWall() && !placement->plane.isCeiling()) hint += " · With Shift: standing up";
  return hint + " · Esc: back to selecting";
}

std::string OpeningTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const auto placement = OpeningPlacement::atPointer(context, input, mode_);
  if (!placement) return {};
  return hoverKeyOf(placement->plane.path(), placement->plane.toSpace(placement->point)) +
         (placement->isUpright ? "s" : "") + (placement->partner ? "p" : "");
}

void OpeningTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const auto placement = input ? OpeningPlacement::atPointer(context, *input, mode_) : std::nullopt;
  if (!placement) return;
  placement->plane.drawGrid(context, placement->point, overlay);
  const Opening opening = placement->defaultOpening(context);
  const glm::dvec3 half(opening.size() / 2.0, 0);
  overlay.penThrough(placement->plane.path(), renderer::Occlusion::dimmed)
      .drawLines(transformedLines(boxEdges({-half, half}), placement->poseFor(opening)),
                 placement->partner ? colors::kPaired : colors::kHover);
}

std::optional<NamedEdit> OpeningTool::click(const ToolContext& context, const PointerInput& input, bool isDouble) {
  const auto placement = OpeningPlacement::atPointer(context, input, mode_);
  if (!placement || isDouble) return {};
  return NamedEdit{placement->name(), placement->edit(context, placement->defaultOpening(context))};
}

std::unique_ptr<Drag> OpeningTool::drag(const ToolContext& context, const PointerInput& input) {
  const auto placement = OpeningPlacement::atPointer(context, input, mode_);
  return placement ? std::make_unique<OpeningDrag>(context, *placement) : nullptr;
}

}  // namespace limen::tools
