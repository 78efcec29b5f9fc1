#include "editor/engine/level/rules/condition.h"

#include <algorithm>
#include <array>
#include <deque>

#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

using Tokens = std::deque<std::string>;

bool isOperatorChar(char character) { return std::string_view("<>=!").find(character) != std::string_view::npos; }

/// A token ends at white space, and between a word and a comparison operator.
Tokens tokenize(std::string_view text) {
  Tokens tokens;
  char last = ' ';
  const auto isSpace = [](char character) { return character == ' ' || (character >= '\t' && character <= '\r'); };
  for (const char character : text) {
    if (!isSpace(character) && (isSpace(last) || isOperatorChar(last) != isOperatorChar(character)))
      tokens.emplace_back();
    if (!isSpace(character)) tokens.back() += character;
    last = character;
  }
  return tokens;
}

bool isCounterName(const std::string& token) {
  return !isOperatorChar(token[0]) && token != "and" && token != "or" && token != "not" && !parseNumber(token);
}

/// Consumes the next token if it equals `token`.
bool accept(Tokens& tokens, const char* token) {
  if (tokens.empty() || tokens.front() != token) return false;
  tokens.pop_front();
  return true;
}

tl::unexpected<Failure> missingToken(const Tokens& tokens, const std::string& expected) {
  return fail("needs " + expected + (tokens.empty() ? " at its end" : " in place of " + inQuotes(tokens.front())));
}

Result<Condition::Comparison> parseComparison(Tokens& tokens) {
  Condition::Comparison comparison{.isNegated = accept(tokens, "not")};
  if (tokens.empty() || !isCounterName(tokens.front())) return missingToken(tokens, "the name of a counter");
  comparison.counter = tokens.front();
  tokens.pop_front();
  if (tokens.empty() || !isOperatorChar(tokens.front()[0])) return comparison;
  comparison.op = tokens.front();
  if (std::ranges::count(std::array{"=", "==", "!=", "<", "<=", ">", ">="}, comparison.op) == 0)
    return missingToken(tokens, "=, !=, <, <=, > or >=");
  tokens.pop_front();
  const std::optional<double> number = tokens.empty() ? std::nullopt : parseNumber(tokens.front());
  if (!number) return missingToken(tokens, "a number");
  tokens.pop_front();
  comparison.number = *number;
  return comparison;
}

bool compareCounter(int value, const std::string& op, double number) {
  if (value == number) return op != "!=" && op.ends_with('=');
  return op == "!=" || op.starts_with(value < number ? '<' : '>');
}

}  // namespace

Condition::Condition(std::string text) : text_(std::move(text)) {
  Tokens tokens = tokenize(text_);
  if (tokens.empty()) return;
  do {
    clauses_.emplace_back();
    do {
      const Result<Comparison> comparison = parseComparison(tokens);
      if (!comparison) {
        error_ = comparison.error().cause;
        return;
      }
      clauses_.back().push_back(*comparison);
    } while (accept(tokens, "and"));
  } while (accept(tokens, "or"));
  if (!tokens.empty()) error_ = missingToken(tokens, "'and' or 'or'").value().cause;
}

bool Condition::evaluate(const std::function<int(const std::string&)>& counter) const {
  const auto isTrue = [&](const Comparison& term) {
    return compareCounter(counter(term.counter), term.op, term.number) != term.isNegated;
  };
  const auto allAreTrue = [&](const auto& clause) { return std::ranges::all_of(clause, isTrue); };
  return error_.empty() && (clauses_.empty() || std::ranges::any_of(clauses_, allAreTrue));
}

std::vector<std::string> Condition::counterNames() const {
  std::vector<std::string> names;
  for (const auto& clause : clauses_) std::ranges::transform(clause, std::back_inserter(names), &Comparison::counter);
  return names;
}

Result<> checkCounterName(const std::string& name) {
  if (name.empty() || (tokenize(name) == Tokens{name} && isCounterName(name))) return {};
  return fail(inQuotes(name) + " cannot name a counter: use one word, such as laps or door-open");
}

}  // namespace limen::inline level
