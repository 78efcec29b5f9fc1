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

using Makes = OpeningTool::Makes;

const Portal* loneSelectedPortal(const ToolContext& scope) {
  const Selection portals = ofKind(scope.selection, Kind::portal);
  return portals.size() == 1 ? scope.level().portals.find(portals[0].key) : nullptr;
}

/// What a gesture lays, and where.
struct Laying {
  Makes makes;
  WorkPlane plane;
  glm::dvec2 point;
  std::optional<Portal> partner;  ///< that it is to look like, and be paired with
  bool stands = false;            ///< upright on a floor

  static std::optional<Laying> under(const ToolContext& scope, const PointerInput& aim, Makes makes) {
    const auto plane = WorkPlane::under(scope, aim.pixel);
    const auto point = plane ? plane->pointAt(scope, aim.pixel) : std::nullopt;
    if (!point || (makes == Makes::doorways && !(plane->host() && canBeCut(*plane->host())))) return {};
    Laying laying{makes, *plane, plane->snapped(scope, *point)};
    if (makes == Makes::doorways) return laying;
    if (aim.control && loneSelectedPortal(scope)) laying.partner = *loneSelectedPortal(scope);
    laying.stands = aim.shift && !plane->isWall() && !plane->isCeiling();
    return laying;
  }

  std::string name() const { return makes == Makes::portals ? "Add Portal" : "Add Doorway"; }

  Opening clicked(const ToolContext& scope) const {
    const glm::dvec2 door = standardPortal(scope.level(), {}, glm::dmat4(1)).size;
    const glm::dvec2 size = partner ? partner->size : (plane.isWall() || stands ? door : glm::dvec2(door.y * 0.8));
    if (stands) return {point - glm::dvec2(size.x / 2, 0), point + glm::dvec2(size.x / 2, size.y)};
    // A click anywhere on the height of a door that stands on the floor means that door.
    return openingAround(scope, plane, point, size, size.y / 2);
  }

  glm::dmat4 poseFor(const Opening& opening) const {
    if (!stands) return plane.pose() * translation({opening.centre(), 0});
    return plane.pose() * poseOf({opening.centre().x, opening.low.y, opening.size().y / 2}, {90, 0, 0});
  }

  Edit edit(const ToolContext& scope, const Opening& opening) const {
    if (makes == Makes::doorways) {
      return [cut = doorwayAt(scope, plane, opening)](Draft& draft) -> Result<> {
        draft.selection = {addObject(draft.level, cut)};
        return {};
      };
    }
    Portal portal = partner ? twinOf(*partner) : Portal();
    portal.space = plane.passage().space;
    portal.size = tidy({opening.size(), 0});
    setPose(portal, poseFor(opening));
    return [portal, other = partner](Draft& draft) {
      draft.selection = {addPortal(draft.level, portal)};
      return other ? link(draft.level, other->id, draft.selection[0].key) : Result<>();
    };
  }
};

class OpeningDrag : public Drag {
 public:
  OpeningDrag(const ToolContext& scope, Laying laying)
      : start_(scope), laying_(std::move(laying)), to_(laying_.point) {}

  std::string name() const override { return laying_.name(); }
  std::string hint() const override {
    const PlayerSettings& player = start_.draft.level.settings.player;
    const bool isTight = opening_.size().x < 2 * player.radius || opening_.size().y < player.height;
    if (isTight && laying_.plane.isWall() && !laying_.partner) {
      return "Too small for a full-size player to walk through · Type width and height, such as 1.5 2.5";
    }
    return laying_.partner ? "It keeps the proportions of " + laying_.partner->id + " · Type its width"
                           : "Type width and height, such as 1.5 2.5";
  }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    if (const auto point = laying_.plane.pointAt(scope, pointer.pixel)) to_ = laying_.plane.snapped(scope, *point);
    const ToolContext first = start_.scope(scope);
    opening_ = asked(first, typed);
    Draft draft = start_.draft;
    if (!laying_.edit(first, opening_)(draft)) return {};
    return draft;
  }

  void sketch(const ToolContext& scope, OverlayBuilder& book) const override {
    laying_.plane.sketchGrid(scope, to_, book);
    measure(scope, laying_.plane.passage(), laying_.poseFor(opening_), {opening_.size(), 0}, book);
  }

 private:
  Opening asked(const ToolContext& scope, const std::vector<double>& typed) const {
    const glm::dvec2 from = laying_.point;
    Opening opening = openingBetween(scope, laying_.plane, from, laying_.stands ? glm::dvec2(to_.x, from.y) : to_);
    glm::dvec2 size = opening.size();
    if (laying_.stands) size.y = laying_.clicked(scope).size().y;
    for (int axis = 0; axis < std::min<std::ptrdiff_t>(std::ssize(typed), 2); ++axis) {
      if (typed[axis] > 0) size[axis] = typed[axis];
    }
    if (const auto& model = laying_.partner) {
      const bool byWidth = laying_.stands || !typed.empty();
      size = model->size * (byWidth ? size.x / model->size.x : size.y / model->size.y);
    }
    // The sill stays, and so does the side at which the drag began.
    if (to_.x < from.x) opening.low.x = opening.high.x - size.x;
    return {opening.low, opening.low + size};
  }

  DragStart start_;
  Laying laying_;
  glm::dvec2 to_;
  Opening opening_;
};

}  // namespace

std::string OpeningTool::hint(const ToolContext& scope, const PointerInput& aim) const {
  const auto laying = Laying::under(scope, aim, makes_);
  if (const auto plane = WorkPlane::under(scope, aim.pixel); !laying && plane && plane->host()) {
    return plane->host()->id + " cannot be cut, but a portal can be laid on it · Esc: back to selecting";
  }
  if (!laying) return "Point at a wall, a floor or a ceiling · Esc: back to selecting";
  const Id place = laying->plane.host() ? laying->plane.host()->id : "the grid";
  if (makes_ == Makes::doorways) return "Drag or click: cut a doorway through " + place + " · Esc: back to selecting";
  std::string hint = "Drag or click: lay a portal on " + place;
  if (const Portal* other = loneSelectedPortal(scope)) hint += " · With Ctrl: paired with " + other->id;
  if (!laying->plane.isWall() && !laying->plane.isCeiling()) hint += " · With Shift: standing up";
  return hint + " · Esc: back to selecting";
}

std::string OpeningTool::hovered(const ToolContext& scope, const PointerInput& aim) const {
  const auto laying = Laying::under(scope, aim, makes_);
  if (!laying) return {};
  return markOf(laying->plane.passage(), laying->plane.inSpace(laying->point)) + (laying->stands ? "s" : "") +
         (laying->partner ? "p" : "");
}

void OpeningTool::sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const {
  const auto laying = aim ? Laying::under(scope, *aim, makes_) : std::nullopt;
  if (!laying) return;
  laying->plane.sketchGrid(scope, laying->point, book);
  const Opening opening = laying->clicked(scope);
  const glm::dvec3 half(opening.size() / 2.0, 0);
  book.through(laying->plane.passage(), renderer::Occlusion::dimmed)
      .lines(placed(boxEdges({-half, half}), laying->poseFor(opening)), laying->partner ? ink::kPaired : ink::kHover);
}

std::optional<NamedEdit> OpeningTool::click(const ToolContext& scope, const PointerInput& aim, bool isDouble) {
  const auto laying = Laying::under(scope, aim, makes_);
  if (!laying || isDouble) return {};
  return NamedEdit{laying->name(), laying->edit(scope, laying->clicked(scope))};
}

std::unique_ptr<Drag> OpeningTool::drag(const ToolContext& scope, const PointerInput& aim) {
  const auto laying = Laying::under(scope, aim, makes_);
  return laying ? std::make_unique<OpeningDrag>(scope, *laying) : nullptr;
}

}  // namespace limen::tools
