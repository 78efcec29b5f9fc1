// Factories for the entries of a level. Their default space is "here".
#pragma once

#include <vector>

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

Object makeObject(const Id& id, Shape shape, const glm::dvec3& position, const glm::dvec3& size,
                  const Id& space = "here");
Portal makePortal(const Id& id, const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec2& size,
                  const Id& link = {}, const Id& space = "here");

/// The level has the space "here", and every other space that the entries name.
Level levelWith(const std::vector<Object>& objects, const std::vector<Portal>& portals = {});

}  // namespace limen::test
