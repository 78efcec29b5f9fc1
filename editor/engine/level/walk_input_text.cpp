// A script as one line of text.
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/walks.h"

namespace limen::inline level {
namespace {

constexpr double kMaxWalkTicks = 3600.0 * kTicksPerSecond;

constexpr std::array<std::pair<std::string_view, bool ScriptStep::*>, 3> kPresses{
    {{"g", &ScriptStep::grab}, {"x", &ScriptStep::throws}, {"j", &ScriptStep::jump}}};
constexpr std::array<std::pair<char, bool ScriptStep::*>, 2> kHolds{
    {{'r', &ScriptStep::run}, {'c', &ScriptStep::crouch}}};

/// Returns whether it is one of the words that come before a step's ticks.
bool readInputWord(std::string_view word, ScriptStep& step) {
  for (const auto& [letter, pressed] : kPresses) {
    if (word == letter) return step.*pressed = true;
  }
  if (word == "b" || word == "o") {
    step.fire = word == "b" ? GunEnd::blue : GunEnd::orange;
    return true;
  }
  const std::size_t comma = std::min(word.find(','), word.size());
  const std::optional<double> first = parseNumber(word.substr(1, comma - 1));
  if (!first) return false;
  if (comma < word.size()) {
    const std::optional<double> second = parseNumber(word.substr(comma + 1));
    step.walk = {*first, second.value_or(2)};
    return word[0] == 'w' && std::abs(step.walk.x) <= 1 && std::abs(step.walk.y) <= 1;
  }
  for (const auto& [letter, held] : kHolds) {
    if (word[0] != letter) continue;
    step.*held = *first != 0;
    return true;
  }
  (word[0] == 't' ? step.turn : step.look) = *first;
  return word[0] == 't' || word[0] == 'l';
}

}  // namespace

std::string inputText(const Script& script) {
  std::string text;
  ScriptStep before;
  for (const ScriptStep& step : script) {
    if (step.turn != 0) text += 't' + numberText(step.turn) + ' ';
    if (step.look != 0) text += 'l' + numberText(step.look) + ' ';
    for (const auto& [letter, pressed] : kPresses) {
      if (step.*pressed) text.append(letter).append(" ");
    }
    if (step.fire) text += step.fire == GunEnd::blue ? "b " : "o ";
    for (const auto& [letter, held] : kHolds) {
      if (step.*held != before.*held) text += {letter, step.*held ? '1' : '0', ' '};
    }
    if (step.walk != before.walk) text += 'w' + numberText(step.walk.x) + ',' + numberText(step.walk.y) + ' ';
    text += std::to_string(step.ticks()) + (&step == &script.back() ? "" : " ");
    before = step;
  }
  return text;
}

Result<Script> readInput(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\n";
  Script script;
  ScriptStep step;
  double total = 0;
  bool isEnded = true;
  for (std::size_t at = text.find_first_not_of(kBlanks); at < text.size(); at = text.find_first_not_of(kBlanks, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kBlanks, at) - at);
    at += word.size();
    const std::optional<double> ticks = parseNumber(word);
    isEnded = ticks && *ticks >= 0 && *ticks == std::floor(*ticks);
    if (!isEnded) {
      if (readInputWord(word, step)) continue;
      return fail("has " + inQuotes(word) + " in step " + std::to_string(script.size() + 1) + ", which is no input");
    }
    total += ticks.value_or(0);
    if (total > kMaxWalkTicks) return fail("lasts longer than the limit of an hour");
    step.seconds = ticks.value_or(0) / kTicksPerSecond;
    script.push_back(step);
    step = {.walk = step.walk, .run = step.run, .crouch = step.crouch};
  }
  if (!isEnded) return fail("must end with a number of ticks");
  return script;
}

}  // namespace limen::inline level
