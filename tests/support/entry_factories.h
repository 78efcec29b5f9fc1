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

inline glm::dvec3& sizeOf(Object& object) { return object.edit().size; }
inline glm::dvec2& sizeOf(Portal& portal) { return portal.size; }
inline glm::dvec3& sizeOf(Volume& volume) { return volume.size; }

inline Object asCut(Object object) {
  object.edit().cut = true;
  return object;
}

inline Object withMaterial(Object object, const Id& material) {
  object.edit().material = material;
  return object;
}

inline Object withYaw(Object object, double degrees) {
  object.rotation.y = degrees;
  return object;
}

inline Material unlit(Material material) {
  material.unlit = true;
  return material;
}

inline Material blended(Material material, double opacity = 1, Blend blend = Blend::blended) {
  material.blend = blend;
  material.opacity = opacity;
  return material;
}

}  // namespace limen::test
