#include "tests/support/entry_factories.h"

namespace limen::test {

Object makeObject(const Id& id, Shape shape, const glm::dvec3& position, const glm::dvec3& size, const Id& space) {
  Object object;
  object.id = id;
  object.space = space;
  object.edit().shape = shape;
  object.position = position;
  object.edit().size = size;
  return object;
}

Portal makePortal(const Id& id, const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec2& size,
                  const Id& link, const Id& space) {
  Portal portal;
  portal.id = id;
  portal.space = space;
  portal.position = position;
  portal.rotation = rotation;
  portal.size = size;
  portal.link = link;
  return portal;
}

Level levelWith(const std::vector<Object>& objects, const std::vector<Portal>& portals) {
  Level level;
  level.spaces.put({{"here"}});
  for (const Object& object : objects) {
    level.spaces.put({{object.space}});
    level.objects.put(object);
  }
  for (const Portal& portal : portals) {
    level.spaces.put({{portal.space}});
    level.portals.put(portal);
  }
  return level;
}

}  // namespace limen::test
