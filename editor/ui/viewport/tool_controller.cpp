#include "editor/ui/viewport/tool_controller.h"

#include <QKeyEvent>
#include <QRegularExpression>

#include "editor/edits/expression_parser.h"
#include "editor/tools/select_tool.h"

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

std::optional<tools::ToolKey> toolKeyOf(const QKeyEvent& event) {
  if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) return tools::ToolKey::confirm;
  if (event.key() == Qt::Key_Backspace || event.key() == Qt::Key_Delete) return tools::ToolKey::erase;
  return event.key() == Qt::Key_Tab ? std::optional(tools::ToolKey::cycle) : std::nullopt;
}

}  // namespace

bool ToolController::wantsKey(const QKeyEvent& event) const {
  const std::optional<tools::ToolKey> key = toolKeyOf(event);
  return !drag_ && key && toolState_.tool().wantsKey(*key);
}

void ToolController::pressKey(const tools::ToolContext& context, const QKeyEvent& event) {
  if (const auto edit = toolState_.tool().pressKey(context, *toolKeyOf(event)))
    document_.history().apply(QString::fromStdString(edit->name), edit->edit);
  emit toolState_.toolUsed();
}

void ToolController::press(const tools::PointerInput& input, bool isDouble) {
  input_ = pressed_ = input;
  isDouble_ = isDouble;
}

void ToolController::move(const tools::ToolContext& context, const tools::PointerInput& input) {
  input_ = input;
  if (pressed_ && glm::distance(input.pixel, pressed_->pixel) >= kDragThreshold) {
    before_ = context.draft();
    drag_ = toolState_.tool().drag(context, *pressed_);
    // If the tool has no drag here, the press still counts as a click.
    if (drag_) pressed_.reset();
  }
  if (drag_) step(context);
}

void ToolController::release(const tools::ToolContext& context, const tools::PointerInput& input) {
  if (input_ && input_->pixel != input.pixel) move(context, input);
  if (drag_) {
    finish();
  } else if (const std::optional<tools::PointerInput> pressed = std::exchange(pressed_, std::nullopt)) {
    if (const auto clickEdit = toolState_.tool().click(context, *pressed, isDouble_)) {
      document_.history().apply(QString::fromStdString(clickEdit->name), clickEdit->edit);
      if (toolState_.tool().endsAfterClick()) toolState_.setTool(std::make_unique<tools::SelectTool>());
    }
  }
  // The select tool keeps nothing of its own.
  if (!dynamic_cast<tools::SelectTool*>(&toolState_.tool())) emit toolState_.toolUsed();
}

void ToolController::clearPointer() {
  if (!drag_) input_.reset();
}

void ToolController::releaseModifiers() {
  if (input_) input_->shift = input_->control = input_->alt = false;
}

void ToolController::handleKey(const tools::ToolContext& context, const QKeyEvent& event) {
  if (!input_) return;
  const bool down = event.type() == QEvent::KeyPress;
  if (event.key() == Qt::Key_Shift) input_->shift = down;
  if (event.key() == Qt::Key_Control) input_->control = down;
  if (event.key() == Qt::Key_Alt) input_->alt = down;
  if (!drag_) return;
  if (down && event.key() == Qt::Key_Backspace) typed_.chop(1);
  if (down && event.text().size() == 1 && QString("0123456789.,+-*/() x;").contains(event.text()))
    typed_ += event.text();
  step(context);
  if (down && (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)) finish();
}

bool ToolController::cancel() {
  pressed_.reset();
  typed_.clear();
  error_.clear();
  if (!drag_) return false;
  drag_.reset();
  document_.preview().cancel();
  return true;
}

void ToolController::step(const tools::ToolContext& context) {
  std::optional<Draft> draft = drag_->update(context, *input_, numbersIn(typed_));
  if (!draft) return;
  const Result<> shown = document_.preview().show(std::move(*draft));
  error_ = shown ? QString() : QString::fromStdString(shown.error().cause);
}

void ToolController::finish() {
  const std::unique_ptr<tools::Drag> drag = std::move(drag_);
  typed_.clear();
  error_.clear();
  document_.preview().commit(QString::fromStdString(drag->name()), [this, repeatStep = drag->stepToRepeat()] {
    if (repeatStep) toolState_.repeater().record(*repeatStep, before_, document_.draft());
  });
}

bool ToolController::needsRedraw(const tools::ToolContext& context) {
  const std::string hoverKey = input_ && !drag_ ? toolState_.tool().overlayCacheKey(context, *input_) : std::string();
  return std::exchange(hoverKey_, hoverKey) != hoverKey || drag_;
}

QString ToolController::hint(const tools::ToolContext& context) const {
  if (!error_.isEmpty()) return error_;
  if (!typed_.isEmpty()) return QObject::tr("Typed: %1 · Enter: done · Esc: cancel").arg(typed_);
  if (drag_) return QString::fromStdString(drag_->hint()) + QObject::tr(" · Esc: cancel");
  return input_ ? QString::fromStdString(toolState_.tool().hint(context, *input_)) : QString();
}

void ToolController::drawOverlay(const tools::ToolContext& context, tools::OverlayBuilder& overlay) const {
  if (drag_) return drag_->drawOverlay(context, overlay);
  toolState_.tool().drawOverlay(context, input_, overlay);
}

}  // namespace limen::ui
