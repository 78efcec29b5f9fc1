// Drags out a shape on a surface or on the grid.
#pragma once

#include "editor/tools/tool.h"

namespace limen {

class ShapeTool : public Tool {
 public:
  /// A cut goes into the surface; every other shape stands out of it.
  explicit ShapeTool(Shape shape, bool cuts = false) : shape_(shape), cuts_(cuts) {}

  std::string id() const override;
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::string hovered(const Scope& scope, const Aim& aim) const override;
  void sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const override;
  std::optional<NamedEdit> click(const Scope& scope, const Aim& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const Scope& scope, const Aim& aim) override;

 private:
  Shape shape_;
  bool cuts_;
};

}  // namespace limen
