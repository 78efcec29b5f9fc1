#include "editor/ui/widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QToolTip>

#include "editor/ui/widgets/icons.h"

namespace limen::ui {
namespace {

/// Fusion with Limen's dialog icons, and with toolbar separators and check box borders that show in the dark theme.
class Style : public QProxyStyle {
 public:
  Style() : QProxyStyle("fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* returnData) const override {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, returnData);
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
    if (which == SP_MessageBoxInformation) return icon("info-circle");
    if (which == SP_MessageBoxQuestion) return icon("question-circle");
    if (which == SP_MessageBoxWarning || which == SP_MessageBoxCritical) return icon("exclamation-triangle");
    return QProxyStyle::standardIcon(which, option, widget);
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QColor color = option->palette.color(QPalette::PlaceholderText);
    if (element == PE_IndicatorToolBarSeparator) {
      const QSize line = option->state & State_Horizontal ? QSize(1, 18) : QSize(18, 1);
      color.setAlpha(110);
      return painter->fillRect(alignedRect(Qt::LeftToRight, Qt::AlignCenter, line, option->rect), color);
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element != PE_IndicatorCheckBox) return;
    painter->save();
    painter->setPen(color);
    painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    painter->restore();
  }
};

}  // namespace

void applyTheme(Theme theme) {
  const bool dark = theme == Theme::dark;
  const auto themed = [dark](QRgb inDark, QRgb inLight) { return QColor(dark ? inDark : inLight); };
  const QColor window = themed(0x2a2d34, 0xeceef1);
  const QColor text = themed(0xe3e6eb, 0x1d2026);
  const QColor muted = themed(0x7f8693, 0x8a909a);
  QPalette palette(themed(0x373b44, 0xf6f7f9), window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, muted);
  }
  palette.setColor(QPalette::Base, themed(0x1e2026, 0xffffff));
  palette.setColor(QPalette::AlternateBase, themed(0x24272e, 0xf4f5f7));
  palette.setColor(QPalette::ToolTipBase, themed(0x16181d, 0xffffff));
  palette.setColor(QPalette::PlaceholderText, muted);
  palette.setColor(QPalette::Highlight, themed(0x2f6fb8, 0x2f78cf));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, themed(0x6cb4ff, 0x1a62b8));
  palette.setColor(QPalette::BrightText, themed(0xff7a70, 0xc62d22));
  palette.setColor(QPalette::Disabled, QPalette::Light, window);
  if (!dynamic_cast<Style*>(QApplication::style())) QApplication::setStyle(new Style);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

Theme currentTheme() { return QApplication::palette().window().color().lightness() < 128 ? Theme::dark : Theme::light; }

void applyAndSaveTheme(Theme theme) {
  QSettings().setValue("window/theme", theme == Theme::dark ? "dark" : "light");
  applyTheme(theme);
}

Theme savedTheme() { return QSettings().value("window/theme") == "light" ? Theme::light : Theme::dark; }

}  // namespace limen::ui
