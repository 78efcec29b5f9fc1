// One frame's walk down the tree of views.
#pragma once

#include "renderer/overlay_painter.h"
#include "renderer/picture_painter.h"
#include "renderer/surface_painter.h"
#include "renderer/target_pool.h"

namespace limen::render {

struct Painters {
  Copies copies;
  OutlineMasks masks;
  TargetPool pool;
  ShadowPainter shadows{copies};
  SurfacePainter surfaces{copies, masks};
  WindowPainter windows;
  PicturePainter pictures{windows, copies, masks};
  OverlayPainter overlay;
  bool fullRange = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
};

/// Fills a sheet that holds the whole frame, and adds to the counts in `drawn`. Leaves GL's switches at their defaults.
void walkViews(Painters& painters, const Scene& scene, const Frame& frame, Sparing sparing, const Sheet& sheet,
               Drawn& drawn);

}  // namespace limen::render
