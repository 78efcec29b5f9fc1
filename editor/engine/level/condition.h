// The `if` of a rule, such as "laps >= 2 and not lit".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/engine/level/failure.h"

namespace limen::inline level {

/// It is parsed when it is made, and keeps its text for saving. An empty one always holds.
class Condition {
 public:
  Condition() = default;
  explicit Condition(std::string text);

  const std::string& text() const { return text_; }
  /// Why the text is not a condition; empty if it is one.
  const std::string& error() const { return error_; }
  /// `counter` gives a counter's value by its name.
  bool holds(const std::function<int(const std::string&)>& counter) const;
  std::vector<std::string> counterNames() const;

  bool operator==(const Condition& other) const { return text_ == other.text_; }

  /// A counter alone stands for `counter != 0`.
  struct Comparison {
    std::string counter;
    std::string sign = "!=";
    double number = 0;
    bool isNegated = false;
  };

 private:
  std::string text_;
  std::string error_;
  std::vector<std::vector<Comparison>> clauses_;  // joined by "or", each of comparisons joined by "and"
};

/// Refuses a name that no condition could mention.
Result<> checkCounterName(const std::string& name);

}  // namespace limen::inline level
