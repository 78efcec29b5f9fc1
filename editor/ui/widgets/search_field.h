// The search field above a dock's list.
#pragma once

#include <QLineEdit>

namespace limen::ui {

inline QLineEdit* makeSearchField(const QString& objectName, const QString& accessibleName) {
  auto* field = new QLineEdit;
  field->setObjectName(objectName);
  field->setPlaceholderText(QObject::tr("Search"));
  field->setAccessibleName(accessibleName);
  field->setClearButtonEnabled(true);
  return field;
}

}  // namespace limen::ui
