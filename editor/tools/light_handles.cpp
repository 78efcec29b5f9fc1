#include "editor/tools/light_handles.h"

#include "editor/edits/transform/transform.h"
#include "editor/tools/overlays/measurements.h"

namespace limen::tools {
namespace {

constexpr double kLightKnobGrabPixels = 10;
/// The camera is usually inside the range, so its knob is at a fixed screen offset from the light.
constexpr glm::dvec2 kRangeKnobPixels{-105, -105};
constexpr int kLightCircleSides = 48;
const glm::vec4 kLightHandleColor{0.2, 0.75, 1, 1};

/// The circle where a spot's cone is this far from the light, with four lines to it.
Lines coneLines(const Light& light, double distance) {
  const double halfAngle = glm::radians(light.angle / 2);
  const glm::dmat4 pose = poseOf(light) * translation({0, 0, -distance * std::cos(halfAngle)});
  Lines lines = transformedLines(circle(distance * std::sin(halfAngle), kLightCircleSides), pose);
  for (int side = 0; side < kLightCircleSides; side += kLightCircleSides / 4)
    lines.push_back({light.position, lines[side][0]});
  return lines;
}

class LightDrag : public Drag {
 public:
  LightDrag(const ToolContext& context, const Light& light, PortalPath path, const LightHandles::Knob& knob)
      : start_(context.draft()), light_(light), path_(std::move(path)), knob_(knob), labelPoint_(knob.point) {}

  std::string name() const override {
    return std::array{"Change Range", "Aim Light", "Change Angle"}[static_cast<std::size_t>(knob_.type)];
  }
  std::string hint() const override {
    return std::array{"Away from the light: further · Type a range", "Point at what it is to shine on",
                      "Type the full angle"}[static_cast<std::size_t>(knob_.type)];
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    Light light = light_;
    const Ray ray = context.rayAt(pointer.pixel, path_);
    const glm::dvec3 facing = context.cameraIn(path_).eyePlane();
    const std::optional<double> distance = distanceTo(ray, Plane::through(knob_.point, facing));
    if (!distance) return {};
    labelPoint_ = ray.at(*distance);
    const glm::dvec3 offset = labelPoint_ - light.position;
    if (glm::length(offset) < kEpsilon) return {};

    if (knob_.type == LightHandles::Type::range) {
      const double factor = std::pow(glm::length(offset) / glm::distance(knob_.point, light.position), 1.5);
      light.range =
          typed.empty() ? context.snapping.size(std::max(light.range, 0.1) * factor) : std::max(typed[0], 0.0);
      label_ = formatMetres(light.range);
    } else if (knob_.type == LightHandles::Type::angle) {
      const double cosine = glm::dot(glm::normalize(offset), -rotationMatrix(light.rotation)[2]);
      light.angle =
          std::clamp(typed.empty() ? std::round(2 * glm::degrees(std::acos(std::clamp(cosine, -1.0, 1.0)))) : typed[0],
                     1.0, 180.0);
      label_ = shortNumber(light.angle) + "°";
    } else {
      // A surface beyond a further portal is aimed at where it appears to be.
      const RaycastResult cast = context.raycastAt(pointer.pixel);
      if (cast.hit) labelPoint_ = transformPoint(path_.warp * glm::inverse(cast.hit->path.warp), cast.hit->point);
      if (glm::distance(labelPoint_, light.position) < kEpsilon) return {};
      const glm::dmat3 rotation =
          lookRotation(glm::normalize(light.position - labelPoint_), upOf(context.level(), light.space));
      light.rotation = glm::round(eulerAnglesOf(rotation) * 10.0) / 10.0;
    }
    Draft draft = start_;
    draft.level.lights.put(light);
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    LightHandles(context).drawOverlay(nullptr, overlay);
    overlay.drawKnobs(path_, {labelPoint_}, colors::kSelected);
    if (!label_.empty()) overlay.addLabel(path_, labelPoint_, label_, colors::kSelected);
  }

 private:
  Draft start_;
  Light light_;
  PortalPath path_;
  LightHandles::Knob knob_;
  glm::dvec3 labelPoint_;
  std::string label_;
};

}  // namespace

LightHandles::LightHandles(const ToolContext& context) : context_(context) {
  if (context.selection.size() != 1 || context.selection[0].kind != Kind::light) return;
  light_ = context.level().lights.find(context.selection[0].key);
  if (!light_) return;
  const Light& light = *light_;
  const glm::dmat3 axes = rotationMatrix(light.rotation);
  const RaycastResult cast = raycast(context.geometry, light.space, {light.position, -axes[2]},
                                     {.ignores = context.raycastOptions.ignores, .throughPortals = false});
  aimDistance_ = std::min(light.range, cast.hit ? glm::distance(cast.hit->point, light.position) : light.range);
  const glm::dvec3 aim = light.position - axes[2] * aimDistance_;

  path_ = context.findPathTo(light.space, light.position);
  if (!path_ && light.type == LightType::spot) path_ = context.findPathTo(light.space, aim);
  if (!path_ || isLocked(context.level(), light)) return;
  const renderer::ViewCamera camera = context.cameraIn(*path_);
  if (const std::optional<glm::dvec2> pixel = camera.pixelOf(light.position)) {
    // It goes to the other side rather than off the screen.
    const glm::dvec2 side =
        glm::mix(glm::dvec2(1), glm::dvec2(-1), glm::lessThan(*pixel + kRangeKnobPixels, glm::dvec2(20)));
    const glm::dvec2 pixels = kRangeKnobPixels * side * glm::dvec2(1, -1);
    knobs_.push_back({Type::range, light.position + glm::dvec3(pixels * camera.pixelSizeAt(light.position), 0) *
                                                        glm::dmat3(camera.viewMatrix())});
  }
  if (light.type != LightType::spot) return;
  knobs_.push_back({Type::aim, aim});
  // On the side of the cone that is seen in profile.
  glm::dvec3 sideways = glm::cross(glm::normalize(camera.directionTo(aim)), axes[2]);
  sideways = glm::length(sideways) < 1e-3 ? axes[0] : glm::normalize(sideways);
  const double halfAngle = glm::radians(light.angle / 2);
  knobs_.push_back(
      {Type::angle, light.position + (sideways * std::sin(halfAngle) - axes[2] * std::cos(halfAngle)) * aimDistance_});
}

const LightHandles::Knob* LightHandles::knobAt(const glm::dvec2& pixel) const {
  const auto found = std::ranges::find_if(knobs_, [&](const Knob& knob) {
    const std::optional<glm::dvec2> shown = path_ ? context_.cameraIn(*path_).pixelOf(knob.point) : std::nullopt;
    return shown && glm::distance(*shown, pixel) <= kLightKnobGrabPixels;
  });
  return found == knobs_.end() ? nullptr : &*found;
}

std::string LightHandles::hint(const Knob& knob) {
  return std::array{"Drag: change the light's range", "Drag: aim the light",
                    "Drag: widen or narrow the cone"}[static_cast<std::size_t>(knob.type)];
}

void LightHandles::drawOverlay(const Knob* hovered, OverlayBuilder& overlay) const {
  if (!light_) return;
  OverlayPen pen = overlay.penInSpace(light_->space, renderer::Occlusion::dimmed);
  const glm::vec4 faint = colors::withAlpha(kLightHandleColor, 0.5);
  if (light_->type == LightType::spot) {
    pen.drawLines(coneLines(*light_, light_->range), faint);
    pen.drawLines(coneLines(*light_, aimDistance_), kLightHandleColor);
  } else {
    for (const glm::dvec3& turn : {glm::dvec3(0), {90, 0, 0}, {0, 90, 0}})
      pen.drawLines(transformedLines(circle(light_->range, kLightCircleSides), poseOf(light_->position, turn)), faint);
  }
  if (!path_) return;
  for (const Knob& knob : knobs_) {
    overlay.penOnTop(*path_).drawLines({{light_->position, knob.point}}, faint, 1);
    overlay.drawKnobs(*path_, {knob.point}, &knob == hovered ? colors::kHover : kLightHandleColor);
    if (knob.type == Type::range)
      overlay.addLabel(*path_, knob.point, "range " + formatMetres(light_->range), kLightHandleColor);
  }
}

std::unique_ptr<Drag> LightHandles::drag(const Knob& knob) const {
  return path_ ? std::make_unique<LightDrag>(context_, *light_, *path_, knob) : nullptr;
}

}  // namespace limen::tools
