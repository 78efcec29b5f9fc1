#include "editor/ui/widgets/banner.h"

#include <QPushButton>

#include "editor/ui/widgets/layouts.h"

namespace limen::ui {

Banner::Banner(const QString& name) {
  setObjectName(name);
  setStyleSheet("limen--ui--Banner { background: #f4c95d; } QLabel { color: #1d2026; }");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  label_->setTextFormat(Qt::PlainText);
  label_->setWordWrap(true);
  label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  makeLayout<QHBoxLayout>(this, {{label_, 1}, buttons_}, {.margins = QMargins(10, 6, 6, 6)});
  hide();
}

void Banner::showMessage(const QString& message, const std::vector<Choice>& choices) {
  label_->setText(message);
  for (QPushButton* old : findChildren<QPushButton*>()) {
    old->hide();
    old->deleteLater();
  }
  for (const Choice& choice : choices) {
    auto* button = new QPushButton(choice.text);
    connect(button, &QPushButton::clicked, this, [this, run = choice.run] {
      hide();
      if (run) run();
    });
    buttons_->addWidget(button);
  }
  show();
}

QString Banner::message() const { return isHidden() ? QString() : label_->text(); }

}  // namespace limen::ui
