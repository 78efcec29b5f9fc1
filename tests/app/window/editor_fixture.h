// The real window, driven by mouse and key events as a user drives it.
#pragma once

#include <QEvent>
#include <QImage>
#include <QTemporaryDir>

#include "app/window/main_window.h"
#include "editor/engine/gameplay/simulation.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/viewport.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

class QAbstractItemView;

namespace limen::test {

template <class T>
T& required(T* found, const QString& what) {
  if (!found) qFatal("the window has no %s", qPrintable(what));
  return *found;
}

class EditorFixture {
 public:
  /// Shows the window with the focus in its viewport. Clears QSettings unless `keepsSettings` is set.
  explicit EditorFixture(const std::string& levelText = {}, bool keepsSettings = false);

  MainWindow& window() { return *window_; }
  Document& document() { return window_->document(); }
  ViewState& viewState() { return window_->viewState(); }
  ToolState& toolState() { return window_->toolState(); }
  PlayController& playController() { return window_->playController(); }
  const Level& level() { return document().level(); }
  const Selection& selection() { return document().selection(); }
  const Object& object(const Id& id) { return *level().objects.find(id); }
  const Portal& portal(const Id& id) { return *level().portals.find(id); }
  const Object& selectedObject() { return object(selection().at(0).key); }
  const Portal& selectedPortal() { return portal(selection().at(0).key); }
  EditorCamera& camera() { return viewState().camera(); }
  template <class Widget>
  Widget& child(const QString& name = {}) {
    return required(window_->findChild<Widget*>(name), name);
  }
  /// The viewport that receives mouse events: the perspective one, until useViewport() chooses another.
  Viewport& viewport() { return *viewport_; }
  void useViewport(Viewport& viewport) { viewport_ = &viewport; }

  /// A path in the fixture's temporary folder.
  QString pathOf(const QString& name) const { return folder_.filePath(name); }
  QString write(const QString& name, const std::string& text) const;
  /// As File > Open does. Returns whether it opened.
  bool open(const QString& path);
  void finishTasks();
  /// Waits for the background checks, then draws a frame and waits until the Budget dock shows it.
  void waitUntilIdle();
  /// The level as it would be saved.
  std::string text();

  /// A shortcut in portable text, such as "Ctrl+Z", sent to the focused widget.
  void press(const QString& keys);
  void press(std::initializer_list<const char*> shortcuts);
  void type(const QString& text);
  /// Types the text and presses Enter.
  void enter(const QString& text);
  /// Clicks a command's button, or chooses it from its menu if no button is visible.
  void choose(const QString& command);
  /// Replaces the text of a property's field in a dock and presses Enter.
  void fillField(const QString& dock, const QString& key, const QString& text, int axis = 0);
  /// Clicks the row of a dock's list that has this text.
  void clickRow(const QString& dock, const QString& text, Qt::KeyboardModifiers modifiers = {}, int column = 0);
  QAbstractItemView& listIn(const QString& dock);

  /// Answers the next message box. Its text is then in lastMessage().
  void willAnswer(int standardButton);
  const QString& lastMessage() const { return message_; }
  void willChooseFile(const QString& path);
  /// Calls `handle` with the active modal dialog, or with null, until it returns true.
  void whenDialogShows(const std::function<bool(QWidget*)>& handle);

  /// Places the editor's camera.
  void lookFrom(const Id& space, const glm::dvec3& eye, const glm::dvec3& target);
  /// The pixel at which `point` is seen through these portals, nearest first. It is in the space that they lead to.
  QPointF pixelOf(const glm::dvec3& point, const std::vector<Id>& through = {});
  void mouseMove(const QPointF& pixel, Qt::KeyboardModifiers modifiers = {});
  void mouseDown(const QPointF& pixel, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
  void mouseUp(const QPointF& pixel, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
  void click(const QPointF& pixel, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
  void drag(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers = {},
            Qt::MouseButton button = Qt::LeftButton);

  QImage grabFrame() { return viewport_->grabFramebuffer(); }
  QString hint();
  /// Under `./dev docs`, saves a screenshot of the window as docs/images/NAME.png.
  void saveScreenshot(const QString& name);

  PlaySession& playSession() { return required(playController().playSession(), "play-test"); }
  PlayerState player() { return playSession().simulation().player(); }
  /// Holds a key in the viewport until `done` returns true. Returns false after a timeout of 30 s.
  bool holdUntil(Qt::Key key, const std::function<bool()>& done);

 private:
  void sendMouseEvent(QEvent::Type type, const QPointF& pixel, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);

  QTemporaryDir folder_;
  std::unique_ptr<MainWindow> window_;
  Viewport* viewport_;
  Qt::MouseButtons buttons_;
  QString message_;
};

int differingPixels(const QImage& one, const QImage& other);
int pixelsOfColor(const QImage& image, const QColor& color, int tolerance = 0);

}  // namespace limen::test
