// Formats and parses the `input` of a walk.
#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

constexpr double kMaxWalkTicks = 3600.0 * kTicksPerSecond;

constexpr std::array<std::pair<std::string_view, bool ScriptStep::*>, 3> kPressKeys{
    {{"g", &ScriptStep::grab}, {"x", &ScriptStep::throws}, {"j", &ScriptStep::jump}}};
constexpr std::array<std::pair<char, bool ScriptStep::*>, 2> kHoldKeys{
    {{'r', &ScriptStep::run}, {'c', &ScriptStep::crouch}}};

/// Applies one of the words that precede a step's tick count. Returns whether it is valid.
bool readInputWord(std::string_view word, ScriptStep& step) {
  for (const auto& [code, pressed] : kPressKeys) {
    if (word == code) return step.*pressed = true;
  }
  if (word == "b" || word == "o") {
    step.fire = word == "b" ? GunPortal::blue : GunPortal::orange;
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
  for (const auto& [code, held] : kHoldKeys) {
    if (word[0] != code) continue;
    step.*held = *first != 0;
    return true;
  }
  (word[0] == 't' ? step.turn : step.look) = *first;
  return word[0] == 't' || word[0] == 'l';
}

}  // namespace

std::string walkInputText(const Script& script) {
  std::string text;
  ScriptStep before;
  for (const ScriptStep& step : script) {
    if (step.turn != 0) text += 't' + numberText(step.turn) + ' ';
    if (step.look != 0) text += 'l' + numberText(step.look) + ' ';
    for (const auto& [code, pressed] : kPressKeys) {
      if (step.*pressed) text.append(code).append(" ");
    }
    if (step.fire) text += step.fire == GunPortal::blue ? "b " : "o ";
    for (const auto& [code, held] : kHoldKeys) {
      if (step.*held != before.*held) text += {code, step.*held ? '1' : '0', ' '};
    }
    if (step.walk != before.walk) text += 'w' + numberText(step.walk.x) + ',' + numberText(step.walk.y) + ' ';
    text += std::to_string(step.ticks()) + (&step == &script.back() ? "" : " ");
    before = step;
  }
  return text;
}

Result<Script> parseWalkInput(std::string_view text) {
  constexpr std::string_view kWhitespace = " \t\n";
  Script script;
  ScriptStep step;
  double total = 0;
  bool isStepComplete = true;
  for (std::size_t at = text.find_first_not_of(kWhitespace); at < text.size();
       at = text.find_first_not_of(kWhitespace, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kWhitespace, at) - at);
    at += word.size();
    const std::optional<double> ticks = parseNumber(word);
    isStepComplete = ticks && *ticks >= 0 && *ticks == std::floor(*ticks);
    if (!isStepComplete) {
      if (readInputWord(word, step)) continue;
      return fail("has " + inQuotes(word) + " in step " + std::to_string(script.size() + 1) +
                  ", which is not a valid input");
    }
    total += ticks.value_or(0);
    if (total > kMaxWalkTicks) return fail("lasts longer than the limit of an hour");
    step.seconds = ticks.value_or(0) / kTicksPerSecond;
    script.push_back(step);
    step = {.walk = step.walk, .run = step.run, .crouch = step.crouch};
  }
  if (!isStepComplete) return fail("must end with a number of ticks");
  return script;
}

}  // namespace limen::inline level
