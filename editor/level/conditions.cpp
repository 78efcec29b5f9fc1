// The conditions of rules.
#include <QRegularExpression>
#include <deque>

#include "editor/level/rules.h"
#include "editor/level/value_text.h"

namespace limen {
namespace {

using ConditionWords = std::deque<std::string>;

ConditionWords conditionWordsOf(std::string_view text) {
  static const QRegularExpression word(R"([<>=!]+|[^\s<>=!]+)");
  ConditionWords words;
  for (const auto& match : word.globalMatch(QString::fromUtf8(text))) words.push_back(match.captured().toStdString());
  return words;
}

bool isSign(const std::string& word) { return word.find_first_of("<>=!") == 0; }

bool isCounterName(const std::string& word) {
  return !isSign(word) && word != "and" && word != "or" && word != "not" && !parseNumber(word);
}

/// Takes the word if it is the next one.
bool takeWord(ConditionWords& words, const char* word) {
  if (words.empty() || words.front() != word) return false;
  words.pop_front();
  return true;
}

tl::unexpected<Failure> missWord(const ConditionWords& words, const std::string& wanted) {
  return fail("needs " + wanted + (words.empty() ? " at its end" : " in place of " + inQuotes(words.front())));
}

Result<bool> takeComparison(ConditionWords& words, const std::function<int(const std::string&)>& counter) {
  if (words.empty() || !isCounterName(words.front())) return missWord(words, "the name of a counter");
  const int count = counter(words.front());
  words.pop_front();
  if (words.empty() || !isSign(words.front())) return count != 0;
  const std::string sign = words.front();
  if (std::ranges::count(std::array{"=", "==", "!=", "<", "<=", ">", ">="}, sign) == 0) {
    return missWord(words, "=, !=, <, <=, > or >=");
  }
  words.pop_front();
  const std::optional<double> number = words.empty() ? std::nullopt : parseNumber(words.front());
  if (!number) return missWord(words, "a number");
  words.pop_front();
  if (count == *number) return sign != "!=" && sign.ends_with('=');
  return sign == "!=" || sign.starts_with(count < *number ? '<' : '>');
}

}  // namespace

Result<bool> holds(std::string_view condition, const std::function<int(const std::string&)>& counter) {
  ConditionWords words = conditionWordsOf(condition);
  if (words.empty()) return true;
  bool any = false;
  do {
    bool all = true;
    do {
      const bool isDenied = takeWord(words, "not");
      const Result<bool> term = takeComparison(words, counter);
      if (!term) return tl::unexpected(term.error());
      all = all && *term != isDenied;
    } while (takeWord(words, "and"));
    any = any || all;
  } while (takeWord(words, "or"));
  if (!words.empty()) return missWord(words, "'and' or 'or'");
  return any;
}

Result<> checkCounterName(const std::string& name) {
  if (name.empty() || (conditionWordsOf(name) == ConditionWords{name} && isCounterName(name))) return {};
  return fail(inQuotes(name) + " cannot name a counter: use one word, such as laps or door-open");
}

}  // namespace limen
