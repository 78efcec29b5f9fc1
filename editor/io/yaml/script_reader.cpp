#include "editor/io/yaml/script_reader.h"

#include <array>

#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {
namespace {

Result<> readWalkVector(const YamlNode& value, ScriptStep& step) {
  return readNumbers(value, 2).and_then([&](const std::vector<double>& numbers) -> Result<> {
    step.walk = {numbers[0], numbers[1]};
    if (std::abs(step.walk.x) <= 1 && std::abs(step.walk.y) <= 1) return {};
    return failAt(value.location, "must be [right, forward], each from -1 to 1");
  });
}

Result<> readSeconds(const YamlNode& value, ScriptStep& step) {
  return readNumber(value).and_then([&](double seconds) -> Result<> {
    step.seconds = seconds;
    if (seconds >= 0 && seconds <= kMaxStepSeconds) return {};
    return typeMismatch(value, "from 0 to " + std::to_string(kMaxStepSeconds));
  });
}

template <auto field, auto read>
Result<> readInto(const YamlNode& value, ScriptStep& step) {
  return read(value).map([&](auto parsed) { step.*field = parsed; });
}

Result<> readFire(const YamlNode& value, ScriptStep& step) {
  step.fire = equalsIgnoreCase(value.text(), "blue") ? GunPortal::blue : GunPortal::orange;
  if (step.fire == GunPortal::blue || equalsIgnoreCase(value.text(), "orange")) return {};
  return typeMismatch(value, "blue or orange");
}

struct StepKey {
  const char* name;
  Result<> (*read)(const YamlNode& value, ScriptStep& step);
};

constexpr auto kStepKeys = std::to_array<StepKey>({
    {"walk", readWalkVector},
    {"seconds", readSeconds},
    {"turn", readInto<&ScriptStep::turn, readNumber>},
    {"look", readInto<&ScriptStep::look, readNumber>},
    {"jump", readInto<&ScriptStep::jump, readBool>},
    {"run", readInto<&ScriptStep::run, readBool>},
    {"crouch", readInto<&ScriptStep::crouch, readBool>},
    {"grab", readInto<&ScriptStep::grab, readBool>},
    {"throw", readInto<&ScriptStep::throws, readBool>},
    {"fire", readFire},
});

Result<> readStepValue(const YamlPair& pair, ScriptStep& step) {
  for (const StepKey& known : kStepKeys) {
    if (equalsIgnoreCase(pair.key.text(), known.name)) return known.read(pair.value, step);
  }
  std::vector<std::string> names;
  std::string all = ", which has ";
  for (const StepKey& known : kStepKeys) {
    if (!names.empty()) all += &known == &kStepKeys.back() ? " and " : ", ";
    all += names.emplace_back(known.name);
  }
  const std::string suggestion = didYouMean(pair.key.text(), names);
  return failAt(pair.key.location, "is not a key of a step" + (suggestion.empty() ? all : suggestion));
}

}  // namespace

tl::expected<Script, std::vector<Failure>> readScript(std::string_view text, const std::string& file) {
  auto tree = parseYaml(text, file);
  if (!tree) return tl::unexpected(std::move(tree.error()));
  std::vector<Failure> failures;
  if (!tree->root.isList()) {
    failures.push_back({"a script must be a list of steps, not " + describe(tree->root), file, tree->root.location});
  }
  Script script;
  for (const YamlNode& node : tree->root.items()) {
    if (!node.isMap()) {
      failures.push_back({"a step must be a map such as {seconds: 1}, not " + describe(node), file, node.location});
    }
    ScriptStep& step = script.emplace_back();
    for (const YamlPair& pair : node.pairs()) {
      const Result<> read = readStepValue(pair, step);
      if (!read) failures.push_back({describe(pair.key) + " " + read.error().cause, file, read.error().location});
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

}  // namespace limen::io
