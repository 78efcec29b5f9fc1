#include "editor/edits/templates/templates.h"

#include "editor/edits/illusions/illusions.h"
#include "editor/edits/templates/illusion_template_texts.h"
#include "editor/edits/templates/template_texts.h"
#include "editor/io/yaml/level_file.h"

namespace limen::inline edits {
namespace {

std::function<Level(int)> fromYaml(std::string_view text) {
  return [text](int /*rooms*/) { return io::readLevel(text, "template").value().level; };
}

/// The level in `text`, with an illusion made of one of its objects.
std::function<Level(int)> withIllusion(std::string_view text, const Id& object,
                                       const std::function<Result<>(Draft&, int)>& make) {
  return [=](int rooms) {
    Draft draft{fromYaml(text)(rooms), {{Kind::object, object}}};
    return make(draft, rooms).map([&] { return draft.level; }).value();
  };
}

}  // namespace

std::span<const Template> templates() {
  static const std::vector<Template> all{
      {.name = "room",
       .title = "Room",
       .description = "One empty room to build in.",
       .camera = {"main", {4, 2.2, 6}, {-2, 28, 0}},
       .make = fromYaml(kRoomText)},
      {.name = "bigger-inside",
       .title = "Bigger inside",
       .description = "A hut three metres wide, with a hall behind its door. Walk in, then out and around it.",
       .camera = {"garden", {1, 1.6, 4.2}, {2, 12, 0}},
       .make = fromYaml(kBiggerInsideText)},
      {.name = "short-loop",
       .title = "Short loop",
       .description = "Rooms around one corner, where a real building has four. Keep turning left: with fewer you are "
                      "back too soon, and with more, too late.",
       .camera = {"room-1", {1.2, 1.65, -1.2}, {-3, 135, 0}},
       .hasRoomCount = true,
       .make = shortLoopLevel},
      {.name = "endless-stairs",
       .title = "Endless stairs",
       .description = "One flight whose top leads to its own foot. Climb for as long as you like.",
       .camera = {"stairwell", {0.3, 1.65, 3.5}, {10, 3, 0}},
       .make = fromYaml(kEndlessStairsText)},
      {.name = "shrinking-tunnel",
       .title = "Shrinking tunnel",
       .description = "Its far mouth is half as high, and so is whoever comes out of it. Only they fit into the "
                      "doll's house.",
       .camera = {"garden", {4.2, 2.2, 3.4}, {-8, 32, 0}},
       .make = fromYaml(kShrinkingTunnelText)},
      {.name = "wall-walk",
       .title = "Wall walk",
       .description = "Each door turns your gravity by a quarter. Walk straight on: up the wall, over the ceiling and "
                      "back to the floor.",
       .camera = {"hall", {0.6, 2.6, 2.5}, {9, 4, 0}},
       .make = fromYaml(kWallWalkText)},
      {.name = "fling",
       .title = "Fling",
       .description = "Walk off the tower. A portal in the ground turns your fall into a throw across the gap.",
       .camera = {"yard", {9, 12, 5}, {-22, 30, 0}},
       .make = fromYaml(kFlingText)},
      {.name = "pillar",
       .title = "Pillar of rooms",
       .description = "Each lap around the pillar ends in another room.",
       .camera = {"hall", {3.5, 1.65, 3}, {-3, 62, 0}},
       .hasRoomCount = true,
       .make = withIllusion(kPillarText, "pillar", makePillarOfRooms)},
      {.name = "long-tunnel",
       .title = "Long tunnel",
       .description = "Four metres long outside, and twenty-four inside.",
       .camera = {"garden", {0.9, 1.65, 6}, {0, 4, 0}},
       .make = withIllusion(kTunnelText, "tunnel", [](Draft& draft, int /*rooms*/) { return makeTunnel(draft, 24); })},
      {.name = "world-box",
       .title = "Box of worlds",
       .description = "Another world lies behind each face of the box.",
       .camera = {"gallery", {3.6, 3.9, 4.2}, {-24, 41, 0}},
       .make = withIllusion(kWorldBoxText, "box", [](Draft& draft, int /*rooms*/) { return makeWorldBox(draft); })},
      {.name = "house-in-itself",
       .title = "House in itself",
       .description = "Walk out of the house, and you come out of the model that stands in it.",
       .camera = {"house", {1, 1.3, 4.6}, {-8, 16, 0}},
       .make = withIllusion(kHouseText, "house-walls",
                            [](Draft& draft, int /*rooms*/) { return makeHouseInItself(draft); })},
      {.name = "endless-world",
       .title = "Endless world",
       .description = "A space that wraps along every axis. Walk off the edge, and land on the roof.",
       .camera = {"world", {9, 9, 15}, {-20, 25, 0}},
       .make = fromYaml(kEndlessWorldText)},
      {.name = "mirrors",
       .title = "Hall of mirrors",
       .description = "Two tinted mirrors that face each other, and reflect the lamp's light.",
       .camera = {"salon", {1.5, 1.65, 2.5}, {0, 14, 0}},
       .make = fromYaml(kMirrorHallText)},
  };
  return all;
}

const Template* findTemplate(std::string_view name) {
  const auto found = std::ranges::find(templates(), name, &Template::name);
  return found == templates().end() ? nullptr : &*found;
}

Level roomLevel() { return fromYaml(kRoomText)(1); }

}  // namespace limen::inline edits
