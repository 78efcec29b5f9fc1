#include "editor/ui/viewport/tool_controller.h"

#include <QKeyEvent>
#include <QRegularExpression>

#include "editor/edits/expression_parser.h"

namespace limen::ui {
namespace {

constexpr double kDragThreshold = 4;  // pixels

std::vector<double> numbersIn(const QString& typed) {
  std::vector<double> numbers;
  for (const QString& part : typed.split(QRegularExpression("[ x;]"), Qt::SkipEmptyParts)) {
    const auto number = evaluate(part.toStdString());
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

void ToolController::press(const tools::PointerInput& aim, bool isDouble) {
  aim_ = pressed_ = aim;
  isDouble_ = isDouble;
}

void ToolController::move(const tools::ToolContext& scope, const tools::PointerInput& aim) {
  aim_ = aim;
  if (pressed_ && glm::distance(aim.pixel, pressed_->pixel) >= kDragThreshold) {
    before_ = scope.draft();
    drag_ = toolState_.tool().drag(scope, *pressed_);
    // Where a drag means nothing, a click that slips is still a click.
    if (drag_) pressed_.reset();
  }
  if (drag_) step(scope);
}

void ToolController::release(const tools::ToolContext& scope, const tools::PointerInput& aim) {
  if (aim_ && aim_->pixel != aim.pixel) move(scope, aim);
  if (drag_) {
    finish();
  } else if (const std::optional<tools::PointerInput> pressed = std::exchange(pressed_, std::nullopt)) {
    if (const auto action = toolState_.tool().click(scope, *pressed, isDouble_)) {
      document_.history().apply(QString::fromStdString(action->name), action->edit);
    }
  }
}

void ToolController::leave() {
  if (!drag_) aim_.reset();
}

void ToolController::releaseModifiers() {
  if (aim_) aim_->shift = aim_->control = aim_->alt = false;
}

void ToolController::key(const tools::ToolContext& scope, const QKeyEvent& event) {
  if (!aim_) return;
  const bool down = event.type() == QEvent::KeyPress;
  if (event.key() == Qt::Key_Shift) aim_->shift = down;
  if (event.key() == Qt::Key_Control) aim_->control = down;
  if (event.key() == Qt::Key_Alt) aim_->alt = down;
  if (!drag_) return;
  if (down && event.key() == Qt::Key_Backspace) typed_.chop(1);
  if (down && event.text().size() == 1 && QString("0123456789.,+-*/() x;").contains(event.text()))
    typed_ += event.text();
  step(scope);
  if (down && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) finish();
}

bool ToolController::cancel() {
  pressed_.reset();
  typed_.clear();
  refusal_.clear();
  if (!drag_) return false;
  drag_.reset();
  document_.preview().cancel();
  return true;
}

void ToolController::step(const tools::ToolContext& scope) {
  std::optional<Draft> draft = drag_->step(scope, *aim_, numbersIn(typed_));
  if (!draft) return;
  const Result<> shown = document_.preview().show(std::move(*draft));
  refusal_ = shown ? QString() : QString::fromStdString(shown.error().cause);
}

void ToolController::finish() {
  const std::unique_ptr<tools::Drag> drag = std::move(drag_);
  typed_.clear();
  refusal_.clear();
  document_.preview().commit(QString::fromStdString(drag->name()), [this, motion = drag->motion()] {
    if (motion) toolState_.repeater().record(*motion, before_, document_.draft());
  });
}

bool ToolController::looksDifferent(const tools::ToolContext& scope) {
  const std::string hovered = aim_ && !drag_ ? toolState_.tool().hovered(scope, *aim_) : std::string();
  return std::exchange(hovered_, hovered) != hovered || drag_;
}

QString ToolController::hint(const tools::ToolContext& scope) const {
  if (!refusal_.isEmpty()) return refusal_;
  if (!typed_.isEmpty()) return QObject::tr("Typed: %1 · Enter: done · Esc: cancel").arg(typed_);
  if (drag_) return QString::fromStdString(drag_->hint()) + QObject::tr(" · Esc: cancel");
  return aim_ ? QString::fromStdString(toolState_.tool().hint(scope, *aim_)) : QString();
}

void ToolController::sketch(const tools::ToolContext& scope, tools::OverlayBuilder& book) const {
  if (drag_) {
    drag_->sketch(scope, book);
  } else {
    toolState_.tool().sketch(scope, aim_, book);
  }
}

}  // namespace limen::ui
