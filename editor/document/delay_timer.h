// A single-shot timer that calls a function. Each start() restarts the delay.
#pragma once

#include <QTimer>
#include <functional>

namespace limen::inline document {

class DelayTimer : public QTimer {
 public:
  DelayTimer(int milliseconds, const std::function<void()>& onTimeout, QObject* owner = nullptr) : QTimer(owner) {
    setSingleShot(true);
    setInterval(milliseconds);
    callOnTimeout(this, onTimeout);
  }
};

}  // namespace limen::inline document
