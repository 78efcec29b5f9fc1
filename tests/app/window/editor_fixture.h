// The real window, driven by mouse and key events as a designer drives it.
#pragma once

#include <QEvent>
#include <QImage>
#include <QTemporaryDir>

#include "app/window/main_window.h"
#include "editor/engine/gameplay/simulation.h"
#include "editor/ui/viewport/viewport.h"
#include "tests/support/namespaces.h"

class QAbstractItemView;

namespace limen::test {

class EditorFixture {
 public:
  /// Shows the window with the keyboard in its viewport. Settings start afresh unless they are to be kept.
  explicit EditorFixture(const std::string& levelText = {}, bool keepsSettings = false);

  MainWindow& window() { return *window_; }
  Document& document() { return window_->document(); }
  ViewState& viewState() { return window_->viewState(); }
  ToolState& toolState() { return window_->toolState(); }
  PlayController& playController() { return window_->playController(); }
  const Level& level() { return document().level(); }
  const Selection& selection() { return document().selection(); }
  /// The one that takes the mouse: the perspective one, until use() names another.
  Viewport& viewport() { return *viewport_; }
  void use(Viewport& viewport) { viewport_ = &viewport; }

  /// In a folder that goes with the editor.
  QString pathOf(const QString& name) const { return folder_.filePath(name); }
  QString write(const QString& name, const std::string& text) const;
  /// As File > Open does. Returns whether it opened.
  bool open(const QString& path);
  void finishTasks();
  /// The level as it would be saved.
  std::string text();

  /// A shortcut in portable text, such as "Ctrl+Z", sent to whatever has the keyboard.
  void press(const QString& keys);
  void type(const QString& text);
  /// Clicks a command's button, or chooses it from its menu where it has none in sight.
  void choose(const QString& command);
  /// Replaces the text of a property's field in a dock and presses Enter.
  void fill(const QString& dock, const QString& key, const QString& text, int axis = 0);
  /// Clicks the row of a dock's list that has this text.
  void clickRow(const QString& dock, const QString& text, Qt::KeyboardModifiers held = {}, int column = 0);
  QAbstractItemView& listIn(const QString& dock);

  /// Answers the next message box. Its text is then in lastMessage().
  void willAnswer(int standardButton);
  const QString& lastMessage() const { return message_; }
  void willChooseFile(const QString& path);
  /// Calls `handle` with the dialog in front, or with null, until it returns true.
  void whenDialogShows(const std::function<bool(QWidget*)>& handle);

  /// Puts the camera there, as flying would.
  void lookFrom(const Id& space, const glm::dvec3& eye, const glm::dvec3& target);
  /// Where a point is seen through these portals, nearest first. It lies in the space that they lead to.
  QPointF pixelOf(const glm::dvec3& point, const std::vector<Id>& through = {});
  void move(const QPointF& pixel, Qt::KeyboardModifiers held = {});
  void down(const QPointF& pixel, Qt::KeyboardModifiers held = {}, Qt::MouseButton button = Qt::LeftButton);
  void up(const QPointF& pixel, Qt::KeyboardModifiers held = {}, Qt::MouseButton button = Qt::LeftButton);
  void click(const QPointF& pixel, Qt::KeyboardModifiers held = {});
  void drag(const QPointF& from, const QPointF& to, Qt::KeyboardModifiers held = {},
            Qt::MouseButton button = Qt::LeftButton);

  QImage picture() { return viewport_->grabFramebuffer(); }
  QString hint();
  /// Under `./dev docs`, saves a screenshot of the window as docs/images/NAME.png.
  void illustrate(const QString& name);

  PlayerState player();
  /// Holds a key in the viewport until something is so. Returns false if it has not come about in half a minute.
  bool holdUntil(Qt::Key key, const std::function<bool()>& done);

 private:
  void send(QEvent::Type type, const QPointF& pixel, Qt::MouseButton button, Qt::KeyboardModifiers held);

  QTemporaryDir folder_;
  std::unique_ptr<MainWindow> window_;
  Viewport* viewport_;
  Qt::MouseButtons buttons_;
  QString message_;
};

int pixelsThatDiffer(const QImage& one, const QImage& other);
int pixelsOfColor(const QImage& picture, const QColor& color, int tolerance = 0);

}  // namespace limen::test
