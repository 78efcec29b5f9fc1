# A mark of intended problems on every kind of thing.
limen: 1
intended_problems: no-spawn
materials:
  moss: {texture: moss.png, intended_problems: missing-asset broken-asset}
spaces:
  vault:
    intended_problems: dead-end-space
    groups:
      relics: {group: gone, intended_problems: missing-group}
    objects:
      chest: {shape: box, size: [1, 1, 1], material: gone, intended_problems: missing-material}
    portals:
      panel: {position: [0, 1, -3], size: [1, 2], intended_problems: unlinked-portal}
    lights:
      lamp: {group: gone, intended_problems: missing-group}
    probes:
      toss: {group: gone, intended_problems: missing-group}
bookmarks:
  lost: {space: gone, intended_problems: missing-space}
