// The middle of the window: the perspective view, the orthographic ones in a column beside it, and the portal preview.
#pragma once

#include <QWidget>
#include <array>
#include <set>

#include "editor/ui/state/workspace.h"

class QSplitter;

namespace limen::ui {

class PortalPreview;
class Viewport;

/// The views that are shown.
using VisibleViews = std::set<tools::Projection>;

/// Its layout, its dividers and whether it previews portals are remembered.
class ViewportLayout : public QWidget {
  Q_OBJECT

 public:
  explicit ViewportLayout(Workspace& workspace, QWidget* parent = nullptr);

  Viewport& viewport(tools::Projection projection) { return *viewports_[static_cast<std::size_t>(projection)]; }
  const std::array<Viewport*, 4>& viewports() const { return viewports_; }
  PortalPreview& preview() { return *preview_; }

  /// While the level is played, only the perspective view is shown, whatever this says.
  const VisibleViews& viewLayout() const { return layout_; }
  void setViewLayout(const VisibleViews& layout);
  bool previewsPortals() const { return previews_; }
  void setPreviewsPortals(bool previews);
  /// Back to how it first was.
  void reset();

  /// Brings the orthographic views to what the perspective one looks at.
  void gather();
  /// The view that the pointer is over, or whose context menu is open. Null while it is elsewhere.
  const Viewport* pointedView() const;
  /// The surface under the pointer in that view, or the plane of its grid. Nothing while the pointer is elsewhere.
  std::optional<SurfaceTarget> landingUnderPointer() const;
  /// Under the pointer; or, while that is elsewhere, in the middle of the first view.
  std::optional<RayHit> surfaceAimedAt() const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Viewport& first() const { return *viewports_[static_cast<std::size_t>(*layout_.begin())]; }
  void arrange();
  void placePreview();
  void remember() const;
  void recall();

  Workspace& workspace_;
  QSplitter* columns_;
  QSplitter* rows_;
  std::array<Viewport*, 4> viewports_{};
  PortalPreview* preview_ = nullptr;
  VisibleViews layout_{tools::Projection::perspective};
  bool previews_ = true;
  Viewport* pointed_ = nullptr;
  QPointF pointer_;
};

}  // namespace limen::ui
