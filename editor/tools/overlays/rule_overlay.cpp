#include "editor/tools/overlays/rule_overlay.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/render_conversion.h"

namespace limen::tools {
namespace {

/// The most portals that a highlighted rule's arrow is routed through. Other rules' arrows pass at most one.
constexpr int kMaxRouteLength = 8;
constexpr double kArrowLength = 0.3;

std::vector<const Portal*> routeBetween(const Geometry& geometry, const PlacedEntry& from, const Id& to,
                                        int maxLength) {
  std::map<Id, std::vector<const Portal*>> routes{{from.space, {}}};
  std::vector<Id> frontier{from.space};
  for (int depth = 0; depth < maxLength && !routes.contains(to); ++depth) {
    for (const Id& space : std::exchange(frontier, {})) {
      std::vector<const Portal*> portals = geometry.portalsOf(space);
      std::ranges::stable_sort(portals, {},
                               [&](const Portal* one) { return glm::distance(one->position, from.position); });
      for (const Portal* portal : portals) {
        const Portal* exit = geometry.effectiveExitOf(*portal);
        if (!exit || routes.contains(exit->space)) continue;
        (routes[exit->space] = routes[space]).push_back(portal);
        frontier.push_back(exit->space);
      }
    }
  }
  return routes[to];
}

class ConnectionPen {
 public:
  ConnectionPen(const ToolContext& context, OverlayBuilder& overlay, bool isHighlighted,
                const glm::vec4& color = colors::kRule)
      : context_(context), overlay_(overlay), isHighlighted_(isHighlighted), color_(color) {}

  /// Routes the arrow through portals. If there is no route, each end gets a short stub.
  void drawConnection(const PlacedEntry& from, const PlacedEntry& to) {
    const auto route = routeBetween(context_.geometry, from, to.space, isHighlighted_ ? kMaxRouteLength : 1);
    if (route.empty() && from.space != to.space) {
      drawArrow(from.space, from.position, from.position + upOf(context_.level(), from.space));
      drawStub(to);
      return;
    }
    const PlacedEntry* last = &from;
    for (const Portal* portal : route) {
      drawArrow(last->space, anchorOf(*last), anchorOf(*portal));
      last = context_.geometry.effectiveExitOf(*portal);
    }
    drawArrow(to.space, anchorOf(*last), anchorOf(to));
  }

  void drawStub(const PlacedEntry& to) {
    drawArrow(to.space, anchorOf(to) + upOf(context_.level(), to.space), anchorOf(to));
  }

  void addLabel(const PlacedEntry& entry, const std::string& text) {
    if (const auto path = isHighlighted_ ? context_.findPathTo(entry.space, entry.position) : std::nullopt) {
      overlay_.addLabel(*path, entry.position, text, color_);
    }
  }

 private:
  /// A portal's anchor lies just in front of it, so that the portal does not clip the line.
  glm::dvec3 anchorOf(const PlacedEntry& entry) const {
    const Portal* portal = context_.level().portals.find(entry.id);
    return portal == &entry ? entry.position + frontOf(*portal) * 0.02 : entry.position;
  }

  glm::vec4 color() const { return colors::withAlpha(color_, isHighlighted_ ? 1 : 0.65F); }

  OverlayPen pen(const Id& space) { return overlay_.penInSpace(space, overlay_.markerOcclusion(isHighlighted_)); }

  void drawArrow(const Id& space, const glm::dvec3& from, const glm::dvec3& to) {
    if (glm::distance(from, to) < kFlushTolerance) return;
    const glm::dmat3 axes = lookRotation(glm::normalize(to - from), upOf(context_.level(), space));
    const glm::dvec3 tip = glm::mix(from, to, 0.6);
    const double length = std::min(kArrowLength, glm::distance(from, to) / 4);
    Lines lines{{from, to}};
    for (const glm::dvec3& side : {axes[0], -axes[0], axes[1], -axes[1]})
      lines.push_back({tip, tip + (side * 0.3 - axes[2]) * length});
    pen(space).drawLines(lines, color(), isHighlighted_ ? 3 : 1.5);
  }

  const ToolContext& context_;
  OverlayBuilder& overlay_;
  bool isHighlighted_;
  glm::vec4 color_;
};

/// `members` is filled in when it is first needed.
void drawRule(const ToolContext& context, const Rule& rule, bool isHighlighted, std::optional<GroupMembers>& members,
              OverlayBuilder& overlay) {
  const Level& level = context.level();
  ConnectionPen pen(context, overlay, isHighlighted);
  const Selection watched = watchedBy(rule);
  const PlacedEntry* trigger = watched.empty() ? nullptr : findPlaced(level, watched[0]);
  if (trigger && !context.isShown(watched[0], *trigger)) return;
  if (trigger) pen.addLabel(*trigger, describeTrigger(rule));
  for (const Action& action : rule.then) {
    const Selection targets = targetsOf(action);
    const bool isGroup = !targets.empty() && targets[0].kind == Kind::group;
    if (isGroup && !members) members = membersByGroup(level);
    const Selection& entries = isGroup ? (*members)[targets[0].key] : targets;
    const PlacedEntry* target = entries.empty() ? nullptr : findPlaced(level, entries[0]);
    if (!target) continue;
    if (trigger && trigger != target) {
      pen.drawConnection(*trigger, *target);
    } else {
      pen.drawStub(*target);
    }
    pen.addLabel(*target, describeAction(action));
    if (const auto* move = action.as<MoveAction>()) {
      PlacedEntry moved = *target;
      moved.position += move->offset;
      pen.drawConnection(*target, moved);
    }
  }
}

}  // namespace

void drawEntityReferences(const ToolContext& context, OverlayBuilder& overlay) {
  const Level& level = context.level();
  const std::set<Ref> selected =
      level.entities.empty() ? std::set<Ref>() : std::set(context.selection.begin(), context.selection.end());
  level.entities.forEach([&](const Entity& entity) {
    for (const EntityField& field : fieldsOf(level, entity)) {
      const std::string* id = field.type == FieldType::reference ? customValueOf(entity, field.name) : nullptr;
      const std::optional<Ref> target = id ? findEntityTarget(level, *id) : std::nullopt;
      if (!target || !context.isShown(refOf(entity), entity)) continue;
      PlacedEntry middle;
      if (target->kind == Kind::group) {
        middle.space = spaceOf(level, *target);
        const Aabb bounds = boundsOf(level, {*target}, middle.space);
        if (bounds.empty()) continue;
        middle.position = bounds.centre();
      }
      const PlacedEntry& end = target->kind == Kind::group ? middle : *findPlaced(level, *target);
      const glm::vec3 color = glm::vec3(scene::rgbOf(level.entityTypes.find(entity.type)->color)) / 255.0F;
      ConnectionPen pen(context, overlay, selected.contains(refOf(entity)) || selected.contains(*target), {color, 1});
      pen.drawConnection(entity, end);
      if (selected.size() == 1) pen.addLabel(end, field.name);
    }
  });
}

void drawRules(const ToolContext& context, OverlayBuilder& overlay) {
  if (context.level().rules.empty()) return;
  const std::set<Ref> selected(context.selection.begin(), context.selection.end());
  const auto isSelected = [&](const Ref& ref) { return selected.contains(ref); };
  std::optional<GroupMembers> members;
  for (const Rule* rule : context.level().rules.inOrder()) {
    const auto touches = [&](const Action& action) { return std::ranges::any_of(targetsOf(action), isSelected); };
    const bool isHighlighted =
        !selected.empty() && (isSelected(refOf(*rule)) || std::ranges::any_of(watchedBy(*rule), isSelected) ||
                              std::ranges::any_of(rule->then, touches));
    drawRule(context, *rule, isHighlighted, members, overlay);
  }
}

}  // namespace limen::tools
