// Generates the soak test's random levels.
#include "editor/engine/level/warp.h"
#include "tests/soak/soak.h"
#include "tests/support/entry_factories.h"

namespace limen::test {
namespace {

constexpr int kRooms = 3;
constexpr int kBodies = 50;
constexpr int kPortalsPerRoom = 8;
/// A room at scale 1 is a cube of this half size. Entries are placed on a grid, so that none starts inside another.
constexpr double kHalfRoom = 6;
constexpr double kCell = 4;

const std::array<glm::dvec3, 6> kSideRotations{
    {{0, 0, 0}, {0, 90, 0}, {0, 180, 0}, {0, -90, 0}, {-90, 0, 0}, {90, 0, 0}}};

class RandomLevelBuilder {
 public:
  explicit RandomLevelBuilder(unsigned seed) : random_(seed), hasMovers_(seed % 2 == 0), hasWrap_(seed % 4 >= 2) {}

  Level build() && {
    for (int room = 0; room < kRooms; ++room) addRoom(room);
    linkPortals();
    level_.settings.spawn = Spawn{"space-0", {0, -kHalfRoom, 0}};
    return std::move(level_);
  }

 private:
  /// Entries are laid out with the floor below, and then rotated and scaled with their room.
  template <class Placed>
  Placed inRoom(Placed entry, const char* kind, const glm::dvec3& position, const glm::dvec3& rotation) {
    entry.space = space_;
    entry.id = kind + std::to_string(++count_);
    entry.position = rotation_ * position * scale_;
    entry.rotation = eulerAnglesOf(rotation_ * rotationMatrix(rotation));
    sizeOf(entry) *= scale_;
    return entry;
  }

  void addRoom(int number) {
    space_ = "space-" + std::to_string(number);
    scale_ = number == 0 ? 1 : std::array{0.25, 0.5, 1.0, 1.0, 3.0}[random_.below(5)];
    const bool wraps = hasWrap_ && number < 2;
    rotation_ = rotationMatrix(number == 0 || wraps ? glm::dvec3(0) : random_.within(glm::dvec3(180)));
    level_.spaces.put({{space_}, {}, rotation_ * glm::dvec3(0, -9.81, 0)});
    Object room({.shape = Shape::room, .size = glm::dvec3(2 * kHalfRoom), .thickness = 0.1 * scale_});
    room = inRoom(room, "", {}, {});
    room.id = space_ + "-room";
    level_.objects.put(room);
    if (wraps) addWrap(room);
    if (hasWrap_) addGravityVolume();

    // Each cell of the floor but the middle one gets a portal in it, a portal on it, an obstacle or a mover.
    for (const double x : {-kCell, 0.0, kCell}) {
      for (const double z : {-kCell, 0.0, kCell}) {
        if (x != 0 || z != 0) fillCell({x, -kHalfRoom, z});
      }
    }
    for (int slot = 0; slot < kPortalsPerRoom; ++slot) {
      const glm::dvec3& side = kSideRotations[slot % 4];
      const double height = slot < 6 ? 1.5 - kHalfRoom : random_.between(-2, 4);
      addPortal(rotationMatrix(side) * glm::dvec3(slot < 4 ? -2 : 2, height, -kHalfRoom), side, false);
    }
    addPortal({random_.between(-3, 3), kHalfRoom, 0}, {90, random_.between(0, 360), 0}, false);
    for (int body = number; body < kBodies; body += kRooms) addBody(body / kRooms);
  }

  /// The copies of the room touch, along one to three axes. The holes miss the portals on the walls.
  void addWrap(const Object& room) {
    const double period = room.size().x + 2 * room.thickness();
    const int axes = 1 + random_.below(7);
    Wrap wrap;
    for (int axis = 0; axis < 3; ++axis) {
      if ((axes >> axis) % 2 == 0) continue;
      wrap.size[axis] = period;
      Object hole({.size = axis == 1 ? glm::dvec3(2) : glm::dvec3(2, 2 * kHalfRoom, 2)});
      hole.edit().size[axis] = 3 * kHalfRoom;
      hole.edit().cut = true;
      hole.edit().cutTargets = {room.id};
      hole = inRoom(hole, "", {axis == 2 ? kHalfRoom - 1 : 0, 0, axis == 0 ? kHalfRoom - 1 : 0}, {});
      hole.id = space_ + "-hole-" + std::to_string(axis);
      level_.objects.put(hole);
    }
    // Under the walls' thickness, so that no gap opens between copies.
    if (axes != 2 && axes != 6 && random_.chance(0.3)) wrap.offset.y = room.thickness() / 4;
    level_.spaces.edit(space_, [&](Space& space) { space.wrap = wrap; });
  }

  void addGravityVolume() {
    Volume volume;
    volume.size = 5.0 + random_.within(glm::dvec3(2));
    volume.gravity = glm::dvec3(0, -random_.between(3, 15), 0);
    const glm::dvec3 position = random_.within(glm::dvec3(kCell));
    level_.volumes.put(inRoom(volume, "gravity-", position, random_.within(glm::dvec3(180))));
  }

  void fillCell(const glm::dvec3& centre) {
    const glm::dvec3 yaw(0, random_.between(0, 360), 0);
    const int choice = random_.below(hasMovers_ ? 12 : 8);
    if (choice >= 8) {
      addMover(choice - 8, centre, yaw);
    } else if (choice < 2) {
      addPortal(centre, yaw + kSideRotations[4], false);
    } else if (choice == 2) {
      addPortal(centre + glm::dvec3(0, 1.5, 0), yaw, true);
    } else if (choice < 7) {
      Object obstacle({.shape = std::array{Shape::box, Shape::ramp, Shape::stairs, Shape::sphere}[choice - 3]});
      obstacle.edit().size =
          obstacle.shape() == Shape::sphere ? glm::dvec3(1.4) : glm::dvec3(1.4, random_.between(0.2, 1.4), 1.4);
      obstacle.edit().steps = 4;
      level_.objects.put(inRoom(obstacle, "obstacle-", centre + glm::dvec3(0, obstacle.size().y / 2, 0), yaw));
    }
  }

  /// A lift that rises to the ceiling, a ram that runs into a wall, a turntable, or a revolving door.
  void addMover(int kind, const glm::dvec3& centre, const glm::dvec3& yaw) {
    const std::array<glm::dvec3, 4> sizes{{{2.6, 0.2, 2.6}, {1.4, 2, 0.05}, {2.6, 0.2, 2.6}, {2.6, 3.2, 0.2}}};
    Object mover({.size = sizes.at(kind)});
    if (kind < 2) {
      const glm::dvec3 end = kind == 0 ? glm::dvec3(0, 2 * kHalfRoom - 0.2, 0) : glm::dvec3(0, 0, 5);
      mover.edit().path = Path{.points = {end * scale_},
                               .speed = random_.between(0.5, 4) * scale_,
                               .ease = random_.chance(0.5) ? Ease::inOut : Ease::none};
    } else {
      mover.edit().spin.y = random_.between(-90, 90);
    }
    mover = inRoom(mover, "mover-", centre + glm::dvec3(0, mover.size().y / 2, 0), yaw);
    level_.objects.put(mover);
    if (kind == 3) {
      addPortal(centre + rotationMatrix(yaw) * glm::dvec3(0, 1.5, 0.1), yaw, false, mover.id);
    } else if (kind != 1 && random_.chance(0.5)) {
      addPortal(centre + glm::dvec3(0, 1.7, 0), yaw, true, mover.id);
      // Stop it short of taking the portal out of the room.
      if (kind == 0) level_.objects.edit(mover.id, [](Object& lift) { lift.edit().path->points[0] *= 0.7; });
    }
  }

  void addPortal(const glm::dvec3& position, const glm::dvec3& rotation, bool standsFree, const Id& parent = {}) {
    Portal portal{.size = {random_.between(1.5, 2.5), 3}, .twoSided = standsFree, .carryGravity = random_.chance(0.1)};
    portal.parent = parent;
    if (random_.chance(0.15)) portal.outline = Outline::ellipse;
    // An odd size lets scales drift from their rooms'.
    if (random_.chance(0.05)) portal.size *= 0.7;
    (standsFree ? standing_ : flush_).push_back(inRoom(portal, "portal-", position, rotation));
  }

  void addBody(int cell) {
    Object body({.shape = random_.chance(0.35) ? Shape::sphere : Shape::box});
    body.edit().size = body.shape() == Shape::sphere ? glm::dvec3(random_.between(0.15, 0.9))
                                                     : 0.55 + random_.within(glm::dvec3(0.35));
    if (body.shape() == Shape::box && random_.chance(0.15)) body.edit().size = {0.2, 0.2, 2.4};
    const double speed = random_.chance(0.15) ? 200 : 12;
    body.edit().body = Body{random_.between(2, 40),
                            glm::normalize(random_.within(glm::dvec3(1))) * (random_.between(0.2, 1) * speed * scale_),
                            random_.chance(0.3) ? 0 : 0.6, random_.chance(0.4) ? random_.between(0.5, 0.95) : 0};
    body.edit().body->mass *= scale_ * scale_ * scale_;
    const std::div_t layer = std::div(cell, 9);
    const std::div_t row = std::div(layer.rem, 3);
    const glm::dvec3 position((row.rem - 1) * kCell, layer.quot * kCell, (row.quot - 1) * kCell);
    level_.objects.put(inRoom(body, "body-", position, random_.within(glm::dvec3(180))));
  }

  /// Mostly pairs; some lead one way, and some nowhere. The back of a portal on a wall would lead out of the level.
  void linkPortals() {
    for (std::vector<Portal>* portals : {&flush_, &standing_}) {
      const int count = static_cast<int>(portals->size());
      for (int index = count - 1; index > 0; --index)
        std::swap((*portals)[index], (*portals)[random_.below(index + 1)]);
      for (int index = 0; index < count; ++index) {
        Portal& portal = (*portals)[index];
        const int exit = (index ^ 1) >= count || random_.chance(0.1) ? random_.below(count) : index ^ 1;
        if (!random_.chance(0.05)) portal.link = (*portals)[exit].id;
        level_.portals.put(portal);
      }
    }
  }

  PortableRandom random_;
  bool hasMovers_;
  bool hasWrap_;
  Level level_;
  std::vector<Portal> flush_;
  std::vector<Portal> standing_;
  int count_ = 0;
  Id space_;
  glm::dmat3 rotation_{1};
  double scale_ = 1;
};

}  // namespace

Level randomLevel(unsigned seed) { return RandomLevelBuilder(seed).build(); }

}  // namespace limen::test
