#include "tests/app/window/editor_fixture.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QTest>
#include <QTimer>
#include <QToolButton>

#include "editor/io/file_io.h"
#include "editor/ui/state/play_session.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

template <class T>
T& needed(T* found, const QString& what) {
  if (!found) qFatal("the window has no %s", qPrintable(what));
  return *found;
}

QWidget& keyboardHolder() { return needed(QApplication::focusWidget(), "focus"); }

}  // namespace

EditorFixture::EditorFixture(const std::string& levelText, bool keepsSettings) {
  if (!keepsSettings) QSettings().clear();
  window_ = std::make_unique<MainWindow>();
  viewport_ = &window_->viewport();
  // Tasks end before their callers go on, however slow the machine is, unless a test says otherwise.
  document().tasks().setBlockingTime(std::chrono::hours(1));
  if (!keepsSettings) window_->resize(1200, 700);
  window_->show();
  window_->activateWindow();
  if (!QTest::qWaitForWindowActive(window_.get())) qFatal("the window did not become active");
  if (levelText.empty()) return;
  if (const auto opened = document().file().open(write("level.yaml", levelText)); !opened) {
    qFatal("%s", describe(opened.error().front()).c_str());
  }
}

QString EditorFixture::write(const QString& name, const std::string& text) const {
  if (!writeFile(pathOf(name).toStdString(), text)) qFatal("cannot write %s", qPrintable(name));
  return pathOf(name);
}

bool EditorFixture::open(const QString& path) {
  bool hasOpened = false;
  window_->files().open(path, [&] { hasOpened = true; });
  finishTasks();
  return hasOpened;
}

void EditorFixture::finishTasks() {
  if (!document().tasks().isRunning()) return;
  if (!QTest::qWaitFor([&] { return !document().tasks().isRunning(); }, 300000)) qFatal("a task did not end");
  window_->activateWindow();
  if (!QTest::qWaitForWindowActive(window_.get())) qFatal("the window did not become active");
}

std::string EditorFixture::text() { return writeLevel(level()); }

void EditorFixture::press(const QString& keys) {
  // Without a window manager, nothing gives the keyboard to a dialog, or back when it closes.
  QWidget* dialog = QApplication::activeModalWidget();
  if (dialog || !QApplication::focusWidget() || !QApplication::focusWidget()->window()->isVisible()) {
    QWidget* front = dialog ? dialog : window_.get();
    front->activateWindow();
    if (!QTest::qWaitFor([&] { return QApplication::activeWindow() == front; }))
      qFatal("the window did not become active");
  }
  const QKeyCombination key = QKeySequence(keys, QKeySequence::PortableText)[0];
  QTest::keyClick(&keyboardHolder(), key.key(), key.keyboardModifiers());
  QCoreApplication::processEvents();
  finishTasks();
}

void EditorFixture::type(const QString& text) { QTest::keyClicks(&keyboardHolder(), text); }

void EditorFixture::choose(const QString& command) {
  QAction* action = window_->commands()[command];
  if (!action->isEnabled()) qFatal("%s is not enabled", qPrintable(command));
  const QObjectList holders = action->associatedObjects();
  for (QObject* holder : holders) {
    if (auto* button = qobject_cast<QToolButton*>(holder); button && button->isVisible()) {
      QTest::mouseClick(button, Qt::LeftButton);
      return;
    }
  }
  const auto isMenu = [](QObject* holder) { return qobject_cast<QMenu*>(holder) != nullptr; };
  if (std::ranges::none_of(holders, isMenu)) qFatal("%s is in no menu", qPrintable(command));
  action->trigger();
}

void EditorFixture::fill(const QString& dock, const QString& key, const QString& text, int axis) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  QList<QWidget*> rows = needed(window_->findChild<QDockWidget*>(dock), dock).findChildren<QWidget*>(key);
  std::ranges::stable_partition(rows, [](const QWidget* one) { return !one->isHidden(); });
  QWidget& row = needed(rows.value(0), key);
  auto* own = qobject_cast<QLineEdit*>(&row);
  QLineEdit& field = needed(own ? own : row.findChildren<QLineEdit*>().value(axis), key + " field");
  field.setFocus();
  field.selectAll();
  QTest::keyClick(&field, Qt::Key_Delete);
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
  finishTasks();
  viewport_->setFocus();
}

QAbstractItemView& EditorFixture::listIn(const QString& dock) {
  // Of several, the one that the dock is named for.
  if (auto* named = window_->findChild<QAbstractItemView*>(dock.chopped(4))) return *named;
  return needed(needed(window_->findChild<QDockWidget*>(dock), dock).findChild<QAbstractItemView*>(), dock + " list");
}

void EditorFixture::clickRow(const QString& dock, const QString& text, Qt::KeyboardModifiers held, int column) {
  QAbstractItemView& list = listIn(dock);
  const QModelIndexList rows =
      list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive);
  if (rows.empty()) qFatal("%s has no row %s", qPrintable(dock), qPrintable(text));
  list.scrollTo(rows[0]);
  list.setFocus();
  QTest::mouseClick(list.viewport(), Qt::LeftButton, held, list.visualRect(rows[0].siblingAtColumn(column)).center());
}

void EditorFixture::whenDialogShows(const std::function<bool(QWidget*)>& handle) {
  auto* watch = new QTimer(window_.get());
  QObject::connect(watch, &QTimer::timeout, watch, [watch, handle] {
    if (!handle(QApplication::activeModalWidget())) return;
    watch->stop();
    watch->deleteLater();
  });
  watch->start(10);
}

void EditorFixture::willAnswer(int standardButton) {
  whenDialogShows([this, standardButton](QWidget* dialog) {
    auto* box = qobject_cast<QMessageBox*>(dialog);
    if (!box) return false;
    message_ = box->text();
    needed(box->button(static_cast<QMessageBox::StandardButton>(standardButton)), "such button in: " + message_)
        .click();
    return true;
  });
}

void EditorFixture::willChooseFile(const QString& path) {
  whenDialogShows([path](QWidget* dialog) {
    if (!qobject_cast<QFileDialog*>(dialog)) return false;
    QLineEdit& name = needed(dialog->findChild<QLineEdit*>("fileNameEdit"), "file name field");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
    return true;
  });
}

void EditorFixture::lookFrom(const Id& space, const glm::dvec3& eye, const glm::dvec3& target) {
  viewState().camera().place(space, eye, glm::normalize(target - eye), upOf(level(), space));
  emit viewState().looksChanged();
}

QPointF EditorFixture::pixelOf(const glm::dvec3& point, const std::vector<Id>& through) {
  PortalPath passage;
  for (const Id& id : through) {
    const Portal& entry = needed(level().portals.find(id), QString::fromStdString(id));
    passage.enter(entry, needed(exitOf(level(), entry), "exit"));
  }
  const auto pixel = viewport_->scope().lensIn(passage).pixelOf(point);
  if (!pixel || !QRectF(viewport_->rect()).contains(pixel->x, pixel->y)) {
    qFatal("%g, %g, %g is out of sight", point.x, point.y, point.z);
  }
  return {pixel->x, pixel->y};
}

void EditorFixture::send(QEvent::Type type, const QPointF& pixel, Qt::MouseButton button, Qt::KeyboardModifiers held) {
  QMouseEvent event(type, pixel, viewport_->mapToGlobal(pixel), button, buttons_, held);
  QApplication::sendEvent(viewport_, &event);
}

void EditorFixture::move(const QPointF& pixel, Qt::KeyboardModifiers held) {
  send(QEvent::MouseMove, pixel, Qt::NoButton, held);
}

void EditorFixture::down(const QPointF& pixel, Qt::KeyboardModifiers held, Qt::MouseButton button) {
  viewport_->setFocus();
  // Labels are clicked where the last frame drew them.
  viewport_->repaint();
  move(pixel, held);
  buttons_ |= button;
  send(QEvent::MouseButtonPress, pixel, button, held);
}

void EditorFixture::up(const QPointF& pixel, Qt::KeyboardModifiers held, Qt::MouseButton button) {
  buttons_.setFlag(button, false);
  send(QEvent::MouseButtonRelease, pixel, button, held);
  finishTasks();
}

void EditorFixture::click(const QPointF& pixel, Qt::KeyboardModifiers held) {
  down(pixel, held);
  up(pixel, held);
}

void EditorFixture::drag(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers held, Qt::MouseButton button) {
  down(from, held, button);
  for (const double share : {0.25, 0.5, 0.75, 1.0}) move(from + (to - from) * share, held);
  up(to, held, button);
}

QString EditorFixture::hint() { return needed(window_->findChild<QLabel*>("hint"), "status line").text(); }

void EditorFixture::illustrate(const QString& name) {
  if (!qEnvironmentVariableIsSet("LIMEN_REWRITE_DOCS")) return;
  document().assets().finish();
  // Again and again, so that the Budget dock does not show the frame that compiled the shaders.
  for (int frame = 0; frame < 4; ++frame) {
    emit viewState().looksChanged();
    QTest::qWait(700);
  }
  const QString path = QString::fromStdString(sourcePath("docs/images/" + name.toStdString() + ".png").string());
  if (!window_->screen()->grabWindow(window_->winId()).save(path)) qFatal("cannot write %s", qPrintable(path));
}

PlayerState EditorFixture::player() {
  return needed(playController().playSession(), "play-test").simulation().player();
}

bool EditorFixture::holdUntil(Qt::Key key, const std::function<bool()>& done) {
  QTest::keyPress(viewport_, key);
  const bool reached = QTest::qWaitFor(done, 30000);
  QTest::keyRelease(viewport_, key);
  return reached;
}

int pixelsThatDiffer(const QImage& one, const QImage& other) {
  if (one.size() != other.size()) return one.width() * one.height();
  int count = 0;
  for (int y = 0; y < one.height(); ++y) {
    for (int x = 0; x < one.width(); ++x) count += one.pixel(x, y) == other.pixel(x, y) ? 0 : 1;
  }
  return count;
}

int pixelsOfColor(const QImage& picture, const QColor& color, int tolerance) {
  int count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const QRgb pixel = picture.pixel(x, y);
      const int off = std::max({std::abs(qRed(pixel) - color.red()), std::abs(qGreen(pixel) - color.green()),
                                std::abs(qBlue(pixel) - color.blue())});
      count += off <= tolerance ? 1 : 0;
    }
  }
  return count;
}

}  // namespace limen::test
