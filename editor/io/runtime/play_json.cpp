#include "editor/io/runtime/play_json.h"

#include <nlohmann/json.hpp>

#include "editor/engine/level/value_text.h"

namespace limen::io {
namespace {

using Json = nlohmann::json;

/// A whole number is written without a decimal point.
Json numberToJson(double number) {
  return number == std::trunc(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number))
                                                                 : Json(number);
}

/// Rounds to a nanometre, to hide floating-point noise.
Json vectorToJson(const glm::dvec3& vector) {
  const glm::dvec3 rounded = glm::round(vector * 1e9) / 1e9;
  return {numberToJson(rounded.x), numberToJson(rounded.y), numberToJson(rounded.z)};
}

Json travellerToJson(const gameplay::TravellerState& state) {
  return {{"space", state.space},
          {"position", vectorToJson(state.position)},
          {"velocity", vectorToJson(state.velocity)},
          {"scale", numberToJson(state.scale)},
          {"crossings", state.crossings}};
}

bool isNumberIn(const Json& value, double min, double max) { return value.is_number() && value >= min && value <= max; }

/// The error completes a sentence that begins with the key.
Result<> readStepKey(const std::string& key, const Json& value, ScriptStep& step) {
  const std::map<std::string, bool*> flags{{"jump", &step.jump},
                                           {"run", &step.run},
                                           {"crouch", &step.crouch},
                                           {"grab", &step.grab},
                                           {"throw", &step.throws}};
  if (const auto flag = flags.find(key); flag != flags.end()) {
    if (!value.is_boolean()) return fail("must be true or false");
    *flag->second = value;
  } else if (key == "turn" || key == "look") {
    if (!value.is_number()) return fail("must be a number");
    (key == "turn" ? step.turn : step.look) = value;
  } else if (key == "seconds") {
    if (!isNumberIn(value, 0, kMaxStepSeconds)) return fail("must be from 0 to " + std::to_string(kMaxStepSeconds));
    step.seconds = value;
  } else if (key == "walk") {
    if (!value.is_array() || value.size() != 2 || !isNumberIn(value[0], -1, 1) || !isNumberIn(value[1], -1, 1))
      return fail("must be [right, forward], each from -1 to 1");
    step.walk = {value[0].get<double>(), value[1].get<double>()};
  } else if (key == "fire") {
    if (value != "blue" && value != "orange") return fail("must be blue or orange");
    step.fire = value == "blue" ? GunPortal::blue : GunPortal::orange;
  } else {
    return fail("is not a key of a step");
  }
  return {};
}

}  // namespace

std::string stateJsonOf(const gameplay::Simulation& simulation) {
  const gameplay::PlayerState state = simulation.player();
  Json player = travellerToJson(state);
  player["up"] = vectorToJson(state.up);
  player["forward"] = vectorToJson(state.forward);
  if (!state.heldBody.empty()) player["holding"] = state.heldBody;
  if (state.respawns > 0) player["respawns"] = state.respawns;
  Json root{{"seconds", numberToJson(simulation.seconds())}, {"player", player}, {"bodies", Json::object()}};
  for (const gameplay::BodyState& body : simulation.bodies()) root["bodies"][body.id] = travellerToJson(body);
  const gameplay::RuleState& ruleState = simulation.ruleState();
  if (!ruleState.counters.empty()) root["counters"] = ruleState.counters;
  if (!ruleState.message.empty()) root["message"] = ruleState.message;
  for (const gameplay::Signal& signal : ruleState.signalLog)
    root["signals"].push_back(
        {{"seconds", numberToJson(signal.seconds)}, {"entity", signal.entity}, {"name", signal.name}});
  if (ruleState.finishedAt) root["finished"] = numberToJson(*ruleState.finishedAt);
  if (!simulation.shotError().empty()) root["refused_shot"] = simulation.shotError();
  return root.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Result<ScriptStep> stepFromJson(const Json& step) {
  if (!step.is_object()) return fail("a step must be an object such as {seconds: 1}");
  ScriptStep result;
  for (const auto& pair : step.items()) {
    if (const Result<> read = readStepKey(pair.key(), pair.value(), result); !read)
      return fail(inQuotes(pair.key()) + ' ' + read.error().cause);
  }
  return result;
}

}  // namespace limen::io
