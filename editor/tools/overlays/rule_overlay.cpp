#include "editor/tools/overlays/rule_overlay.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// A line is led through at most this many portals, or through one unless its rule stands out.
constexpr int kLongestRoute = 8;
constexpr double kArrowLength = 0.3;

std::vector<const Portal*> routeBetween(const Geometry& geometry, const PlacedEntry& from, const Id& to, int most) {
  std::map<Id, std::vector<const Portal*>> routes{{from.space, {}}};
  std::vector<Id> front{from.space};
  for (int depth = 0; depth < most && !routes.contains(to); ++depth) {
    for (const Id& space : std::exchange(front, {})) {
      std::vector<const Portal*> portals = geometry.portalsOf(space);
      std::ranges::stable_sort(portals, {},
                               [&](const Portal* one) { return glm::distance(one->position, from.position); });
      for (const Portal* portal : portals) {
        const Portal* exit = geometry.visibleExitOf(*portal);
        if (!exit || routes.contains(exit->space)) continue;
        (routes[exit->space] = routes[space]).push_back(portal);
        front.push_back(exit->space);
      }
    }
  }
  return routes[to];
}

class RulePen {
 public:
  RulePen(const ToolContext& scope, OverlayBuilder& book, bool standsOut)
      : scope_(scope), book_(book), standsOut_(standsOut) {}

  /// Through the portals between them. Where none lead there, each gets a stub.
  void join(const PlacedEntry& from, const PlacedEntry& to) {
    const auto route = routeBetween(scope_.geometry, from, to.space, standsOut_ ? kLongestRoute : 1);
    if (route.empty() && from.space != to.space) {
      draw(from.space, from.position, from.position + upOf(scope_.level(), from.space));
      point(to);
      return;
    }
    const PlacedEntry* last = &from;
    for (const Portal* portal : route) {
      draw(last->space, anchorOf(*last), anchorOf(*portal));
      last = scope_.geometry.visibleExitOf(*portal);
    }
    draw(to.space, anchorOf(*last), anchorOf(to));
  }

  void point(const PlacedEntry& to) { draw(to.space, anchorOf(to) + upOf(scope_.level(), to.space), anchorOf(to)); }

  void outline(const Object& moved) {
    pen(moved.space).lines(placed(boxEdges(localBoundsOf(moved)), poseOf(moved)), color());
  }

  void label(const PlacedEntry& thing, const std::string& text) {
    if (const auto way = standsOut_ ? scope_.wayTo(thing.space, thing.position) : std::nullopt) {
      book_.label(*way, thing.position, text, ink::kRule);
    }
  }

 private:
  /// A portal's lies just before it, where it is not cut off by the portal itself.
  glm::dvec3 anchorOf(const PlacedEntry& thing) const {
    const Portal* portal = scope_.level().portals.find(thing.id);
    return portal == &thing ? thing.position + frontOf(*portal) * 0.02 : thing.position;
  }

  glm::vec4 color() const { return ink::faint(ink::kRule, standsOut_ ? 1 : 0.65F); }

  OverlayPen pen(const Id& space) {
    return book_.everywhere(
        space, standsOut_ || scope_.lens.orthographic() ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden);
  }

  void draw(const Id& space, const glm::dvec3& from, const glm::dvec3& to) {
    if (glm::distance(from, to) < kFlushTolerance) return;
    const glm::dmat3 axes = facing(glm::normalize(to - from), upOf(scope_.level(), space));
    const glm::dvec3 tip = glm::mix(from, to, 0.6);
    const double length = std::min(kArrowLength, glm::distance(from, to) / 4);
    Lines lines{{from, to}};
    for (const glm::dvec3& side : {axes[0], -axes[0], axes[1], -axes[1]})
      lines.push_back({tip, tip + (side * 0.3 - axes[2]) * length});
    pen(space).lines(lines, color(), standsOut_ ? 3 : 1.5);
  }

  const ToolContext& scope_;
  OverlayBuilder& book_;
  bool standsOut_;
};

void markRule(const ToolContext& scope, const Rule& rule, bool standsOut, OverlayBuilder& book) {
  const Level& level = scope.level();
  RulePen pen(scope, book, standsOut);
  const Selection watched = watchedBy(rule);
  const PlacedEntry* cause = watched.empty() ? nullptr : findPlaced(level, watched[0]);
  if (cause && !scope.shows(watched[0], *cause)) return;
  if (cause) pen.label(*cause, describeCause(rule));
  for (const Action& action : rule.then) {
    const Selection targets = targetsOf(action);
    const PlacedEntry* target = targets.empty() ? nullptr : findPlaced(level, targets[0]);
    if (!target) continue;
    if (cause && cause != target) {
      pen.join(*cause, *target);
    } else {
      pen.point(*target);
    }
    pen.label(*target, describeAction(action));
    const auto* move = action.as<MoveAction>();
    if (const Object* object = move ? level.objects.find(move->object) : nullptr) {
      Object moved = *object;
      moved.position += move->offset;
      pen.join(*object, moved);
      pen.outline(moved);
    }
  }
}

}  // namespace

void markRules(const ToolContext& scope, OverlayBuilder& book) {
  if (scope.level().rules.empty()) return;
  const std::set<Ref> selected(scope.selection.begin(), scope.selection.end());
  const auto isSelected = [&](const Ref& ref) { return selected.contains(ref); };
  for (const Rule* rule : scope.level().rules.inOrder()) {
    const auto touches = [&](const Action& action) { return std::ranges::any_of(targetsOf(action), isSelected); };
    const bool standsOut =
        !selected.empty() && (isSelected(refOf(*rule)) || std::ranges::any_of(watchedBy(*rule), isSelected) ||
                              std::ranges::any_of(rule->then, touches));
    markRule(scope, *rule, standsOut, book);
  }
}

}  // namespace limen::tools
