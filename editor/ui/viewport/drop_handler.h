// What is dragged onto a viewport: materials and pictures paint a face, and models become meshes.
#pragma once

#include <QStringList>

#include "editor/ui/state/tool_state.h"

class QDropEvent;

namespace limen::ui {

class Viewport;

/// The id of one of the level's materials, and that of a blockout material.
inline constexpr const char* kMaterialMime = "application/x-limen-material";
inline constexpr const char* kBlockoutMime = "application/x-limen-blockout";

class DropHandler : public QObject {
  Q_OBJECT

 public:
  /// It belongs to the viewport.
  DropHandler(Document& document, ToolState& toolState, PlayController& playController, StatusMessages& status,
              Viewport& viewport);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// Shows what dropping there would do. Returns whether it would do anything.
  bool hover(const QDropEvent& event);
  void drop(const QDropEvent& event);
  std::optional<Id> materialFrom(const QDropEvent& event, Level& level) const;

  Document& document_;
  ToolState& toolState_;
  PlayController& playController_;
  StatusMessages& status_;
  Viewport& viewport_;
};

/// Adds each as one undo step once it has loaded, touching a surface that faces `normal`. One that fails is not added.
void addModels(Document& document, StatusMessages& status, const QStringList& files, const InsertionPoint& spot,
               const glm::dvec3& normal);

}  // namespace limen::ui
