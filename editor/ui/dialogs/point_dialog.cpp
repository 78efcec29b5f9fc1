#include "editor/ui/dialogs/point_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace limen::ui {

std::optional<glm::dvec3> askForPoint(QWidget& parent, const QString& title, const QString& question,
                                      const glm::dvec3& initial) {
  QDialog dialog(&parent);
  dialog.setWindowTitle(title);
  auto* form = new QFormLayout(&dialog);
  auto* label = new QLabel(question);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  form->addRow(label);
  glm::dvec3 point = initial;
  for (int axis = 0; axis < 3; ++axis) {
    auto* field = new QDoubleSpinBox;
    field->setLocale(QLocale::c());
    field->setRange(-1e5, 1e5);
    field->setDecimals(3);
    field->setValue(initial[axis]);
    QObject::connect(field, &QDoubleSpinBox::valueChanged, &dialog, [&point, axis](double now) { point[axis] = now; });
    form->addRow(QString(QChar('X' + axis)), field);
    if (axis == 0) field->selectAll();
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  form->addRow(buttons);
  return dialog.exec() == QDialog::Accepted ? std::optional(point) : std::nullopt;
}

}  // namespace limen::ui
