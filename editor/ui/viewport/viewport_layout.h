// The window's central widget: the perspective viewport, a column of orthographic viewports, and the portal preview.
#pragma once

#include <QSplitter>
#include <QWidget>
#include <array>
#include <set>

#include "editor/ui/state/workspace.h"

namespace limen::ui {

class PortalPreview;
class Viewport;

using VisibleViewports = std::set<tools::Projection>;

/// The visible viewports, the splitter positions and the preview option are saved in the settings.
class ViewportLayout : public QWidget {
  Q_OBJECT

 public:
  explicit ViewportLayout(Workspace& workspace);

  Viewport& viewport(tools::Projection projection) { return *viewports_[static_cast<std::size_t>(projection)]; }
  const std::array<Viewport*, 4>& viewports() const { return viewports_; }
  PortalPreview& preview() { return *preview_; }

  /// During play only the perspective viewport is shown, regardless of this.
  const VisibleViewports& visibleViewports() const { return visibleViewports_; }
  void setVisibleViewports(const VisibleViewports& projections);
  bool previewsPortals() const { return previews_; }
  void setPreviewsPortals(bool previews);
  void reset();

  /// Aligns the orthographic viewports with the perspective camera.
  void resyncCameras();
  /// The viewport under the pointer, or whose context menu is open; null if there is none.
  const Viewport* hoveredViewport() const;
  /// The surface under the pointer, or else a point on its ray. Nothing if no viewport is hovered.
  std::optional<SurfaceTarget> targetUnderPointer() const;
  /// Uses the centre of the first viewport if no viewport is hovered.
  std::optional<RayHit> surfaceUnderPointer() const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Viewport& firstViewport() const { return *viewports_[static_cast<std::size_t>(*visibleViewports_.begin())]; }
  void updateVisibility();
  void placePreview();
  void saveSettings() const;
  void loadSettings();

  Workspace& workspace_;
  QSplitter* columns_ = new QSplitter;
  QSplitter* rows_ = new QSplitter(Qt::Vertical);
  std::array<Viewport*, 4> viewports_{};
  PortalPreview* preview_ = nullptr;
  VisibleViewports visibleViewports_{tools::Projection::perspective};
  bool previews_ = true;
  Viewport* hovered_ = nullptr;
  QPointF pointer_;
};

}  // namespace limen::ui
