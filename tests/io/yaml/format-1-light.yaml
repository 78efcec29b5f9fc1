# A light without shadows, and the settings of a bake.
limen: 1
bake: {texel_size: 0.5, quality: draft}
spaces:
  cellar:
    objects:
      walls: {shape: room, size: [4, 3, 4]}
    lights:
      glow: {shadows: false}
