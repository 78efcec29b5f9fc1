#include "editor/tools/motion/motion_handles.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/tools/motion/motion_drags.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

constexpr double kKnobGrabPixels = 10;
/// A mover with more entries than this has its ghosts drawn as boxes.
constexpr std::size_t kMaxGhostEntries = 64;
const glm::vec4 kGhostColor{0.55, 0.85, 1, 0.9};

}  // namespace

MotionHandles::MotionHandles(const ToolContext& context)
    : context_(context),
      ghosts_(ghostsOf(context.level(), context.selection)),
      turning_(turningMoverOf(context.level(), context.selection)) {
  const Level& level = context.level();
  const auto addOutline = [&](const MotionNode& mover) {
    const auto [found, isNew] = outlines_.try_emplace(mover.ref);
    if (!isNew) return;
    Outline& outline = found->second;
    outline.entries = withFollowers(followersIn(level), withContents(level, {mover.ref}));
    std::erase_if(outline.entries, [](const Ref& ref) { return ref.kind != Kind::object && ref.kind != Kind::portal; });
    for (const Ref& ref : ofKind(outline.entries, Kind::object)) {
      const Object& object = *level.objects.find(ref.key);
      outline.box.include(transformed(localBoundsOf(object), glm::inverse(mover.pivot) * poseOf(object)));
    }
    if (outline.box.empty()) outline.box = Aabb{glm::dvec3(0), glm::dvec3(0)};
  };
  for (const Ghost& ghost : ghosts_) addOutline(ghost.mover);
  if (turning_) addOutline(*turning_);
}

/// In the middle of a ghost. On one that is turned, at the edge that is furthest from the axis.
glm::dvec3 MotionHandles::knobOf(const Ghost& ghost) const {
  const Aabb& box = outlines_.at(ghost.mover.ref).box;
  glm::dvec3 local = box.centre();
  if (ghost.type == Ghost::Type::turn) {
    const glm::dvec3 furthest = glm::mix(box.min, box.max, glm::greaterThanEqual(box.centre(), glm::dvec3(0)));
    glm::dvec3 radial = furthest;
    radial[turnAxisOf(ghost)] = 0;
    const int axis = axisIndexOf(faceToward(radial));
    local[axis] = furthest[axis];
  }
  return transformPoint(ghost.transform() * ghost.mover.pivot, local);
}

std::optional<MotionHandles::Hit> MotionHandles::hitAt(const glm::dvec2& pixel) const {
  const auto knobHit = [&](const Id& space, const glm::dvec3& point, std::optional<std::size_t> ghost) {
    const std::optional<PortalPath> path = context_.findPathTo(space, point);
    const std::optional<glm::dvec2> shown = path ? context_.cameraIn(*path).pixelOf(point) : std::nullopt;
    return shown && glm::distance(*shown, pixel) <= kKnobGrabPixels ? std::optional(Hit{ghost, *path, point, true})
                                                                    : std::nullopt;
  };
  if (auto hit = turning_ ? knobHit(turning_->space, turning_->pivot[3], {}) : std::nullopt) return hit;
  for (std::size_t index = 0; index < ghosts_.size(); ++index) {
    if (auto hit = knobHit(ghosts_[index].mover.space, knobOf(ghosts_[index]), index)) return hit;
  }
  for (std::size_t index = 0; index < ghosts_.size(); ++index) {
    const Ghost& ghost = ghosts_[index];
    const glm::dvec3 knob = knobOf(ghost);
    const std::optional<PortalPath> path = context_.findPathTo(ghost.mover.space, knob);
    if (!path) continue;
    const Ray ray = context_.rayAt(pixel, *path);
    const Ray local = transformed(ray, glm::inverse(ghost.transform() * ghost.mover.pivot));
    const Aabb& box = outlines_.at(ghost.mover.ref).box;
    if (!box.contains(local.origin) && rayIntersects(box, local.origin, local.direction))
      return Hit{index, *path, ray.at(glm::dot(knob - ray.origin, ray.direction))};
  }
  return {};
}

std::string MotionHandles::hint(const Hit& hit) const {
  if (!hit.ghost) return "Drag: move the pivot";
  const Ghost& ghost = ghosts_[*hit.ghost];
  if (ghost.type == Ghost::Type::waypoint) return "Drag: move the waypoint · Ctrl+drag: add one after it";
  return "Drag: change where " + ghost.mover.ref.key + (ghost.type == Ghost::Type::move ? " moves to" : " turns to");
}

void MotionHandles::drawKnob(const Id& space, const glm::dvec3& point, const glm::vec4& color,
                             OverlayBuilder& overlay) const {
  if (const std::optional<PortalPath> path = context_.findPathTo(space, point))
    overlay.drawKnobs(*path, {point}, color);
}

void MotionHandles::drawOverlay(const std::optional<Hit>& hovered, OverlayBuilder& overlay) const {
  Lines route;
  for (std::size_t index = 0; index < ghosts_.size(); ++index) {
    const Ghost& ghost = ghosts_[index];
    const Outline& outline = outlines_.at(ghost.mover.ref);
    const glm::vec4 color = hovered && hovered->ghost == index ? colors::kHover : kGhostColor;
    const glm::dmat4 pose = ghost.transform() * ghost.mover.pivot;
    OverlayPen pen = overlay.penInSpace(ghost.mover.space, renderer::Occlusion::dimmed);
    if (outline.entries.size() > kMaxGhostEntries) {
      pen.drawLines(transformedLines(boxEdges(outline.box), pose), color, 2);
    } else {
      for (const Ref& ref : outline.entries)
        pen.drawLines(transformedLines(wireframeOf(context_.geometry, ref), ghost.transform()), color, 2);
    }
    if (const Object* object =
            ghost.mover.ref.kind == Kind::object ? context_.level().objects.find(ghost.mover.ref.key) : nullptr) {
      for (const Polygon& face :
           transformed(boxSolid(localBoundsOf(*object)), ghost.transform() * poseOf(*object)).faces)
        pen.fillPolygon(face.vertices, colors::withAlpha(color, 0.08));
    }
    drawKnob(ghost.mover.space, knobOf(ghost), color, overlay);
    if (ghost.type != Ghost::Type::waypoint) continue;
    const glm::dvec3 start = knobOf(ghost) - ghost.pose.offset;
    route.push_back({route.empty() ? start : route.back()[1], knobOf(ghost)});
    if (index + 1 < ghosts_.size()) continue;
    if (ghost.mover.path->mode == PathMode::loop) route.push_back({knobOf(ghost), start});
    pen.drawLines(route, kGhostColor, 2.5);
  }
  if (turning_)
    drawKnob(turning_->space, turning_->pivot[3], hovered && !hovered->ghost ? colors::kHover : colors::kRule, overlay);
}

std::unique_ptr<Drag> MotionHandles::drag(const Hit& hit, const PointerInput& input) const {
  // Put the grabbed point on the ray, so that nothing jumps at the first step.
  const Ray ray = context_.rayAt(input.pixel, hit.path);
  const DragTarget target{context_.selection, hit.path, ray.at(glm::dot(hit.point - ray.origin, ray.direction))};
  if (!hit.ghost) return dragPivot(context_, target, *turning_, outlines_.at(turning_->ref).box);
  const Ghost& ghost = ghosts_[*hit.ghost];
  return ghost.type == Ghost::Type::turn ? dragGhostAngle(context_, target, ghost)
                                         : dragGhostOffset(context_, target, ghost, input.control);
}

}  // namespace limen::tools
