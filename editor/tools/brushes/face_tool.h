// The tool that selects and paints faces, and drags their textures.
#pragma once

#include "editor/edits/brushes/face_edits.h"
#include "editor/tools/tool.h"

namespace limen::tools {

struct PickedSurface {
  FaceRef face;
  RayHit hit;
};
/// The face under the pointer, through portals. Nothing on a model.
std::optional<PickedSurface> pickFace(const ToolContext& context, const glm::dvec2& pixel);

class FaceTool : public Tool {
 public:
  /// `onPickUp` gets the id of the material that the eyedropper has picked up.
  explicit FaceTool(std::function<void(const Id&)> onPickUp) : onPickUp_(std::move(onPickUp)) {}

  std::string id() const override { return "paint"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;

  const std::vector<FaceRef>& selectedFaces() const { return selected_; }
  void select(std::vector<FaceRef> faces);

 private:
  void select(const ToolContext& context, const PickedSurface& picked);
  /// From the space of the last selected face to that of another.
  glm::dmat4 warpTo(const ToolContext& context, const PickedSurface& target) const;

  std::function<void(const Id&)> onPickUp_;
  std::vector<FaceRef> selected_;
  std::optional<RayHit> lastHit_;  // on the last selected face
  Id lastViewerSpace_;
};

}  // namespace limen::tools
