// Lets tests prove that no frame is drawn, without sleeping.
#pragma once

#include <QSignalSpy>

#include "tests/app/window/editor_fixture.h"

namespace limen::test {

/// Delivers pending events, then the paint requests that they posted.
inline void drainEvents() {
  QCoreApplication::processEvents();
  QCoreApplication::sendPostedEvents();
}

/// Drains the event loop until a pass draws no frame. Returns false if frames keep coming.
inline bool becomesIdle(EditorFixture& editor) {
  editor.grabFrame();  // compiles every shader in view, so that no later frame defers one to a timer
  QSignalSpy frames(&editor.viewState(), &ViewState::frameDrawn);
  const auto drawsNothing = [&] {
    frames.clear();
    drainEvents();
    return frames.empty();
  };
  return QTest::qWaitFor(drawsNothing, 30000);
}

}  // namespace limen::test
