#include "editor/play/script.h"

#include "editor/level/files.h"
#include "editor/level/value_text.h"
#include "editor/level/yaml_tree.h"

namespace limen {
namespace {

constexpr int kLongestStep = 86400;

tl::unexpected<Failure> refuseValue(const YamlNode& node, std::string cause) {
  return tl::unexpected(Failure{std::move(cause), {}, node.place});
}

Result<> readStepValue(const YamlPair& pair, ScriptStep& step) {
  const auto is = [&](std::string_view key) { return sameButForCase(pair.key.text(), key); };
  const YamlNode& value = pair.value;
  if (is("turn")) return readNumber(value).map([&](double degrees) { step.turn = degrees; });
  if (is("look")) return readNumber(value).map([&](double degrees) { step.look = degrees; });
  for (const auto& [name, flag] : {std::pair{"jump", &step.jump},
                                   {"run", &step.run},
                                   {"crouch", &step.crouch},
                                   {"grab", &step.grab},
                                   {"throw", &step.throws}}) {
    if (is(name)) return readFlag(value).map([target = flag](bool on) { *target = on; });
  }
  if (is("fire")) {
    step.fire = sameButForCase(value.text(), "blue") ? GunEnd::blue : GunEnd::orange;
    if (step.fire == GunEnd::blue || sameButForCase(value.text(), "orange")) return {};
    return refuseValue(value, "must be blue or orange, not " + describe(value));
  }
  if (is("seconds")) {
    return readNumber(value).and_then([&](double seconds) -> Result<> {
      step.seconds = seconds;
      if (seconds >= 0 && seconds <= kLongestStep) return {};
      return refuseValue(value, "must be from 0 to " + std::to_string(kLongestStep) + ", not " + describe(value));
    });
  }
  if (is("walk")) {
    return readNumbers(value, 2).and_then([&](const std::vector<double>& numbers) -> Result<> {
      step.walk = {numbers[0], numbers[1]};
      if (std::abs(step.walk.x) <= 1 && std::abs(step.walk.y) <= 1) return {};
      return refuseValue(value, "must be [right, forward], each from -1 to 1");
    });
  }
  const std::vector<std::string> keys{"walk", "seconds", "turn", "look",  "jump",
                                      "run",  "crouch",  "grab", "throw", "fire"};
  const std::string suggestion = didYouMean(pair.key.text(), keys);
  return refuseValue(
      pair.key,
      "is not a key of a step" + (suggestion.empty()
                                      ? ", which has walk, seconds, turn, look, jump, run, crouch, grab, throw and fire"
                                      : suggestion));
}

}  // namespace

tl::expected<Script, std::vector<Failure>> readScript(std::string_view text, const std::string& file) {
  auto tree = parseYaml(text, file);
  if (!tree) return tl::unexpected(std::move(tree.error()));
  std::vector<Failure> failures;
  if (!tree->root.isList()) {
    failures.push_back({"a script must be a list of steps, not " + describe(tree->root), file, tree->root.place});
  }
  Script script;
  for (const YamlNode& node : tree->root.items()) {
    if (!node.isMap()) {
      failures.push_back({"a step must be a map such as {seconds: 1}, not " + describe(node), file, node.place});
    }
    ScriptStep& step = script.emplace_back();
    for (const YamlPair& pair : node.pairs()) {
      const Result<> read = readStepValue(pair, step);
      if (!read) failures.push_back({describe(pair.key) + " " + read.error().cause, file, read.error().place});
    }
  }
  failures = tree->failuresWith(std::move(failures));
  if (failures.empty()) return script;
  return tl::unexpected(std::move(failures));
}

tl::expected<Script, std::vector<Failure>> loadScript(const std::filesystem::path& path) {
  const Result<std::string> text = readFile(path);
  if (!text) return tl::unexpected(std::vector{text.error()});
  return readScript(*text, path.string());
}

void beginStep(Simulation& simulation, const ScriptStep& step) {
  simulation.turn(step.turn);
  simulation.look(step.look);
  if (step.grab) simulation.grab();
  if (step.throws) simulation.throwHeld();
  if (step.fire) simulation.fire(*step.fire);
  if (step.jump) simulation.jump();
  simulation.run(step.run);
  simulation.crouch(step.crouch);
  simulation.walk(step.walk);
}

void playScript(Simulation& simulation, const Script& script, const std::function<void()>& afterTick) {
  for (const ScriptStep& step : script) {
    beginStep(simulation, step);
    for (std::int64_t ticks = step.ticks(); ticks > 0; --ticks) {
      simulation.tick();
      if (afterTick) afterTick();
    }
  }
}

}  // namespace limen
