#include "app/web/requests.h"

#include <cstdio>

#include "editor/engine/gameplay/walk_replay.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"
#include "editor/io/runtime/play_json.h"

namespace limen::web {
namespace {

using Json = RequestHandler::Json;

constexpr unsigned kCanvasFramebuffer = 0;

glm::dvec3 vectorOf(const Json& list) { return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()}; }

renderer::Frame frameOf(const Json& request) {
  renderer::Frame frame;
  frame.size = {request["size"][0].get<int>(), request["size"][1].get<int>()};
  frame.camera.fov = request["fov"];
  frame.mode = request["isFlat"] ? renderer::Mode::flat : renderer::Mode::lit;
  const Json& quality = request["quality"];
  if (quality != "medium") frame.quality = quality == "low" ? renderer::Quality::low : renderer::Quality::high;
  return frame;
}

Json hudOf(const Game& game) {
  constexpr std::array kCrosshairs{"plain", "usable", "unusable", "holding"};
  const gameplay::Prompt prompt = game.simulation().prompt();
  Json hud{{"crosshair", kCrosshairs[static_cast<std::size_t>(prompt.crosshair)]},
           {"prompt", prompt.text},
           {"showsKey", prompt.showsKey()},
           {"isHolding", !game.simulation().player().heldBody.empty()},
           {"notices", game.notices()}};
  if (const gameplay::RuleState& state = game.simulation().ruleState(); state.finishedAt)
    hud["ending"] = {{"time", gameplay::clockText(*state.finishedAt)}, {"text", state.finishText}};
  return hud;
}

Json stateAfter(const Geometry& geometry, const gameplay::Recording& input) {
  gameplay::Simulation simulation = gameplay::startSimulation(geometry, input.start);
  gameplay::playScript(simulation, input.script);
  return io::stateJsonOf(simulation);
}

}  // namespace

Result<Json> RequestHandler::handle(const std::string& name, const Json& request) {
  if (name == "features") return features();
  if (name == "advance") return advance(request);
  if (name == "state") return io::stateJsonOf(game_.simulation());
  if (name == "play") return play(request);
  if (name == "walk") return walk(request);
  if (name == "startRenderer") return startRenderer();
  if (name == "restart") {
    game_.restart();
    return {};
  }
  if (name == "stopRenderer") {
    renderer_.reset();
    return {};
  }
  if (!renderer_) return fail("the page has lost its graphics context");
  if (name == "compileNextShader") return compileNextShader(request);
  if (name == "draw") return draw(request);
  if (name == "renderStill") return renderStill(request);
  return fail("there is no request " + inQuotes(name));
}

Json RequestHandler::features() const {
  const auto isButtonRule = [](const Rule* rule) { return rule->when.event == Event::press; };
  const auto isBody = [](const Object* object) { return object->body().has_value(); };
  return {{"hasGun", level().settings.gun.has_value()},
          {"hasButtons", std::ranges::any_of(level().rules.inOrder(), isButtonRule)},
          {"hasBodies", std::ranges::any_of(level().objects.inOrder(), isBody)}};
}

Result<Json> RequestHandler::startRenderer() {
  auto created = renderer::Renderer::create();
  if (!created) return fail(created.error());
  renderer_ = std::move(*created);
  return Json{{"isSoftware", renderer_->isSoftware()}};
}

Json RequestHandler::compileNextShader(const Json& request) {
  renderer::Frame frame = frameOf(request);
  game_.fillFrame(frame);
  return renderer_->compileNextShader(game_.scene(), frame);
}

Result<Json> RequestHandler::advance(const Json& request) {
  const Result<ScriptStep> input = io::stepFromJson(request["step"]);
  if (!input) return tl::unexpected(input.error());
  if (request["primary"]) game_.advance(gameplay::primaryInputOf(game_.simulation()));
  if (const auto secondary = gameplay::secondaryInputOf(game_.simulation()); secondary && request["secondary"])
    game_.advance(*secondary);
  game_.advance(*input);
  return {};
}

Json RequestHandler::draw(const Json& request) {
  renderer::Frame frame = frameOf(request);
  game_.fillFrame(frame);
  const renderer::FrameResult result = renderer_->draw(game_.scene(), frame, kCanvasFramebuffer);
  if (!result.shaderError.empty()) std::fprintf(stderr, "%s\n", result.shaderError.c_str());
  return hudOf(game_);
}

Result<Json> RequestHandler::renderStill(const Json& request) {
  const scene::StillScene& still = still_ ? *still_ : still_.emplace(scene::stillSceneOf(level(), game_.bake()));
  renderer::Frame frame = frameOf(request);
  still.scene.applySettings(frame);
  frame.dynamicInstances = still.bodiesInPortals;
  frame.seconds = request["time"];
  Id space = spawnOf(level()).space;
  frame.camera.pose = scene::eyePoseAbove(level(), spawnOf(level()));
  if (request.contains("eye")) {
    const Json& eye = request["eye"];
    space = eye["space"];
    frame.camera.pose = poseOf(vectorOf(eye["position"]), vectorOf(eye["rotation"]));
  }
  if (!level().spaces.contains(space)) return fail("there is no space " + inQuotes(space));
  frame.camera.space = still.scene.spaceIndex(space);
  const renderer::FrameResult result = renderer_->draw(still.scene.scene(), frame, kCanvasFramebuffer);
  if (!result.complete) return fail("the graphics device has no room for an image of that size");
  if (!result.shaderError.empty()) return fail(result.shaderError);
  return Json{{"views", result.stats.views}, {"deepest", result.stats.deepest}};
}

Result<Json> RequestHandler::play(const Json& steps) const {
  if (!steps.is_array()) return fail("a script must be a list of steps");
  gameplay::Recording input;
  for (const Json& json : steps) {
    const Result<ScriptStep> step = io::stepFromJson(json);
    if (!step) return fail("step " + std::to_string(input.script.size() + 1) + ": " + step.error().cause);
    input.script.push_back(*step);
  }
  return stateAfter(game_.geometry(), input);
}

Result<Json> RequestHandler::walk(const Id& id) const {
  const Walk* kept = level().walks.find(id);
  if (!kept) return fail("there is no walk " + inQuotes(id));
  return stateAfter(game_.geometry(), gameplay::inputOf(*kept));
}

}  // namespace limen::web
