// Showing the user's text where Qt would otherwise read markup into it.
#pragma once

#include <QDateTime>
#include <QMessageBox>

#include "editor/io/yaml/level_file.h"

namespace limen::ui {

/// For a tooltip.
QString plainTip(const QString& text);
/// For a menu item or a button, where `&` marks a mnemonic.
QString plainMenuText(QString text);
/// For the file that a level or a prefab of this name is first saved in.
QString fileNameFor(const QString& name);
/// To the second, and with its date unless that is today.
QString timeText(const QDateTime& time);

QMessageBox::StandardButton showMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& heading,
                                           const QString& text, QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                                           QMessageBox::StandardButton preferred = QMessageBox::NoButton);

/// One a line; only the first few of a long list.
QString listOf(const io::Failures& failures);

}  // namespace limen::ui
