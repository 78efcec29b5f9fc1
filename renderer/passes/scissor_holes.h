// Keeps the wall behind a portal from being shaded, on a rasteriser that shades fragments even if they fail the depth
// test.
#pragma once

#include "renderer/gl/render_target_region.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// A rectangle inside a portal's outline, where nothing behind the portal is visible.
struct ScissorHole {
  Rect rect;
  std::vector<HalfSpace> hiddenVolume;  ///< the portal's plane, then the side planes of its outline
};

/// Of one view. The holes do not overlap.
struct ScissorHoles {
  Rect outer;  ///< the view's scissor rectangle
  std::vector<ScissorHole> holes;
};

/// The holes in those of a view's opaque portals that are large enough to be worth more draw calls.
std::vector<ScissorHole> scissorHolesOf(const View& view, std::vector<const View*> portals, const glm::ivec2& frameSize,
                                        const RenderTargetRegion& output);

/// Rectangles that cover what the given ones cover, except the hole.
std::vector<Rect> subtractRect(const std::vector<Rect>& rects, const Rect& hole);

}  // namespace limen::renderer
