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
#include <QSignalSpy>
#include <QTimer>
#include <QToolButton>

#include "editor/document/background_checker.h"
#include "editor/io/file_io.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/thumbnail_grid.h"

namespace limen::test {
namespace {

QWidget& focusedWidget() { return required(QApplication::focusWidget(), "focus"); }

void waitFor(const std::function<bool()>& condition, const char* what) {
  if (!QTest::qWaitFor(condition, 300000)) qFatal("timed out waiting for %s", what);
}

/// Whether every visible tile has replaced its placeholder icon.
bool hasAllThumbnails(const ThumbnailGrid* grid) {
  const QImage placeholder = swatch(Qt::transparent).pixmap(16).toImage();
  for (int row = 0; row < grid->count(); ++row) {
    const bool isVisible = grid->viewport()->visibleRegion().intersects(grid->visualItemRect(grid->item(row)));
    if (isVisible && grid->item(row)->icon().pixmap(16).toImage() == placeholder) return false;
  }
  return true;
}

}  // namespace

EditorFixture::EditorFixture(const std::string& levelText, bool keepsSettings) {
  if (!keepsSettings) QSettings().clear();
  window_ = std::make_unique<MainWindow>();
  viewport_ = &window_->viewport();
  // Tasks block their callers however slow the machine is, unless a test shortens the blocking time.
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
  waitFor([&] { return !document().tasks().isRunning(); }, "a task");
  window_->activateWindow();
  if (!QTest::qWaitForWindowActive(window_.get())) qFatal("the window did not become active");
}

void EditorFixture::waitUntilIdle() {
  const BackgroundChecker& checker = required(document().findChild<BackgroundChecker*>(), "checker");
  waitFor([&] { return checker.isUpToDate(); }, "the background checks");
  const QObject* budgetPage = child<QLabel>("frameTime").parent();
  const QSignalSpy refreshes(budgetPage->findChild<QTimer*>(QString(), Qt::FindDirectChildrenOnly), &QTimer::timeout);
  // Unlike a repaint, this draws even if the viewport is covered, and defers no shaders.
  window_->viewport().grabFramebuffer();
  waitFor([&] { return !refreshes.empty(); }, "the Budget dock");
}

std::string EditorFixture::text() { return writeLevel(level()); }

void EditorFixture::press(const QString& keys) {
  // Without a window manager, nothing focuses a dialog, or returns the focus when it closes.
  QWidget* dialog = QApplication::activeModalWidget();
  if (dialog || !QApplication::focusWidget() || !QApplication::focusWidget()->window()->isVisible()) {
    QWidget* front = dialog ? dialog : window_.get();
    front->activateWindow();
    if (!QTest::qWaitFor([&] { return QApplication::activeWindow() == front; }))
      qFatal("the window did not become active");
  }
  const QKeyCombination key = QKeySequence(keys, QKeySequence::PortableText)[0];
  QTest::keyClick(&focusedWidget(), key.key(), key.keyboardModifiers());
  QCoreApplication::processEvents();
  finishTasks();
}

void EditorFixture::press(std::initializer_list<const char*> shortcuts) {
  for (const char* keys : shortcuts) press(keys);
}

void EditorFixture::type(const QString& text) { QTest::keyClicks(&focusedWidget(), text); }

void EditorFixture::enter(const QString& text) {
  type(text);
  press("Return");
}

void EditorFixture::choose(const QString& command) {
  QAction* action = window_->commands()[command];
  if (!action->isEnabled()) qFatal("%s is not enabled", qPrintable(command));
  const QObjectList owners = action->associatedObjects();
  for (QObject* owner : owners) {
    if (auto* button = qobject_cast<QToolButton*>(owner); button && button->isVisible()) {
      QTest::mouseClick(button, Qt::LeftButton);
      return;
    }
  }
  const auto isMenu = [](QObject* owner) { return qobject_cast<QMenu*>(owner) != nullptr; };
  if (std::ranges::none_of(owners, isMenu)) qFatal("%s is in no menu", qPrintable(command));
  action->trigger();
}

void EditorFixture::fillField(const QString& dock, const QString& key, const QString& text, int axis) {
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  QList<QWidget*> rows = child<QDockWidget>(dock).findChildren<QWidget*>(key);
  std::ranges::stable_partition(rows, [](const QWidget* one) { return !one->isHidden(); });
  QWidget& row = required(rows.value(0), key);
  auto* lineEdit = qobject_cast<QLineEdit*>(&row);
  QLineEdit& field = required(lineEdit ? lineEdit : row.findChildren<QLineEdit*>().value(axis), key + " field");
  field.setFocus();
  field.selectAll();
  QTest::keyClick(&field, Qt::Key_Delete);
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
  finishTasks();
  viewport_->setFocus();
}

QAbstractItemView& EditorFixture::listIn(const QString& dock) {
  // If the dock has several lists, prefer the one named after it.
  if (auto* named = window_->findChild<QAbstractItemView*>(dock.chopped(4))) return *named;
  return required(child<QDockWidget>(dock).findChild<QAbstractItemView*>(), dock + " list");
}

void EditorFixture::clickRow(const QString& dock, const QString& text, Qt::KeyboardModifiers modifiers, int column) {
  QAbstractItemView& list = listIn(dock);
  const QModelIndexList rows =
      list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive);
  if (rows.empty()) qFatal("%s has no row %s", qPrintable(dock), qPrintable(text));
  list.scrollTo(rows[0]);
  list.setFocus();
  QTest::mouseClick(list.viewport(), Qt::LeftButton, modifiers,
                    list.visualRect(rows[0].siblingAtColumn(column)).center());
}

void EditorFixture::whenDialogShows(const std::function<bool(QWidget*)>& handle) {
  auto* pollTimer = new QTimer(window_.get());
  QObject::connect(pollTimer, &QTimer::timeout, pollTimer, [pollTimer, handle] {
    if (!handle(QApplication::activeModalWidget())) return;
    pollTimer->stop();
    pollTimer->deleteLater();
  });
  pollTimer->start(10);
}

void EditorFixture::willAnswer(int standardButton) {
  whenDialogShows([this, standardButton](QWidget* dialog) {
    auto* box = qobject_cast<QMessageBox*>(dialog);
    if (!box) return false;
    message_ = box->text();
    required(box->button(static_cast<QMessageBox::StandardButton>(standardButton)), "such button in: " + message_)
        .click();
    return true;
  });
}

void EditorFixture::willChooseFile(const QString& path) {
  whenDialogShows([path](QWidget* dialog) {
    if (!qobject_cast<QFileDialog*>(dialog)) return false;
    QLineEdit& name = required(dialog->findChild<QLineEdit*>("fileNameEdit"), "file name field");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
    return true;
  });
}

void EditorFixture::lookFrom(const Id& space, const glm::dvec3& eye, const glm::dvec3& target) {
  camera().place(space, eye, glm::normalize(target - eye), upOf(level(), space));
  emit viewState().redrawRequested();
}

QPointF EditorFixture::pixelOf(const glm::dvec3& point, const std::vector<Id>& through) {
  PortalPath path;
  for (const Id& id : through) {
    const Portal& entrance = required(level().portals.find(id), QString::fromStdString(id));
    path.enter(entrance, required(exitOf(level(), entrance), "exit"));
  }
  const auto pixel = viewport_->toolContext().cameraIn(path).pixelOf(point);
  if (!pixel || !QRectF(viewport_->rect()).contains(pixel->x, pixel->y)) {
    qFatal("%g, %g, %g is out of sight", point.x, point.y, point.z);
  }
  return {pixel->x, pixel->y};
}

void EditorFixture::sendMouseEvent(QEvent::Type type, const QPointF& pixel, Qt::MouseButton button,
                                   Qt::KeyboardModifiers modifiers) {
  QMouseEvent event(type, pixel, viewport_->mapToGlobal(pixel), button, buttons_, modifiers);
  QApplication::sendEvent(viewport_, &event);
}

void EditorFixture::mouseMove(const QPointF& pixel, Qt::KeyboardModifiers modifiers) {
  sendMouseEvent(QEvent::MouseMove, pixel, Qt::NoButton, modifiers);
}

void EditorFixture::mouseDown(const QPointF& pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  viewport_->setFocus();
  // Labels are clicked where the last frame drew them.
  viewport_->repaint();
  mouseMove(pixel, modifiers);
  buttons_ |= button;
  sendMouseEvent(QEvent::MouseButtonPress, pixel, button, modifiers);
}

void EditorFixture::mouseUp(const QPointF& pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  buttons_.setFlag(button, false);
  sendMouseEvent(QEvent::MouseButtonRelease, pixel, button, modifiers);
  finishTasks();
}

void EditorFixture::click(const QPointF& pixel, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  mouseDown(pixel, modifiers, button);
  mouseUp(pixel, modifiers, button);
}

void EditorFixture::drag(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers,
                         Qt::MouseButton button) {
  mouseDown(from, modifiers, button);
  for (const double fraction : {0.25, 0.5, 0.75, 1.0}) mouseMove(from + (to - from) * fraction, modifiers);
  mouseUp(to, modifiers, button);
}

QString EditorFixture::hint() { return child<QLabel>("hint").text(); }

void EditorFixture::saveScreenshot(const QString& name) {
  if (!qEnvironmentVariableIsSet("LIMEN_REWRITE_DOCS")) return;
  document().assets().waitForLoads();
  // Several frames, so that the Budget dock's pages do not show the frame that compiled the shaders.
  for (int frame = 0; frame < 4; ++frame) {
    emit viewState().redrawRequested();
    waitUntilIdle();
  }
  waitFor([&] { return std::ranges::all_of(window_->findChildren<ThumbnailGrid*>(), hasAllThumbnails); }, "thumbnails");
  QCoreApplication::processEvents();  // repaints what changed last
  const QString path = QString::fromStdString(sourcePath("docs/images/" + name.toStdString() + ".png").string());
  if (!window_->screen()->grabWindow(window_->winId()).save(path)) qFatal("cannot write %s", qPrintable(path));
}

bool EditorFixture::holdUntil(Qt::Key key, const std::function<bool()>& done) {
  QTest::keyPress(viewport_, key);
  const bool reached = QTest::qWaitFor(done, 30000);
  QTest::keyRelease(viewport_, key);
  return reached;
}

int differingPixels(const QImage& one, const QImage& other) {
  if (one.size() != other.size()) return one.width() * one.height();
  int count = 0;
  for (int y = 0; y < one.height(); ++y) {
    for (int x = 0; x < one.width(); ++x) count += one.pixel(x, y) == other.pixel(x, y) ? 0 : 1;
  }
  return count;
}

int pixelsOfColor(const QImage& image, const QColor& color, int tolerance) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const QRgb pixel = image.pixel(x, y);
      const int difference = std::max({std::abs(qRed(pixel) - color.red()), std::abs(qGreen(pixel) - color.green()),
                                       std::abs(qBlue(pixel) - color.blue())});
      count += difference <= tolerance ? 1 : 0;
    }
  }
  return count;
}

}  // namespace limen::test
