#include "editor/tools/brushes/vertex_tool.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/refusable_drag.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {
namespace {

constexpr double kHandleGrabPixels = 9;
/// Beyond this many, the selected objects' handles would hide them.
constexpr std::size_t kMaxHandles = 4000;
const glm::vec4 kHandleColor{0.35, 0.75, 1, 1};

/// Of the selected objects that are in the space of the last one.
std::vector<Component> allComponentsOf(const Level& level, const Selection& selection) {
  const std::vector<const Object*> objects = reshapableIn(level, selection);
  std::vector<Component> components;
  for (const Object* object : objects) {
    if (object->space == objects.back()->space && components.size() < kMaxHandles)
      std::ranges::move(componentsOf(*object), std::back_inserter(components));
  }
  return components;
}

bool includes(const std::vector<Component>& components, const Component& component) {
  return std::ranges::any_of(components, std::bind_front(isSameComponent, std::cref(component)));
}

/// A knob in the middle of each component.
class VertexHandles {
 public:
  explicit VertexHandles(const ToolContext& context)
      : context_(context), components_(allComponentsOf(context.level(), context.selection)) {
    if (components_.empty()) return;
    const Id& space = reshapableIn(context.level(), context.selection).back()->space;
    if (space == context.space) path_ = {space};
    const std::size_t stride = 1 + components_.size() / 32;
    for (std::size_t index = 0; index < components_.size(); index += stride) {
      const std::optional<PortalPath> path = context.findPathTo(space, meanOf(components_[index]));
      if (!path) continue;
      path_ = path;
      break;
    }
  }

  const std::optional<PortalPath>& path() const { return path_; }
  const std::vector<Component>& components() const { return components_; }
  std::optional<glm::dvec2> pixelOf(const Component& component) const {
    return path_ ? context_.cameraIn(*path_).pixelOf(meanOf(component)) : std::nullopt;
  }

  /// Those under the pointer: the nearest to the camera, or in an orthographic view all of its kind that lie behind it
  /// too.
  std::vector<Component> at(const glm::dvec2& pixel) const {
    std::vector<Component> found;
    for (const Component& component : components_) {
      const std::optional<glm::dvec2> shown = pixelOf(component);
      if (shown && glm::distance(*shown, pixel) <= kHandleGrabPixels) found.push_back(component);
    }
    if (found.empty()) return found;
    const glm::dvec3 eye = context_.cameraIn(*path_).eye();
    std::ranges::stable_sort(found, {}, [&](const Component& component) {
      return std::tuple(std::round(glm::distance(*pixelOf(component), pixel) / 3),
                        std::min<std::size_t>(component.size(), 3), glm::distance(meanOf(component), eye));
    });
    std::erase_if(found, [&, first = found[0]](const Component& component) {
      const bool isBehind = context_.camera.orthographic() && component.size() == first.size() &&
                            glm::distance(*pixelOf(component), *pixelOf(first)) < 0.01;
      return !isBehind && !isSameComponent(component, first);
    });
    return found;
  }

  void draw(const std::vector<Component>& selected, const std::vector<Component>& hovered,
            OverlayBuilder& overlay) const {
    if (!path_) return;
    std::array<std::vector<glm::dvec3>, 2> points;  // vertices, and the rest
    for (const Component& component : components_) points.at(component.size() > 1 ? 1 : 0).push_back(meanOf(component));
    overlay.drawKnobs(*path_, points[0], kHandleColor, 4.5);
    overlay.drawKnobs(*path_, points[1], colors::withAlpha(kHandleColor, 0.6), 2.5);
    for (const auto& [list, color] : {std::pair(&selected, colors::kUnlinked), std::pair(&hovered, colors::kHover)}) {
      for (const Component& component : *list) {
        overlay.drawKnobs(*path_, {meanOf(component)}, color);
        if (component.size() > 1) overlay.penOnTop(*path_).drawLines(lineLoop(component), color, 3);
      }
    }
  }

 private:
  const ToolContext& context_;
  std::vector<Component> components_;
  std::optional<PortalPath> path_;
};

class VertexDrag : public RefusableDrag {
 public:
  /// With `splits`, it adds a vertex to the grabbed edge or face instead of moving the selected components.
  VertexDrag(const ToolContext& context, const DragTarget& target, std::vector<Component>& selected, Component grabbed,
             bool splits)
      : RefusableDrag(context, target),
        selected_(selected),
        moved_(selected),
        grabbed_(std::move(grabbed)),
        splits_(splits) {
    for (const Component& component : allComponentsOf(context.level(), context.selection)) {
      if (component.size() == 1 && !isSameComponent(component, grabbed_)) otherVertices_.push_back(component[0]);
    }
    for (const Object* object : reshapableIn(context.level(), context.selection)) {
      if (object->hasCorners() && includes(componentsOf(*object), grabbed_))
        baseNormal_ = rotationMatrix(object->rotation)[1];
    }
  }

  std::string name() const override { return splits_ ? "Add Vertex" : "Move Vertices"; }
  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    VertexHandles(context).draw(selected_, {}, overlay);
    RefusableDrag::drawOverlay(context, overlay);
  }

 private:
  std::string usage() const override {
    return "Drop a vertex on another to merge them · Hold Shift: one axis · Hold Alt: toward the camera · Type a "
           "distance, or X Y Z";
  }

  std::optional<glm::dvec3> offsetFor(const ToolContext& context, const Pointer& pointer) const {
    const glm::dmat3 basis = context.basisIn(target_.path);
    const renderer::ViewCamera camera = context.cameraIn(target_.path);
    const glm::dvec3& point = target_.point;
    // A vertex snaps to another that is under the pointer.
    for (const glm::dvec3& vertex :
         grabbed_.size() == 1 && !camera.orthographic() ? otherVertices_ : std::vector<glm::dvec3>()) {
      const std::optional<glm::dvec2> shown = camera.pixelOf(vertex);
      if (shown && glm::distance(*shown, pointer.pixel) < kHandleGrabPixels / 2 && !pointer.shift)
        return vertex - point;
    }
    std::optional<glm::dvec3> movement = movementIn(context, target_.path, point, basis, pointer);
    if (pointer.alt) {
      const glm::dvec3 axis = nearestAxis(basis, camera.directionTo(point));
      movement = axis * distanceAlongAxis(context, target_.path, {point, axis}, pointer.pixel) * basis;
    } else if (baseNormal_ && !camera.orthographic()) {
      const Ray ray = context.rayAt(pointer.pixel, target_.path);
      const std::optional<double> distance = distanceTo(ray, Plane::through(point, *baseNormal_));
      movement = distance ? std::optional((ray.at(*distance) - point) * basis) : std::nullopt;
      if (movement && pointer.shift) *movement *= glm::abs(axisOf(faceToward(*movement)));
    }
    if (!movement) return {};
    // A single vertex lands on the grid. An edge or a face moves by whole steps.
    const glm::dvec3 origin = grabbed_.size() == 1 || splits_ ? point * basis : glm::dvec3(0);
    for (int axis = 0; axis < 3; ++axis) {
      double& value = (*movement)[axis];
      value = context.snapping.length(value) == 0 ? 0 : context.snapping.length(origin[axis] + value) - origin[axis];
    }
    return basis * *movement;
  }

  Result<> apply(Draft& draft, const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const glm::dmat3 basis = context.basisIn(target_.path);
    glm::dvec3 offset = offsetFor(context, pointer).value_or(glm::dvec3(0));
    if (typed.size() == 1) offset = nearestAxis(basis, offset) * typed[0];
    if (typed.size() > 1) offset = basis * glm::dvec3(typed[0], typed[1], typed.size() > 2 ? typed[2] : 0);
    if (baseNormal_) offset -= *baseNormal_ * glm::dot(offset, *baseNormal_);
    label_ = formatMetres(glm::length(offset));
    const Id& space = target_.path.space;
    if (glm::length(offset) > kEpsilon) {
      const Result<> moved = splits_ ? addVertex(draft, space, grabbed_, target_.point + offset)
                                     : moveComponents(draft, space, moved_, offset);
      if (!moved) return moved;
    }
    selected_ = splits_ ? std::vector<Component>{{target_.point}} : moved_;
    for (Component& component : selected_) {
      for (glm::dvec3& point : component) point += offset;
    }
    return {};
  }

  std::vector<Component>& selected_;
  std::vector<Component> moved_;
  Component grabbed_;
  bool splits_;
  std::vector<glm::dvec3> otherVertices_;
  std::optional<glm::dvec3> baseNormal_;  // of a shape with corners
};

class VertexMarquee : public Drag {
 public:
  VertexMarquee(const PointerInput& input, std::vector<Component>& selected)
      : corners_{input.pixel, input.pixel},
        selected_(selected),
        kept_(input.control ? selected : std::vector<Component>()) {}

  std::string name() const override { return "Select"; }
  std::string hint() const override { return "Selects the vertices in the box · Hold Shift: edges · Hold Alt: faces"; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer,
                              const TypedNumbers& /*typed*/) override {
    corners_[1] = pointer.pixel;
    const std::size_t kind = pointer.alt ? 3 : pointer.shift ? 2 : 1;
    const VertexHandles handles(context);
    selected_ = kept_;
    for (const Component& component : handles.components()) {
      const std::optional<glm::dvec2> shown = handles.pixelOf(component);
      const bool isInside =
          shown && glm::clamp(*shown, glm::min(corners_[0], corners_[1]), glm::max(corners_[0], corners_[1])) == *shown;
      if (isInside && std::min<std::size_t>(component.size(), 3) == kind && !includes(selected_, component))
        selected_.push_back(component);
    }
    return {};
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    VertexHandles(context).draw(selected_, {}, overlay);
    overlay.marquee = corners_;
  }

 private:
  std::array<glm::dvec2, 2> corners_;
  std::vector<Component>& selected_;
  std::vector<Component> kept_;
};

}  // namespace

std::vector<Component> VertexTool::selectedComponents(const Level& level, const Selection& selection) const {
  std::vector<Component> selected = selected_;
  const std::vector<Component> all = selected.empty() ? selected : allComponentsOf(level, selection);
  std::erase_if(selected, [&](const Component& component) { return !includes(all, component); });
  return selected;
}

std::string VertexTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::vector<Component> hovered = VertexHandles(context).at(input.pixel);
  if (hovered.empty())
    return "Click: select a shape · Ctrl+click: add one · Drag: box-select its vertices · Esc: back to selecting";
  if (hovered[0].size() == 1)
    return "Drag: move the vertex · Ctrl+click: add it to the selection · Del: remove the selected ones";
  return std::string("Drag: move the ") + (hovered[0].size() == 2 ? "edge" : "face") +
         " · Ctrl+drag: pull a new vertex out of it · Ctrl+click: add it to the selection";
}

std::string VertexTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const VertexHandles handles(context);
  const std::vector<Component> hovered = handles.at(input.pixel);
  return hovered.empty() ? "" : hoverKeyOf(*handles.path(), meanOf(hovered[0]));
}

void VertexTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const VertexHandles handles(context);
  handles.draw(selectedComponents(context.level(), context.selection),
               input ? handles.at(input->pixel) : std::vector<Component>(), overlay);
}

std::optional<NamedEdit> VertexTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const std::vector<Component> hovered = VertexHandles(context).at(input.pixel);
  selected_ = input.control ? selectedComponents(context.level(), context.selection) : std::vector<Component>();
  for (const Component& component : hovered) {
    if (std::erase_if(selected_, std::bind_front(isSameComponent, component)) == 0) selected_.push_back(component);
  }
  return hovered.empty() ? std::optional(makeSelectEdit(withClickedObject(context, input))) : std::nullopt;
}

std::unique_ptr<Drag> VertexTool::drag(const ToolContext& context, const PointerInput& input) {
  const VertexHandles handles(context);
  const std::vector<Component> hovered = handles.at(input.pixel);
  selected_ = selectedComponents(context.level(), context.selection);
  if (hovered.empty()) return std::make_unique<VertexMarquee>(input, selected_);
  if (!includes(selected_, hovered[0])) selected_ = hovered;
  const DragTarget target{context.selection, *handles.path(), meanOf(hovered[0])};
  return std::make_unique<VertexDrag>(context, target, selected_, hovered[0], input.control && hovered[0].size() > 1);
}

std::optional<NamedEdit> VertexTool::pressKey(const ToolContext& context, ToolKey /*key*/) {
  const std::vector<Component> components = selectedComponents(context.level(), context.selection);
  selected_.clear();
  if (components.empty()) return {};
  const Id space = reshapableIn(context.level(), context.selection).back()->space;
  return NamedEdit{"Remove Vertices", [=](Draft& draft) { return removeComponents(draft, space, components); }};
}

}  // namespace limen::tools
