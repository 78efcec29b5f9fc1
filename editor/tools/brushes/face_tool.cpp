#include "editor/tools/brushes/face_tool.h"

#include "editor/edits/asset_edits.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/refusable_drag.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

class TextureDrag : public RefusableDrag {
 public:
  enum class Mode { shift, scale, rotate };

  TextureDrag(const ToolContext& context, const PickedSurface& grabbed, std::vector<FaceRef> faces, Mode mode)
      : RefusableDrag(context, {context.selection, grabbed.hit.path, grabbed.hit.point}),
        faces_(std::move(faces)),
        normal_(grabbed.hit.normal),
        mode_(mode),
        mapping_(grabbed.face.isCurved ? planarUvAxes(normal_) : mappingInSpaceOf(context.level(), grabbed.face)) {
    const glm::dmat4 pose = poseOf(*context.level().objects.find(grabbed.face.object));
    Aabb range;
    for (const Polygon& polygon : polygonsOf(context.level(), grabbed.face)) {
      for (const glm::dvec3& vertex : polygon.vertices)
        range.include(glm::dvec3(mapping_.at(transformPoint(pose, vertex)), 0));
    }
    middle_ = range.centre();
  }

  std::string name() const override {
    return std::array{"Shift Texture", "Scale Texture", "Rotate Texture"}.at(static_cast<int>(mode_));
  }

 private:
  std::string usage() const override {
    return std::array{"Type the distances right and up", "Type a factor, or one for each direction",
                      "Type an angle in degrees"}
        .at(static_cast<int>(mode_));
  }

  Result<> apply(Draft& draft, const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const Ray ray = context.rayAt(pointer.pixel, target_.path);
    const std::optional<double> distance = distanceTo(ray, Plane::through(target_.point, normal_));
    const glm::dvec2 from = mapping_.at(target_.point) - middle_;
    const glm::dvec2 to = mapping_.at(distance ? ray.at(*distance) : target_.point) - middle_;
    glm::dvec2 offset(0);
    glm::dvec2 scale(1);
    double degrees = 0;
    if (mode_ == Mode::shift) {
      // Textures need finer steps than shapes do.
      offset =
          glm::dvec2(context.snapping.length((to.x - from.x) * 4), context.snapping.length((to.y - from.y) * 4)) / 4.0;
      if (!typed.empty()) offset = {typed[0], typed.size() > 1 ? -typed[1] : 0};
      label_ = shortNumber(offset.x) + ", " + formatMetres(-offset.y + 0.0);
    } else if (mode_ == Mode::scale) {
      const double factor = glm::length(to) / std::max(glm::length(from), 1e-3);
      scale = glm::dvec2(std::max(0.05, context.snapping.enabled ? std::round(factor * 20) / 20 : factor));
      if (!typed.empty()) scale = {typed[0], typed.back()};
      if (scale.x == 0 || scale.y == 0) return fail("A texture cannot be scaled to nothing.");
      label_ = "×" + shortNumber(scale.x);
    } else {
      const double swept = glm::degrees(std::atan2(from.y * to.x - from.x * to.y, glm::dot(from, to)));
      degrees = typed.empty() ? context.snapping.degrees(swept) : typed[0];
      label_ = shortNumber(degrees) + "°";
    }
    if (offset != glm::dvec2(0) || scale != glm::dvec2(1) || degrees != 0)
      transformTextures(draft.level, faces_, offset, scale, degrees);
    return {};
  }

  std::vector<FaceRef> faces_;
  glm::dvec3 normal_;
  Mode mode_;
  UvAxes mapping_;
  glm::dvec2 middle_{0};
};

void outlineFace(const ToolContext& context, const FaceRef& face, const glm::vec4& color, OverlayBuilder& overlay) {
  const Object* object = context.level().objects.find(face.object);
  if (!object) return;
  Object flat = *object;
  flat.edit().shape = Shape::box;
  const Lines edges = edgesOf(flat, {{}, polygonsOf(context.level(), face)});
  overlay.penInSpace(object->space, renderer::Occlusion::dimmed)
      .drawLines(transformedLines(edges, poseOf(*object)), color, 3);
}

}  // namespace

std::optional<PickedSurface> pickFace(const ToolContext& context, const glm::dvec2& pixel) {
  const std::optional<RayHit> hit = pickSurface(context, pixel);
  const Object* object = hit ? context.level().objects.find(hit->entry.key) : nullptr;
  if (!object || object->shape() == Shape::mesh) return {};
  Polygon local = localFaceOf(*object, *hit);
  if (!object->cut())
    return hit->face == Face::exposed
               ? std::nullopt
               : std::optional(PickedSurface{{object->id, local.plane, local.face, local.curved}, *hit});
  for (const Polygon& face : context.geometry.csgOf(*object)->surface) {
    if (glm::dot(face.plane.normal, local.plane.normal) < -1 + 1e-9 &&
        std::abs(face.plane.offset + local.plane.offset) < kFlushTolerance)
      return PickedSurface{{object->id, face.plane, face.face, face.curved, context.raycastAt(pixel).hit->entry.key},
                           *hit};
  }
  return {};
}

void FaceTool::select(std::vector<FaceRef> faces) {
  selected_ = std::move(faces);
  lastHit_.reset();
}

void FaceTool::select(const ToolContext& context, const PickedSurface& picked) {
  std::erase(selected_, picked.face);
  selected_.push_back(picked.face);
  lastHit_ = picked.hit;
  lastViewerSpace_ = context.space;
}

glm::dmat4 FaceTool::warpTo(const ToolContext& context, const PickedSurface& target) const {
  if (lastHit_ && lastViewerSpace_ == context.space) {
    // Where one face was picked in a mirror, the texture runs on as if both had been picked directly.
    const glm::dmat4 seen = target.hit.path.warp * glm::inverse(lastHit_->path.warp);
    if (!isReflection(seen)) return seen;
  }
  // The camera has gone to another space since, so use the portal that is nearest to both faces.
  const Level& level = context.level();
  const Object& source = *level.objects.find(selected_.back().object);
  glm::dmat4 warp(1);
  double nearest = source.space == target.hit.path.space ? 0 : std::numeric_limits<double>::infinity();
  for (const Portal* portal : context.geometry.portalsOf(source.space)) {
    const Portal* exit = exitOf(level, *portal);
    if (!exit || exit->space != target.hit.path.space) continue;
    const double distance = glm::distance(portal->position, lastHit_ ? lastHit_->point : source.position) +
                            glm::distance(exit->position, target.hit.point);
    if (distance >= nearest) continue;
    nearest = distance;
    warp = warpOf(*portal, *exit);
  }
  return warp;
}

std::string FaceTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedSurface> picked = pickFace(context, input.pixel);
  if (!picked) return "Point at a face · Esc: back to selecting";
  return "Click: select · Shift+click: paint · Alt+click: continue the selected face's texture · Ctrl+Shift+click: "
         "pick up · Drag: shift · With Shift: scale · With Alt: rotate";
}

std::string FaceTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedSurface> picked = pickFace(context, input.pixel);
  if (!picked) return {};
  return picked->face.object +
         (picked->face.isCurved ? "" : hoverKeyOf({}, picked->face.plane.normal * (picked->face.plane.offset + 1e3)));
}

void FaceTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  if (const std::optional<PickedSurface> picked = input ? pickFace(context, input->pixel) : std::nullopt)
    outlineFace(context, picked->face, colors::kHover, overlay);
  for (const FaceRef& face : selected_) outlineFace(context, face, colors::kUnlinked, overlay);
}

std::optional<NamedEdit> FaceTool::click(const ToolContext& context, const PointerInput& input, bool isDouble) {
  const std::optional<PickedSurface> picked = pickFace(context, input.pixel);
  if (!picked) {
    if (!input.control) selected_.clear();
    return {};
  }
  const FaceRef face = picked->face;
  if (input.shift && input.control) {
    onPickUp_(materialOf(context.level(), face));
    return {};
  }
  if (input.shift) {
    return NamedEdit{"Paint", [face, material = context.material](Draft& draft) -> Result<> {
                       if (!material) return fail("Choose a material in the Materials dock first.");
                       paintFace(draft.level, face, useMaterial(draft.level, material));
                       return {};
                     }};
  }
  if (input.alt && !selected_.empty() && context.level().objects.contains(selected_.back().object)) {
    NamedEdit edit{"Continue Texture",
                   [source = selected_.back(), face, warp = warpTo(context, *picked)](Draft& draft) -> Result<> {
                     continueTexture(draft.level, source, face, warp);
                     return {};
                   }};
    // The next click then carries on from this face.
    selected_.clear();
    select(context, *picked);
    return edit;
  }
  if (input.control && !isDouble && std::erase(selected_, face) > 0) return {};
  if (!input.control) selected_.clear();
  for (FaceRef other : isDouble ? facesOf(*context.level().objects.find(face.object)) : std::vector<FaceRef>()) {
    other.host = face.host;
    if (std::ranges::count(selected_, other) == 0) selected_.push_back(other);
  }
  select(context, *picked);
  return makeSelectEdit({});
}

std::unique_ptr<Drag> FaceTool::drag(const ToolContext& context, const PointerInput& input) {
  const std::optional<PickedSurface> picked = pickFace(context, input.pixel);
  if (!picked) return nullptr;
  if (std::ranges::count(selected_, picked->face) == 0) selected_.clear();
  select(context, *picked);
  using Mode = TextureDrag::Mode;
  return std::make_unique<TextureDrag>(context, *picked, selected_,
                                       input.shift ? Mode::scale
                                       : input.alt ? Mode::rotate
                                                   : Mode::shift);
}

}  // namespace limen::tools
