// The YAML text of the templates for wrap and mirrors, and of the levels that Portal > Illusions turns into templates.
#pragma once

#include <string_view>

namespace limen::inline edits {

inline constexpr std::string_view kPillarText = R"(# Walk around the pillar. Each lap ends in another room.
limen: 1
name: Pillar of rooms
spawn: {space: hall, position: [-2.5, 0, 3.5], rotation: [0, -15, 0]}
materials:
  cream: {color: "#f5e8cf", texture: "builtin:grid"}
  oak: {color: "#c69a62", texture: "builtin:grid"}
  brick: {color: "#c4755a", texture: "builtin:bricks"}
spaces:
  hall:
    objects:
      hall-walls: {shape: room, position: [0, 2, 0], size: [10, 4, 10], material: cream, faces: {bottom: oak}}
      pillar: {shape: cylinder, position: [0, 2, 0], size: [1.5, 4, 1.5], material: brick}
)";

inline constexpr std::string_view kTunnelText = R"(# Walk past the tunnel, and then back through it.
limen: 1
name: Long tunnel
spawn: {space: garden, position: [1, 0, 7]}
materials:
  grass: {color: "#86b35a", texture: "builtin:grid"}
  brick: {color: "#c4755a", texture: "builtin:bricks"}
spaces:
  garden:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60], material: grass}
      tunnel: {shape: box, position: [0, 1.5, 0], size: [3, 3, 4], material: brick}
)";

inline constexpr std::string_view kWorldBoxText = R"(# Walk around the box, and into any of its sides.
limen: 1
name: Box of worlds
spawn: {space: gallery, position: [3.5, 0, 5], rotation: [0, 35, 0]}
materials:
  cream: {color: "#f5e8cf", texture: "builtin:grid"}
  ink: {color: "#2f3640"}
spaces:
  gallery:
    objects:
      floor: {shape: box, position: [0, -0.5, 0], size: [40, 1, 40], material: cream}
      box: {shape: box, position: [0, 1.5, 0], size: [3, 3, 3], material: ink}
)";

inline constexpr std::string_view kHouseText =
    R"(# Walk out of the door, and you come out of the model. Then walk back into it.
limen: 1
name: House in itself
spawn: {space: house, position: [3, 0, 3.5], rotation: [0, 45, 0]}
materials:
  wallpaper: {color: "#7fb5ad", texture: "builtin:grid"}
  cream: {color: "#f5e8cf"}
  oak: {color: "#c69a62", texture: "builtin:grid"}
spaces:
  house:
    objects:
      house-walls: {shape: room, position: [0, 2.5, 0], size: [10, 5, 12], material: wallpaper, faces: {top: cream, bottom: oak}}
)";

inline constexpr std::string_view kEndlessWorldText =
    R"(# Walk off the edge, and land on the roof. Aim at a wall and press E to walk on it.
limen: 1
name: Endless world
spawn: {space: world, position: [0, 0, 4.5]}
player: {wall_walk: true}
materials:
  chalk: {color: "#f3ece0", texture: "builtin:grid"}
  coral: {color: "#e58f78"}
  teal: {color: "#6fb7b0"}
spaces:
  world:
    sky: "#f0c9b0"
    sun: {heading: 35, elevation: 40}
    ambient: {color: "#fff0e6", intensity: 0.85}
    wrap: {size: [36, 28, 36]}
    objects:
      terrace: {shape: box, position: [0, -0.5, 0], size: [12, 1, 12], material: chalk}
      pavilion: {shape: arch, position: [0, 3, -1], size: [7, 6, 4], thickness: 1, material: coral}
      roof: {shape: box, position: [0, 6.25, -1], size: [15, 0.5, 5], material: chalk}
      # It reaches over the cell's face, and meets the terrace of the next copy.
      bridge: {shape: box, position: [18, -0.25, 3], size: [24, 0.5, 2], material: teal}
      # It is one period high, so it has no end.
      column: {shape: box, position: [-7, 0, 3], size: [2, 28, 2], material: coral}
)";

inline constexpr std::string_view kMirrorHallText =
    R"(# Two mirrors face each other. Each reflection counts as one portal of depth.
limen: 1
name: Hall of mirrors
spawn: {space: salon, position: [1.5, 0, 2], rotation: [0, 12, 0]}
materials:
  wine: {color: "#9c4a56", texture: "builtin:grid"}
  cream: {color: "#f5e8cf"}
  oak: {color: "#c69a62", texture: "builtin:grid"}
  gold: {color: "#ffcb52", roughness: 0.4, metalness: 1}
spaces:
  salon:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [7, 4, 7], material: wine, faces: {top: cream, bottom: oak}}
      plinth: {shape: cylinder, position: [-1, 0.5, 0], size: [0.6, 1, 0.6], material: cream}
      globe: {shape: sphere, position: [-1, 1.3, 0], size: [0.6, 0.6, 0.6], material: gold}
    portals:
      north: {position: [0, 1.9, -3.5], size: [5, 3.2], outline: arch, mirror: true, color: "#3d2a2e", frame: 0.1, frame_material: gold, view: {tint: "#eaf4f0"}}
      south: {position: [0, 1.9, 3.5], rotation: [0, 180, 0], size: [5, 3.2], outline: arch, mirror: true, color: "#3d2a2e", frame: 0.1, frame_material: gold, view: {tint: "#eaf4f0"}}
    lights:
      lamp: {position: [0, 3.4, 0], color: "#ffe2b8", intensity: 5, range: 8}
)";

}  // namespace limen::inline edits
