// An inset that shows what lies beyond the selected portal, as seen from the centre of its opening.
#pragma once

#include "editor/ui/state/view_state.h"
#include "editor/ui/viewport/render_widget.h"

namespace limen::ui {

class PortalPreview : public RenderWidget {
  Q_OBJECT

 public:
  PortalPreview(Document& document, ViewState& viewState, QWidget* parent);

  /// The portal that was selected last, if only portals are selected.
  const Portal* portal() const;
  const Portal* exitPortal() const { return portal() ? document_.geometry().effectiveExitOf(*portal()) : nullptr; }
  QString caption() const;

 signals:
  void frameDrawn();

 protected:
  void paintGL() override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  Document& document_;
  ViewState& viewState_;
};

}  // namespace limen::ui
