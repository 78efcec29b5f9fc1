// The `if` of a rule, such as "laps >= 2 and not lit".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/engine/level/failure.h"

namespace limen::inline level {

/// Parsed on construction; the text is kept for saving. An empty condition is always true.
class Condition {
 public:
  Condition() = default;
  explicit Condition(std::string text);

  const std::string& text() const { return text_; }
  /// The parse error; empty if the text is valid.
  const std::string& error() const { return error_; }
  /// `counter` looks up a counter's value by name.
  bool evaluate(const std::function<int(const std::string&)>& counter) const;
  std::vector<std::string> counterNames() const;

  bool operator==(const Condition& other) const { return text_ == other.text_; }

  /// A counter without an operator means `counter != 0`.
  struct Comparison {
    std::string counter;
    std::string op = "!=";
    double number = 0;
    bool isNegated = false;
  };

 private:
  std::string text_;
  std::string error_;
  std::vector<std::vector<Comparison>> clauses_;  // disjunctive normal form: an "or" of "and"s
};

/// Rejects a name that a condition could not refer to.
Result<> checkCounterName(const std::string& name);

}  // namespace limen::inline level
