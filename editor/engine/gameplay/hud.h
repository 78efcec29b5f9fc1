// What the HUD shows. The editor and the web page each draw it in their own way.
#pragma once

#include <string>
#include <vector>

namespace limen::gameplay {

enum class Crosshair { plain, usable, unusable, holding };

/// What the Use key would do, or why it would do nothing to what the player aims at.
struct Prompt {
  Crosshair crosshair = Crosshair::plain;
  std::string text;  ///< empty with a plain crosshair

  bool showsKey() const { return crosshair == Crosshair::usable || crosshair == Crosshair::holding; }
  bool operator==(const Prompt&) const = default;
};

/// The messages on screen. Each stays long enough to be read, and for as long as it is reported again.
class NoticeQueue {
 public:
  void add(std::string text);
  void advance(double seconds);
  /// Oldest first.
  std::vector<std::string> texts() const;

 private:
  struct Notice {
    std::string text;
    double secondsLeft = 0;
  };

  std::vector<Notice> notices_;
};

/// Minutes, seconds and tenths, such as "1:05.3".
std::string clockText(double seconds);

}  // namespace limen::gameplay
