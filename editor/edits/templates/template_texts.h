// The YAML text of the fixed templates.
#pragma once

#include <string_view>

namespace limen::inline edits {

inline constexpr std::string_view kRoomText = R"(limen: 1
spawn: {space: main, position: [0, 0, 6]}
materials:
  plaster: {color: "#e4ded2", texture: "builtin:grid"}
spaces:
  main:
    objects:
      main-room: {shape: room, position: [0, 2.5, 0], size: [12, 5, 16], material: plaster}
)";

inline constexpr std::string_view kBiggerInsideText = R"(# Walk into the hut. Then go out, and around it.
limen: 1
name: Bigger inside
spawn: {space: garden, position: [0, 0, 6]}
materials:
  grass: {color: "#86b35a", texture: "builtin:grid"}
  plaster: {color: "#f6ead2", texture: "builtin:grid"}
  tiles: {color: "#c4553f"}
  timber: {color: "#7d5236"}
  sky-blue: {color: "#7fa9d6", texture: "builtin:grid"}
  gold: {color: "#ffcb52"}
spaces:
  garden:
    groups:
      hut: {}
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60], material: grass}
      # The hut is solid. Its door is a portal that lies on its front.
      hut-walls: {shape: box, position: [0, 1.5, -1.5], size: [3, 3, 3], material: plaster, group: hut}
      hut-roof-left: {shape: ramp, position: [-1, 3.5, -1.5], rotation: [0, -90, 0], size: [3.5, 1, 2], material: tiles, group: hut}
      hut-roof-right: {shape: ramp, position: [1, 3.5, -1.5], rotation: [0, 90, 0], size: [3.5, 1, 2], material: tiles, group: hut}
    portals:
      hut-door: {position: [0, 1.25, 0], size: [1.5, 2.5], link: hall-door, frame: 0.1, frame_material: timber, group: hut}
  # A space of its own takes up no room in the garden.
  hall:
    objects:
      hall-walls: {shape: room, position: [0, 4, -10], size: [16, 8, 20], material: sky-blue, faces: {top: plaster, bottom: plaster}}
      hall-carpet: {shape: box, position: [0, 0, -8], size: [2, 0.02, 14], material: tiles}
      hall-arch-near: {shape: arch, position: [0, 3.5, -7], size: [7, 7, 0.75], thickness: 0.75, material: plaster}
      hall-arch-far: {shape: arch, position: [0, 3.5, -13], size: [7, 7, 0.75], thickness: 0.75, material: plaster}
      hall-globe: {shape: sphere, position: [0, 1.5, -17.5], size: [3, 3, 3], material: gold}
    portals:
      hall-door: {position: [0, 1.25, 0], rotation: [0, 180, 0], size: [1.5, 2.5], link: hut-door, frame: 0.1, frame_material: timber}
)";

inline constexpr std::string_view kEndlessStairsText =
    R"(# Climb, or turn round and go down. It is always the same flight.
limen: 1
name: Endless stairs
spawn: {space: stairwell, position: [0, 0, 3.5]}
materials:
  wallpaper: {color: "#4f9a94", texture: "builtin:grid"}
  cream: {color: "#f5e8cf", texture: "builtin:grid"}
  oak: {color: "#c69a62", texture: "builtin:grid"}
  walnut: {color: "#8a5a3c", texture: "builtin:grid"}
  brass: {color: "#f5c451"}
spaces:
  stairwell:
    objects:
      walls: {shape: room, position: [0, 3, 0], size: [4, 6, 8], material: wallpaper, faces: {top: cream, bottom: oak}}
      flight: {shape: stairs, position: [0, 1, 0], size: [4, 2, 4], material: walnut, faces: {top: oak}}
      landing: {shape: box, position: [0, 1, -3], size: [4, 2, 2], material: oak}
      rail-left: {shape: box, position: [-1.95, 2, 0], rotation: [26.5, 0, 0], size: [0.1, 0.1, 4.5], material: cream}
      rail-right: {shape: box, position: [1.95, 2, 0], rotation: [26.5, 0, 0], size: [0.1, 0.1, 4.5], material: cream}
      lamp: {shape: sphere, position: [-1.8, 3.25, 0], size: [0.5, 0.5, 0.5], material: brass}
    portals:
      # The top lies two metres above the foot, so every lap gains two metres that are not there.
      stairs-top: {position: [0, 3.75, -4], size: [3, 3.5], outline: arch, link: stairs-foot, color: "#f5e8cf", frame: 0.2, frame_material: cream}
      stairs-foot: {position: [0, 1.75, 4], rotation: [0, 180, 0], size: [3, 3.5], outline: arch, link: stairs-top, color: "#f5e8cf", frame: 0.2, frame_material: cream}
)";

inline constexpr std::string_view kShrinkingTunnelText =
    R"(# Walk through the tunnel and on into the doll's house. Go back through it to grow again.
limen: 1
name: Shrinking tunnel
spawn: {space: garden, position: [0, 0, 5]}
materials:
  grass: {color: "#86b35a", texture: "builtin:grid"}
  violet: {color: "#8a6fc2", texture: "builtin:grid"}
  cream: {color: "#f5e8cf", texture: "builtin:grid"}
  rose: {color: "#e98b8b", texture: "builtin:grid"}
  gold: {color: "#ffcb52"}
spaces:
  garden:
    groups:
      dolls-house: {}
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60], material: grass}
      # A solid, tapered block with a portal on each end.
      tunnel-shell: {shape: box, position: [0, 1.5, -3], size: [3, 3, 6], taper: [0.5, 0.5], material: violet}
      house-walls: {shape: room, position: [0, 0.76, -11.5], size: [3, 1.5, 3], thickness: 0.1, material: violet, faces: {top: cream, bottom: cream, front: rose}, group: dolls-house}
      house-doorway: {shape: arch, position: [0, 0.635, -9.95], size: [1, 1.25, 0.2], cut: true, group: dolls-house}
      house-prize: {shape: sphere, position: [0, 0.41, -12.5], size: [0.8, 0.8, 0.8], material: gold, group: dolls-house}
      crate: {shape: box, position: [2, 0.5, -8], size: [1, 1, 1], material: gold, body: {}}
    portals:
      big-mouth: {position: [0, 1.25, 0], size: [2, 2.5], link: tunnel-start, frame: 0.2, frame_material: cream}
      # Half as high as the end that it is linked to, so whoever comes out is half as big, lap after lap.
      small-mouth: {position: [0, 0.625, -6], rotation: [0, 180, 0], size: [1, 1.25], link: tunnel-end, frame: 0.1, frame_material: cream, intended_problems: endless-scaling}
  # Inside, the tunnel does not narrow at all.
  tunnel:
    objects:
      tunnel-walls: {shape: room, position: [0, 1.5, -3], size: [2.5, 3, 6], material: violet, faces: {bottom: cream}}
    portals:
      tunnel-start: {position: [0, 1.25, 0], rotation: [0, 180, 0], size: [2, 2.5], link: big-mouth, frame: 0.2, frame_material: cream}
      tunnel-end: {position: [0, 1.25, -6], size: [2, 2.5], link: small-mouth, frame: 0.2, frame_material: cream}
)";

inline constexpr std::string_view kWallWalkText =
    R"(# Walk straight on. Each door lets you out on the next side of the same hall.
limen: 1
name: Wall walk
recursion: {max_depth: 8}
spawn: {space: hall, position: [0, 0, 4]}
materials:
  cream: {color: "#f5e8cf", texture: "builtin:grid"}
  green: {color: "#7dba72", texture: "builtin:grid"}
  coral: {color: "#ec8468", texture: "builtin:grid"}
  blue: {color: "#6fa3dc", texture: "builtin:grid"}
  yellow: {color: "#f2cb5a", texture: "builtin:grid"}
  slate: {color: "#4a5266"}
spaces:
  hall:
    objects:
      walls: {shape: room, position: [0, 4, 0], size: [8, 8, 12], material: cream, faces: {top: blue, bottom: green, right: coral, left: yellow}}
      # It keeps the hall's own gravity, and so shows where the floor is.
      crate: {shape: box, position: [-2.5, 0.5, -3], size: [1, 1, 1], material: slate, body: {}}
    portals:
      # Each pair is rolled by a quarter turn, and carry_gravity turns your own down with it.
      floor-end: {position: [0, 1.25, -6], size: [2, 2.5], outline: arch, link: right-start, carry_gravity: true, frame: 0.15, frame_material: slate}
      right-start: {position: [2.75, 4, 6], rotation: [0, 180, -90], size: [2, 2.5], outline: arch, link: floor-end, carry_gravity: true, frame: 0.15, frame_material: slate}
      right-end: {position: [2.75, 4, -6], rotation: [0, 0, 90], size: [2, 2.5], outline: arch, link: ceiling-start, carry_gravity: true, frame: 0.15, frame_material: slate}
      ceiling-start: {position: [0, 6.75, 6], rotation: [0, 180, 180], size: [2, 2.5], outline: arch, link: right-end, carry_gravity: true, frame: 0.15, frame_material: slate}
      ceiling-end: {position: [0, 6.75, -6], rotation: [0, 0, 180], size: [2, 2.5], outline: arch, link: left-start, carry_gravity: true, frame: 0.15, frame_material: slate}
      left-start: {position: [-2.75, 4, 6], rotation: [0, 180, 90], size: [2, 2.5], outline: arch, link: ceiling-end, carry_gravity: true, frame: 0.15, frame_material: slate}
      left-end: {position: [-2.75, 4, -6], rotation: [0, 0, -90], size: [2, 2.5], outline: arch, link: floor-start, carry_gravity: true, frame: 0.15, frame_material: slate}
      floor-start: {position: [0, 1.25, 6], rotation: [0, 180, 0], size: [2, 2.5], outline: arch, link: left-end, carry_gravity: true, frame: 0.15, frame_material: slate}
)";

inline constexpr std::string_view kFlingText =
    R"(# Walk off the tower and keep going. A portal keeps your speed and turns it.
limen: 1
name: Fling
spawn: {space: yard, position: [0, 8, 0.5], rotation: [-35, 0, 0]}
materials:
  sand: {color: "#ecc58c", texture: "builtin:grid"}
  plum: {color: "#7a5688", texture: "builtin:grid"}
  chalk: {color: "#faf0dc", texture: "builtin:grid"}
  green: {color: "#6db06f", texture: "builtin:grid"}
  turquoise: {color: "#1fb5b0", texture: "builtin:grid"}
  amber: {color: "#ffa62b"}
spaces:
  yard:
    objects:
      ground: {shape: box, position: [0, -0.5, 0], size: [120, 1, 120], material: sand}
      tower: {shape: box, position: [0, 4, 2], size: [3, 8, 4], material: plum}
      tower-back: {shape: box, position: [0, 5.5, 4.5], size: [3, 11, 1], material: plum}
      pylon: {shape: box, position: [-11.5, 6.5, -16], size: [1, 13, 8], material: plum}
      goal: {shape: box, position: [7, 2.5, -16], size: [10, 5, 8], material: chalk, faces: {top: green}}
      goal-back: {shape: box, position: [12.5, 4.25, -16], size: [1, 8.5, 8], material: chalk}
    portals:
      # In at the ground and out of the pylon. The higher the tower, the further you fly.
      pit: {position: [0, 0, -5.5], rotation: [-90, 0, 0], size: [6, 6], link: muzzle, frame: 0.3, frame_material: turquoise}
      muzzle: {position: [-11, 9, -16], rotation: [0, 90, 0], size: [6, 6], link: pit, frame: 0.3, frame_material: amber}
      # The way back to the top: from the goal, and one way from the ground for those who miss.
      tower-door: {position: [0, 9.25, 4], rotation: [0, 180, 0], size: [2, 2.5], link: goal-door, frame: 0.15, frame_material: turquoise}
      goal-door: {position: [12, 6.25, -16], rotation: [0, -90, 0], size: [2, 2.5], link: tower-door, frame: 0.15, frame_material: turquoise}
      ground-door: {position: [7, 1.25, -12], size: [2, 2.5], link: tower-door, frame: 0.15, frame_material: turquoise}
)";

}  // namespace limen::inline edits
