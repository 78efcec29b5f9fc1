// Slips of the hand that break a file's YAML. Each comes with what was likely meant, so that the file can be read on
// and its other faults be found in the same run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limen {

struct Slip {
  std::size_t offset = 0;  ///< of the text that the mend replaces
  std::size_t length = 0;
  std::string mend;      ///< with as many line breaks as what it replaces
  std::string cause;     ///< empty for what only goes with another slip, or is no fault
  std::size_t at = 0;    ///< where the message points
  bool isGuess = false;  ///< the mend may be wrong, and the line's other faults only its echo
};

inline constexpr const char* kTabCause = "a tab cannot indent YAML; use spaces";

bool hasConflictMarker(std::string_view text);

/// In the order of the text. Only for a text that is at fault: a few odd but sound ones seem to have slips.
std::vector<Slip> findSlips(std::string_view text);

/// Just past the quote that closes the one at `opening`; npos if none does, or if that one opens another text.
std::size_t endOfQuote(std::string_view text, std::size_t opening);

/// The message for a comment that starts like `#c4504a`; nothing for any other.
std::optional<std::string> unquotedColorCause(std::string_view comment);

}  // namespace limen
