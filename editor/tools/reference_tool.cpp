#include "editor/tools/reference_tool.h"

#include "editor/edits/custom_properties.h"
#include "editor/edits/property_edits.h"
#include "editor/engine/level/entity_values.h"
#include "editor/tools/picking.h"

namespace limen::tools {

ReferenceTool::ReferenceTool(Selection entities, const EntityField& field)
    : owners_(std::move(entities)), property_(propertyOf(field)), isField_(true) {}

bool ReferenceTool::canPick(const Property& property) {
  return property.type == PropertyType::id && isSpaceEntry(property.refKind);
}

std::optional<Ref> ReferenceTool::targetUnder(const ToolContext& context, const PointerInput& input) const {
  const Kind kind = property_.refKind;
  std::optional<RayHit> hit = input.labelTarget;
  // An entity's marker must not hide a target that stands inside it.
  if (!hit && isField_ && !owners_.empty()) hit = pick(context.ignoring(owners_[0]), input.pixel);
  if (!hit && !isField_) hit = kind == Kind::portal ? pickPortal(context, input.pixel) : pick(context, input.pixel);
  // A wireframe in front of an object does not hide it.
  if (kind == Kind::object && hit && hit->entry.kind != kind) hit = pickSurface(context, input.pixel);
  if (!hit) return {};
  if (isField_)
    return std::ranges::count(kEntityTargetKinds, hit->entry.kind) > 0 ? std::optional(hit->entry) : std::nullopt;
  const Ref ref = kind == Kind::group ? selectionTarget(context.level(), {}, hit->entry) : hit->entry;
  return ref.kind == kind ? std::optional(ref) : std::nullopt;
}

std::string ReferenceTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<Ref> target = targetUnder(context, input);
  const bool isWireframe = property_.refKind == Kind::volume || property_.refKind == Kind::light;
  const std::string wanted =
      "Click the " + std::string(isField_ ? "target" : nameOf(property_.refKind)) + (isWireframe ? "'s outline" : "");
  return (target ? "Click: choose " + findEntry(context.level(), *target)->id : wanted) + " · Esc: back to selecting";
}

std::string ReferenceTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  return targetUnder(context, input).value_or(Ref()).key;
}

void ReferenceTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<Ref> target = input ? targetUnder(context, *input) : std::nullopt;
  if (!target) return;
  OverlayPen pen = overlay.penInSpace(spaceOf(context.level(), *target), renderer::Occlusion::dimmed);
  for (const Ref& ref : withContents(context.level(), {*target}))
    pen.drawLines(wireframeOf(context.geometry, ref), colors::kRule, 3);
}

std::optional<NamedEdit> ReferenceTool::click(const ToolContext& context, const PointerInput& input,
                                              bool /*isDouble*/) {
  const std::optional<Ref> target = targetUnder(context, input);
  if (!target) return {};
  return NamedEdit{
      "Change " + property_.label,
      [owners = owners_, property = property_, isField = isField_, target](Draft& draft) -> Result<> {
        const SpaceEntry entry = *findSpaceEntry(draft.level, *target);
        if (isField) {
          setCustomProperty(draft.level, owners, property.key, entry.id);
          return {};
        }
        if (target->kind == Kind::light) {
          if (Result<> set = setProperty(draft.level, owners, *findProperty(Kind::action, "space"), entry.space); !set)
            return set;
        }
        return setProperty(draft.level, owners, property, entry.id);
      }};
}

}  // namespace limen::tools
