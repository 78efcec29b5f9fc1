#include "tests/support/play_fixture.h"

#include "tests/io/yaml/level_text_helpers.h"

namespace limen::test {

PlayFixture::PlayFixture(const Level& level, const glm::dvec3& feet, const glm::dvec3& rotation, const Id& space)
    : simulation_(Geometry(level), {space, feet, rotation}) {}

PlayFixture& PlayFixture::play(const Script& script) {
  playScript(simulation_, script, [&] { history_.push_back({simulation_.player(), simulation_.bodies()}); });
  return *this;
}

glm::dvec2 PlayFixture::range(const std::function<double(const TickSnapshot&)>& measure, double fromSeconds) const {
  glm::dvec2 found(1e300, -1e300);
  for (auto tick = static_cast<std::size_t>(fromSeconds * kTicksPerSecond); tick < history_.size(); ++tick) {
    const double value = measure(history_[tick]);
    if (std::isnan(value)) return glm::dvec2(value);
    found = {std::min(found[0], value), std::max(found[1], value)};
  }
  return found;
}

Object block(const Id& id, const glm::dvec3& position, const glm::dvec3& size, const Id& space) {
  return makeObject(id, Shape::box, position, size, space);
}

Object crate(const Id& id, const glm::dvec3& position, const glm::dvec3& velocity, const glm::dvec3& size) {
  Object object = block(id, position, size);
  object.edit().body = Body{.velocity = velocity};
  return object;
}

Object ball(const Id& id, const glm::dvec3& position, const glm::dvec3& velocity, double diameter) {
  Object object = crate(id, position, velocity, glm::dvec3(diameter));
  object.edit().shape = Shape::sphere;
  return object;
}

Level with(Level level, const std::vector<Object>& objects, const std::vector<Portal>& portals) {
  for (const Object& object : objects) level.objects.put(object);
  for (const Portal& portal : portals) level.portals.put(portal);
  return level;
}

Level lawn() { return levelWith({block("lawn", {0, -0.5, 0}, {40, 1, 40})}); }

Level lawnWith(const std::vector<std::string>& objects, const std::vector<std::string>& rules) {
  std::string text = "limen: 1\nspaces:\n  here:\n    objects:\n";
  text += "      lawn: {shape: box, position: [0, -0.5, 0], size: [40, 1, 40]}\n";
  for (const std::string& object : objects) text += "      " + object + "\n";
  if (!rules.empty()) text += "rules:\n";
  for (const std::string& rule : rules) text += "  " + rule + "\n";
  return levelOf(text);
}

Level hut() {
  return levelWith({block("lawn", {0, -0.5, 0}, {40, 1, 40}), block("wall", {0, 1.5, -0.05}, {6, 3, 0.1}),
                    makeObject("room", Shape::room, {0, 4, 0}, {30, 8, 16}, "hall")},
                   {makePortal("door", {0, 1.1, 0}, {}, {1.2, 2.2}, "exit"),
                    makePortal("exit", {-15, 1.1, 0}, {0, 90, 0}, {1.2, 2.2}, "door", "hall")});
}

Level shaft() {
  return levelWith({makeObject("room", Shape::room, {0, 2, 0}, {40, 4, 40})},
                   {makePortal("down", {-4, 0, 0}, {-90, 0, 0}, {2, 2}, "up"),
                    makePortal("up", {-4, 4, 0}, {90, 180, 0}, {2, 2}, "down"),
                    makePortal("well-a", {3, 0, 0}, {-90, 0, 0}, {2, 2}, "well-b"),
                    makePortal("well-b", {6, 0, 0}, {-90, 0, 0}, {2, 2}, "well-a")});
}

Level portalPair(double scale) {
  Portal first = makePortal("first", {0, 1.5, 0}, {}, {2, 3}, "second");
  Portal second = makePortal("second", {10, 1.5 * scale, 0}, {0, 180, 0}, {2 * scale, 3 * scale}, "first");
  first.twoSided = second.twoSided = true;
  return with(lawn(), {}, {first, second});
}

}  // namespace limen::test
