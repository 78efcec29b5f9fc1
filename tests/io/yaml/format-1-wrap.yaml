# A space that wraps, a mirror, and the ways in which gravity changes.
limen: 1
player: {wall_walk: true}
spaces:
  stairs:
    wrap: {size: [8, 0, 6], repeats: 3, offset: [0, 2, 0], offset_axis: z}
    objects:
      floor: {shape: box, size: [8, 1, 6]}
    portals:
      glass: {position: [0, 2, 0], size: [1, 2], mirror: true, view: {tint: "#c0ffe0"}}
    volumes:
      updraft: {gravity: [0, 4, 0]}
rules:
  tilt: {then: [{do: gravity, space: stairs, gravity: [3, -9, 0]}]}
