#include "app/web/game.h"

#include "editor/engine/gameplay/recording.h"

namespace limen::web {

Game::Game(const Level& level, const scene::SharedBake& bake)
    : geometry_(level), simulation_(gameplay::startSimulation(geometry_, {})) {
  scene_.setBake(geometry_, bake);
}

void Game::restart() {
  simulation_ = gameplay::startSimulation(geometry_, {});
  notices_ = {};
  accumulator_ = 0;
}

void Game::advance(const ScriptStep& input) {
  gameplay::beginStep(simulation_, input);
  notices_.advance(input.seconds);
  accumulator_ += input.seconds;
  while (accumulator_ >= kTick) {
    accumulator_ -= kTick;
    simulation_.tick();
    collectNotices();
  }
}

void Game::collectNotices() {
  for (std::string& text : simulation_.takeNotices()) notices_.add(std::move(text));
}

void Game::fillFrame(renderer::Frame& frame) {
  simulation_.setViewExtent(renderer::ViewCamera(frame.camera, frame.size).halfExtent());
  scene_.applySettings(frame);
  frame.surfaceGrid = renderer::SurfaceGrid::defaultMaterial;
  playScene_.updateFrame(simulation_, accumulator_ / kTick, frame);
}

}  // namespace limen::web
