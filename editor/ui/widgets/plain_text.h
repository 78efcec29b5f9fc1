// Text helpers, mostly to escape user text that Qt would otherwise interpret as markup.
#pragma once

#include <QDateTime>
#include <QMessageBox>

#include "editor/io/yaml/level_file.h"

namespace limen::ui {

QString plainTip(const QString& text);
/// For a menu item or a button, where `&` marks a mnemonic.
QString plainMenuText(QString text);
/// The default file name for a level or a prefab of this name.
QString fileNameFor(const QString& name);
/// The date (or "today") and the time with seconds.
QString timeText(const QDateTime& time);

QMessageBox::StandardButton showMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& heading,
                                           const QString& text, QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                                           QMessageBox::StandardButton defaultButton = QMessageBox::NoButton);

/// One paragraph per failure. A long list is truncated.
QString formatFailures(const io::Failures& failures);

}  // namespace limen::ui
