// Paints a picture into a portal's window: the view of one that is drawn as a texture, or the echo of a closed one.
#pragma once

#include "renderer/outline_masks.h"
#include "renderer/sheet.h"
#include "renderer/window_painter.h"

namespace limen::render {

class PicturePainter {
 public:
  PicturePainter(const WindowPainter& windows, Copies& copies, OutlineMasks& masks)
      : windows_(windows), copies_(copies), masks_(masks) {}

  std::string error() const { return plain_.error() + rich_.error() + echo_.error(); }

  /// At the portal's depth, premultiplied. The picture's opacity says how much of each pixel the window covers. A
  /// closed portal has none.
  void paintPane(const Scene& scene, const Frame& frame, const Plan& plan, int view, const Sheet& picture,
                 Stats& stats);
  /// The picture holds the view's echo, and is transparent where such views are yet to be filled.
  void paintEcho(const Scene& scene, const Plan& plan, int view, const Sheet& picture, Stats& stats) const;

 private:
  const WindowPainter& windows_;
  Copies& copies_;
  OutlineMasks& masks_;
  Program plain_{{"window.vert"}, {"picture.glsl", "pane.frag"}};
  Program rich_{{"window.vert"}, {"fog.glsl", "distant.glsl", "picture.glsl", "pane.frag"}, "#define SIGHT\n"};
  Program echo_{{"window.vert"}, {"picture.glsl", "echo.frag"}};
};

}  // namespace limen::render
