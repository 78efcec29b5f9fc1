#include "editor/ui/widgets/plain_text.h"

#include <QAbstractButton>
#include <QLocale>
#include <QRegularExpression>

namespace limen::ui {

QString plainTip(const QString& text) { return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal); }

QString plainMenuText(QString text) { return text.replace('&', "&&").replace('\t', ' '); }

QString fileNameFor(const QString& name) {
  static const QRegularExpression nonWord("\\W+", QRegularExpression::UseUnicodePropertiesOption);
  return name.toLower().replace(nonWord, "-") + ".yaml";
}

QString timeText(const QDateTime& time) {
  const QString day =
      time.date() == QDate::currentDate() ? QObject::tr("today") : QLocale().toString(time.date(), "d MMM yyyy");
  return day + ", " + time.toString("HH:mm:ss");
}

QMessageBox::StandardButton showMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& heading,
                                           const QString& text, QMessageBox::StandardButtons buttons,
                                           QMessageBox::StandardButton defaultButton) {
  QMessageBox box(icon, "Limen", text.isEmpty() ? heading : heading + "\n\n" + text, buttons, parent);
  box.setDefaultButton(defaultButton);
  if (QAbstractButton* discard = box.button(QMessageBox::Discard)) discard->setText(QObject::tr("&Discard"));
  box.setTextFormat(Qt::PlainText);
  box.setTextInteractionFlags(Qt::TextSelectableByMouse);
  return static_cast<QMessageBox::StandardButton>(box.exec());
}

QString formatFailures(const io::Failures& failures) {
  constexpr std::size_t kMaxListed = 8;
  QStringList lines;
  for (std::size_t index = 0; index < std::min(failures.size(), kMaxListed); ++index) {
    lines << QString::fromStdString(describeBriefly(failures[index]));
  }
  if (failures.size() > kMaxListed) {
    lines << QObject::tr("… and %1 more, which 'limen check' lists.").arg(failures.size() - kMaxListed);
  }
  return lines.join("\n\n");
}

}  // namespace limen::ui
