// Answers the requests of the page's script. resources/web/engine.ts has the type of each request and reply.
#pragma once

#include <nlohmann/json.hpp>

#include "app/web/game.h"
#include "editor/engine/scene/still_scene.h"
#include "editor/io/runtime/level_archive.h"
#include "renderer/renderer.h"

namespace limen::web {

class RequestHandler {
 public:
  using Json = nlohmann::json;

  explicit RequestHandler(const io::LevelArchive& archive) : game_(archive.level, archive.bake) {}

  /// The page checks the types in `request`, except in a script's steps.
  Result<Json> handle(const std::string& name, const Json& request);

 private:
  const Level& level() const { return game_.geometry().level(); }

  Json features() const;
  Result<Json> startRenderer();
  Json compileNextShader(const Json& request);
  Result<Json> advance(const Json& request);
  Json draw(const Json& request);
  Result<Json> renderStill(const Json& request);
  Result<Json> play(const Json& steps) const;
  Result<Json> walk(const Id& id) const;

  Game game_;
  std::unique_ptr<renderer::Renderer> renderer_;  // null while the page has no GL context
  std::optional<scene::StillScene> still_;        // built for the first still image
};

}  // namespace limen::web
