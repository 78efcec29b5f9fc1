// Short ways to make the things of a level, all in the space "here" unless a test moves them.
#pragma once

#include <vector>

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

Object makeObject(const Id& id, Shape shape, const glm::dvec3& position, const glm::dvec3& size,
                  const Id& space = "here");
Portal makePortal(const Id& id, const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec2& size,
                  const Id& link = {}, const Id& space = "here");

/// With "here" and every other space that the things name.
Level levelWith(const std::vector<Object>& objects, const std::vector<Portal>& portals = {});

}  // namespace limen::test
