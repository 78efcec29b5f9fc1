// For the status line: how far the graphics driver has come with the shaders that the view needs.
#pragma once

#include <QWidget>

namespace limen {

class Workspace;

/// Hidden while none is missing. Its Cancel turns the view flat, which needs none.
class ShaderProgress : public QWidget {
  Q_OBJECT

 public:
  explicit ShaderProgress(Workspace& workspace);
};

}  // namespace limen
