# A cottage four metres wide, with a great hall inside. Press F5 and hold W; then go out and walk around it.
limen: 1
name: The hut that is bigger inside
spawn: {space: garden, position: [0, 0, 6.5], rotation: [6, 0, 0]}
materials:
  grass: {color: "#93c060", texture: "builtin:grass", mapping: {scale: [4, 4]}}
  leaves: {color: "#4c8c4f"}
  blossom: {color: "#f2a9b8"}
  gravel: {color: "#e8d5ac", texture: "builtin:blocks", mapping: {scale: [1.4, 1.4]}}
  plaster: {color: "#f6ead2"}
  tiles: {color: "#d65c44", texture: "builtin:shingles", normal_map: "builtin:shingles-normal", mapping: {scale: [2, 2]}}
  timber: {color: "#8a5a3a", texture: "builtin:planks", mapping: {scale: [2, 2]}}
  paint: {color: "#3f8791"}
  sandstone: {color: "#f0d6ac", texture: "builtin:blocks", normal_map: "builtin:blocks-normal", mapping: {scale: [3, 3]}}
  flagstone: {color: "#b89c84", texture: "builtin:tiles", roughness: 0.45, mapping: {scale: [4, 4]}}
  midnight: {color: "#33477a"}
  velvet: {color: "#b5323c"}
  gold: {color: "#ffcb52", roughness: 0.4, metalness: 1}
  brick: {color: "#c8705a", texture: "builtin:bricks", normal_map: "builtin:bricks-normal", mapping: {scale: [1.5, 1.5]}}
  lamplight: {color: "#ffe9b8", emission: "#ffd08a", emission_strength: 4}
  stained: {color: "#20306a", texture: "builtin:tiles", emission: "#4868d8"}
  smoke: {color: "#ffffff", blend: blended, opacity: 0.55}
  hills: {color: "#86b35a"}
spaces:
  garden:
    sky: "#8fc3ee"
    # The sun is low enough to shine in at the door and the windows, and far across the floor of the hall.
    sun: {color: "#ffe6bc", intensity: 1.7, heading: 32, elevation: 24}
    ambient: {color: "#dce8ff", intensity: 0.55}
    fog: {color: "#e4eef6", distance: 260, height: 6}
    groups:
      cottage: {}
      fence: {}
      trees: {}
    objects:
      lawn: {shape: cylinder, position: [0, -0.5, 0], size: [120, 1, 120], material: grass, locked: true}
      path: {shape: box, position: [0, 0, 6.01], size: [1.4, 0.02, 12], material: gravel}

      # The cottage is solid. Its door and windows are portals that lie on its front wall.
      cottage-walls: {shape: box, position: [0, 1.3, -1.6], size: [4, 2.6, 3.2], material: plaster, group: cottage}
      gable-left: {shape: ramp, position: [-1, 3.6, -1.6], rotation: [0, -90, 0], size: [3.2, 2, 2], material: plaster, group: cottage}
      gable-right: {shape: ramp, position: [1, 3.6, -1.6], rotation: [0, 90, 0], size: [3.2, 2, 2], material: plaster, group: cottage}
      roof-left: {shape: box, position: [-1.26, 3.5, -1.6], rotation: [0, 0, 45], size: [3.3, 0.24, 4], material: tiles, group: cottage}
      roof-right: {shape: box, position: [1.26, 3.5, -1.6], rotation: [0, 0, -45], size: [3.3, 0.24, 4], material: tiles, group: cottage}
      ridge: {shape: cylinder, position: [0, 4.68, -1.6], rotation: [90, 0, 0], size: [0.42, 4.2, 0.42], material: timber, group: cottage}
      beam: {shape: box, position: [0, 2.65, 0], size: [4, 0.18, 0.12], material: timber, group: cottage}
      attic-shutter: {shape: cylinder, position: [0, 3.45, 0], rotation: [90, 0, 0], size: [0.7, 0.1, 0.7], material: paint, group: cottage}
      chimney: {shape: box, position: [1.25, 4.3, -1.3], size: [0.6, 2.2, 0.6], material: brick, group: cottage}
      smoke-low: {shape: sphere, position: [1.35, 5.8, -1.3], size: [0.45, 0.45, 0.45], material: smoke, group: cottage}
      smoke-high: {shape: sphere, position: [1.8, 6.4, -1.3], size: [0.7, 0.7, 0.7], material: smoke, group: cottage}

      rail-left-low: {shape: box, position: [-3.75, 0.3, 2.5], size: [5.1, 0.1, 0.05], material: plaster, group: fence}
      rail-left-high: {shape: box, position: [-3.75, 0.65, 2.5], size: [5.1, 0.1, 0.05], material: plaster, group: fence}
      rail-right-low: {shape: box, position: [3.75, 0.3, 2.5], size: [5.1, 0.1, 0.05], material: plaster, group: fence}
      rail-right-high: {shape: box, position: [3.75, 0.65, 2.5], size: [5.1, 0.1, 0.05], material: plaster, group: fence}
      post-1: {shape: box, position: [-6.3, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}
      post-2: {shape: box, position: [-3.3, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}
      post-3: {shape: box, position: [-1.2, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}
      post-4: {shape: box, position: [1.2, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}
      post-5: {shape: box, position: [3.3, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}
      post-6: {shape: box, position: [6.3, 0.45, 2.5], size: [0.14, 0.9, 0.14], material: plaster, group: fence}

      oak-trunk: {shape: cylinder, position: [-6.5, 1.5, -4], size: [0.6, 3, 0.6], material: timber, group: trees}
      oak-crown: {shape: sphere, position: [-6.5, 4.4, -4], size: [4.2, 4.2, 4.2], material: leaves, group: trees}
      oak-bough: {shape: sphere, position: [-8.1, 3.5, -3.2], size: [2.6, 2.6, 2.6], material: leaves, group: trees}
      cherry-trunk: {shape: cylinder, position: [5.5, 1, -1.5], size: [0.3, 2, 0.3], material: timber, group: trees}
      cherry-crown: {shape: sphere, position: [5.5, 2.9, -1.5], size: [2.6, 2.6, 2.6], material: blossom, group: trees}
      cherry-bough: {shape: sphere, position: [6.5, 2.3, -1], size: [1.6, 1.6, 1.6], material: blossom, group: trees}
      bush: {shape: sphere, position: [-2.5, 0.35, -0.2], size: [1.2, 1.2, 1.2], material: leaves, group: trees}
      hill-west: {shape: sphere, position: [-28, -24, -38], size: [60, 60, 60], material: hills, locked: true}
      hill-east: {shape: sphere, position: [30, -32, -38], size: [72, 72, 72], material: leaves, locked: true}
    portals:
      hut-door: {position: [0, 1.1, 0], size: [1.3, 2.2], outline: arch, link: hall-door, frame: 0.12, frame_material: paint, group: cottage}
      # The windows are under three metres apart here, and over four in the hall.
      hut-window-left: {position: [-1.38, 1.55, 0], size: [0.65, 0.65], outline: ellipse, link: hall-window-left, frame: 0.07, frame_material: paint, group: cottage}
      hut-window-right: {position: [1.38, 1.55, 0], size: [0.65, 0.65], outline: ellipse, link: hall-window-right, frame: 0.07, frame_material: paint, group: cottage}

  # A space of its own, so it takes up no room in the garden.
  hall:
    sky: "#8fc3ee"
    sun: {intensity: 0}
    ambient: {color: "#d0d4f8", intensity: 0.36}
    groups:
      arcade: {}
      gallery: {}
      lamps: {}
    objects:
      hall-walls: {shape: room, position: [0, 5.5, -12], size: [16, 11, 24], material: sandstone, faces: {top: midnight, bottom: flagstone}}
      carpet: {shape: box, position: [0, 0, -7.25], size: [2.4, 0.02, 13.5], material: velvet}
      rose-window: {shape: cylinder, position: [0, 7, -24], rotation: [90, 0, 0], size: [4.4, 0.2, 4.4], material: stained}
      rose-heart: {shape: cylinder, position: [0, 7, -24], rotation: [90, 0, 0], size: [2.6, 0.3, 2.6], sides: 8, material: lamplight}

      pillar-1: {shape: cylinder, position: [-4.6, 2.75, -6], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      pillar-2: {shape: cylinder, position: [4.6, 2.75, -6], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      pillar-3: {shape: cylinder, position: [-4.6, 2.75, -12], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      pillar-4: {shape: cylinder, position: [4.6, 2.75, -12], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      pillar-5: {shape: cylinder, position: [-4.6, 2.75, -18], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      pillar-6: {shape: cylinder, position: [4.6, 2.75, -18], size: [0.9, 5.5, 0.9], material: plaster, group: arcade}
      vault-1: {shape: arch, position: [0, 8.25, -6], size: [10.2, 5.5, 1], thickness: 1, material: brick, group: arcade}
      vault-2: {shape: arch, position: [0, 8.25, -12], size: [10.2, 5.5, 1], thickness: 1, material: brick, group: arcade}
      vault-3: {shape: arch, position: [0, 8.25, -18], size: [10.2, 5.5, 1], thickness: 1, material: brick, group: arcade}

      staircase: {shape: stairs, position: [0, 1.6, -17], size: [4, 3.2, 6], steps: 16, material: brick, faces: {top: velvet}, group: gallery}
      landing: {shape: box, position: [0, 1.6, -22], size: [16, 3.2, 4], material: paint, faces: {top: timber}, group: gallery}
      gallery-left: {shape: box, position: [-6.4, 3.05, -10], size: [3.2, 0.3, 20], material: timber, group: gallery}
      gallery-right: {shape: box, position: [6.4, 3.05, -10], size: [3.2, 0.3, 20], material: timber, group: gallery}
      parapet-left: {shape: box, position: [-4.7, 3.5, -10], size: [0.2, 1.2, 20], material: paint, group: gallery}
      parapet-right: {shape: box, position: [4.7, 3.5, -10], size: [0.2, 1.2, 20], material: paint, group: gallery}

      chain-near: {shape: cylinder, position: [0, 7.57, -6], size: [0.04, 4.86, 0.04], material: timber, group: lamps}
      globe-near: {shape: sphere, position: [0, 4.8, -6], size: [0.7, 0.7, 0.7], material: lamplight, group: lamps}
      chain-far: {shape: cylinder, position: [0, 7.57, -12], size: [0.04, 4.86, 0.04], material: timber, group: lamps}
      globe-far: {shape: sphere, position: [0, 4.8, -12], size: [0.7, 0.7, 0.7], material: lamplight, group: lamps}

      # Bodies go through portals too: push the ball out into the garden.
      crate-big: {shape: box, position: [-2.6, 0.5, -8], rotation: [0, 20, 0], size: [1, 1, 1], material: timber, body: {mass: 20}}
      crate-small: {shape: box, position: [-2.6, 1.3, -8], rotation: [0, -15, 0], size: [0.6, 0.6, 0.6], material: gold, body: {mass: 5}}
      ball: {shape: sphere, position: [2, 0.4, -6], size: [0.8, 0.8, 0.8], material: paint, body: {mass: 2, bounce: 0.6}}
    portals:
      hall-door: {position: [0, 1.1, 0], rotation: [0, 180, 0], size: [1.3, 2.2], outline: arch, link: hut-door, frame: 0.12, frame_material: paint}
      hall-window-left: {position: [-2.2, 1.55, 0], rotation: [0, 180, 0], size: [0.65, 0.65], outline: ellipse, link: hut-window-left, frame: 0.07, frame_material: paint}
      hall-window-right: {position: [2.2, 1.55, 0], rotation: [0, 180, 0], size: [0.65, 0.65], outline: ellipse, link: hut-window-right, frame: 0.07, frame_material: paint}
    lights:
      lamp-near: {position: [0, 4.8, -6], color: "#ffd9a0", intensity: 17, range: 18, group: lamps}
      lamp-far: {position: [0, 4.8, -12], color: "#ffd9a0", intensity: 17, range: 18, group: lamps}
      rose-glow: {position: [0, 7, -21], color: "#ffe2b0", intensity: 9, group: lamps}
