# Hold W and follow the ball off the board. A portal keeps your speed and redirects it, so the fall throws you to the mesa.
limen: 1
name: The fling
spawn: {space: desert, position: [0, 10, 4], rotation: [-20, 0, 0]}
materials:
  sand: {color: "#efc488", texture: "builtin:plaster", mapping: {scale: [24, 24]}}
  rock: {color: "#d8704e", texture: "builtin:planks", mapping: {scale: [24, 24]}}
  far-rock: {color: "#b9777a"}
  chalk: {color: "#faf0dc"}
  plum: {color: "#6c4a7c", texture: "builtin:blocks", mapping: {scale: [4, 4]}}
  turquoise: {color: "#1fb5b0"}
  amber: {color: "#ffa62b"}
  cactus: {color: "#5a9a62"}
spaces:
  desert:
    sky: "#eda4a0"
    sun: {color: "#ffd8a8", intensity: 1.5, heading: 72, elevation: 22}
    ambient: {color: "#d8c8f8", intensity: 0.58}
    fog: {color: "#fbd8b8", distance: 380, height: 14}
    groups:
      diving-tower: {}
      launcher: {}
      goal: {}
      scenery: {}
    objects:
      ground: {shape: cylinder, position: [0, -0.5, 0], size: [400, 1, 400], material: sand, locked: true}

      deck: {shape: box, position: [0, 5, 7], size: [6, 10, 6], material: plum, group: diving-tower}
      deck-wall: {shape: box, position: [0, 11.6, 9.75], size: [6, 3.2, 0.5], material: plum, group: diving-tower}
      board: {shape: box, position: [0, 9.9, 2], size: [0.6, 0.2, 4], material: plum, group: diving-tower}
      ball: {shape: sphere, position: [0, 10.25, 1], size: [0.5, 0.5, 0.5], material: amber, body: {mass: 2, velocity: [0, 0, -4.5], bounce: 0.3}}

      pylon: {shape: arch, position: [-14, 9.25, -24], rotation: [0, 90, 0], size: [10, 18.5, 2], thickness: 5, material: plum, group: launcher}
      plinth: {shape: box, position: [-14, 0.75, -24], size: [4, 1.5, 12], material: chalk, group: launcher}

      # Fifteen metres from the pylon and further from the board; a jump covers about three.
      mesa: {shape: cylinder, position: [9, 4, -24], size: [14, 8, 14], sides: 8, material: rock, faces: {top: cactus}, group: goal}
      target: {shape: cylinder, position: [9, 8, -24], size: [7, 0.04, 7], sides: 48, material: chalk, group: goal}
      bullseye: {shape: cylinder, position: [9, 8, -24], size: [3.5, 0.08, 3.5], sides: 48, material: turquoise, group: goal}
      backstop: {shape: box, position: [13.5, 9.75, -24], size: [0.5, 3.5, 6], material: chalk, group: goal}
      flagpole: {shape: cylinder, position: [11, 11, -28.5], size: [0.15, 6, 0.15], material: plum, group: goal}
      flag: {shape: ramp, position: [12.2, 13.3, -28.5], rotation: [0, 90, 0], size: [0.05, 1.3, 2.3], material: turquoise, group: goal}

      kiosk: {shape: arch, position: [-7, 1.9, -15.5], size: [3, 3.8, 1], thickness: 1.5, material: chalk}

      cactus-trunk: {shape: cylinder, position: [9, 1.75, -9], size: [0.6, 3.5, 0.6], material: cactus, group: scenery}
      cactus-arms: {shape: arch, position: [9, 2.1, -9], rotation: [0, 0, 180], size: [2, 1.5, 0.4], thickness: 0.4, material: cactus, group: scenery}
      boulder: {shape: sphere, position: [-11, 0.4, -9], size: [2.6, 2.6, 2.6], material: rock, group: scenery}
      butte-west: {shape: cylinder, position: [-70, 9, -90], size: [34, 18, 26], sides: 7, material: far-rock, group: scenery}
      butte-east: {shape: cylinder, position: [75, 11, -95], size: [26, 22, 22], sides: 6, material: far-rock, group: scenery}
      natural-bridge: {shape: arch, position: [-5, 10, -130], rotation: [0, 15, 0], size: [46, 20, 10], thickness: 7, sides: 8, material: far-rock, group: scenery}
    portals:
      # In at the floor and out of the wall. Raise the board, and you fly further.
      pool: {position: [0, 0, -6.5], rotation: [-90, 0, 0], size: [8, 8], outline: ellipse, link: muzzle, color: "#1fb5b0", frame: 0.4, frame_material: turquoise}
      muzzle: {position: [-13, 13.5, -24], rotation: [0, 90, 0], size: [8, 8], outline: ellipse, link: pool, frame: 0.4, frame_material: amber, group: launcher}
      # If you miss, the door on the ground takes you back up. The one on the mesa does too, and leads one way only.
      deck-door: {position: [0, 11.2, 9.5], rotation: [0, 180, 0], size: [1.6, 2.4], outline: arch, link: ground-door, frame: 0.15, frame_material: turquoise, group: diving-tower}
      ground-door: {position: [-7, 1.2, -15], size: [1.6, 2.4], outline: arch, link: deck-door, frame: 0.15, frame_material: turquoise}
      mesa-door: {position: [13.25, 9.2, -22.4], rotation: [0, -90, 0], size: [1.6, 2.4], outline: arch, link: deck-door, frame: 0.15, frame_material: turquoise, group: goal}
    probes:
      # The arc of a player who walks off the board. It updates as you drag the pool or the pylon.
      dive: {traveller: player, position: [0, 10, -0.4], speed: 4, seconds: 6}
