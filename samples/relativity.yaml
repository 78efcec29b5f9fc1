# A court with three floors, after Escher. Climb to a top door and you come out standing on a wall.
limen: 1
name: Three gravities
recursion: {max_depth: 4, min_pixels: 40}
spawn: {space: court, position: [15.5, 0, 17.5], rotation: [17, 36, 0]}
materials:
  stone: {color: "#fbf0dc", texture: "builtin:blocks", mapping: {scale: [2.4, 2.4]}}
  chalk: {color: "#fff6e6"}
  coral: {color: "#e8604c"}
  teal: {color: "#1f9aa0"}
  ochre: {color: "#f2a72e"}
  ochre-brick: {color: "#f8b040", texture: "builtin:bricks", mapping: {scale: [3.6, 3.6]}}
  coral-paving: {color: "#f6dcc4", texture: "builtin:tiles", mapping: {scale: [4.8, 4.8]}}
  teal-paving: {color: "#8fd8d4", texture: "builtin:tiles", mapping: {scale: [4.8, 4.8]}}
  ochre-paving: {color: "#f8d488", texture: "builtin:tiles", mapping: {scale: [4.8, 4.8]}}
  water: {color: "#2a7fb8", roughness: 0.2}
  glass: {color: "#d8f0ff", roughness: 0.15, blend: blended, opacity: 0.04}
  gold: {color: "#ffc850", roughness: 0.4, metalness: 1, emission: "#7a4a08"}
  lantern: {color: "#ffe9b8", emission: "#ffd080", emission_strength: 5}
  moon: {color: "#eef2ff", unlit: true}
  jetty: {color: "#c89468", texture: "builtin:planks", mapping: {scale: [2, 2]}}
  sea: {color: "#5a4a94", roughness: 0.35}
  grass: {color: "#8cc063", texture: "builtin:grass", mapping: {scale: [4, 4]}}
  blossom: {color: "#f7a8c0"}
  bark: {color: "#6b4a38"}
spaces:
  # Each floor is the one before it, rotated about the corner. The doors carry gravity, so it rotates with you.
  court:
    sky: "#6fb4e8"
    sun: {color: "#ffe9c8", intensity: 0.9, heading: 66, elevation: 42}
    ambient: {color: "#e4e4ff", intensity: 0.55}
    fog: {color: "#fbe6dc", distance: 14, height: 2.5, base: -14}
    groups:
      coral: {}
      teal: {}
      ochre: {}
    objects:
      star: {shape: mesh, position: [6.5, 6.5, 6.5], rotation: [20, 10, 0], size: [2.6, 2.6, 2.6], file: art/star.obj, collision: hull, material: gold}
      ball: {shape: sphere, position: [16.4, 0.35, 12], size: [0.7, 0.7, 0.7], material: gold, body: {mass: 3, bounce: 0.5}}

      coral-floor: {shape: box, position: [9.9, -0.5, 9.9], size: [19.8, 1, 19.8], material: stone, faces: {top: coral-paving}, group: coral}
      coral-terrace: {shape: box, position: [15, 2.1, 2.1], size: [9.6, 4.2, 4.2], material: stone, group: coral}
      coral-stairs: {shape: stairs, position: [18.6, 2.1, 7.2], size: [2.4, 4.2, 6], steps: 14, material: coral, faces: {top: chalk}, group: coral}
      coral-flight: {shape: mesh, position: [10.2, 4.2, 2.1], file: art/flight.obj, material: chalk, group: coral}
      coral-flight-wall: {shape: box, position: [6.9, 6.9, 3.4], rotation: [0, 0, -45], size: [8.5, 0.9, 0.2], material: coral, group: coral}
      coral-arch-1: {shape: arch, position: [12.75, 6.3, 0.45], size: [2.7, 4.2, 0.9], thickness: 0.35, material: coral, group: coral}
      coral-arch-2: {shape: arch, position: [15.45, 6.3, 0.45], size: [2.7, 4.2, 0.9], thickness: 0.35, material: coral, group: coral}
      coral-arch-3: {shape: arch, position: [18.15, 6.3, 0.45], size: [2.7, 4.2, 0.9], thickness: 0.35, material: coral, group: coral}
      coral-window-1: {shape: arch, position: [12.75, 6.125, -0.5], size: [2, 3.85, 1], cut: true, group: coral, intended_problems: doorway-to-void}
      coral-window-2: {shape: arch, position: [15.45, 6.125, -0.5], size: [2, 3.85, 1], cut: true, group: coral, intended_problems: doorway-to-void}
      coral-window-3: {shape: arch, position: [18.15, 6.125, -0.5], size: [2, 3.85, 1], cut: true, group: coral, intended_problems: doorway-to-void}
      coral-pool-rim: {shape: cylinder, position: [10.8, 0.1, 10.8], size: [4.8, 0.2, 4.8], sides: 48, material: chalk, group: coral}
      coral-pool: {shape: cylinder, position: [10.8, 0.11, 10.8], size: [4.2, 0.22, 4.2], sides: 48, material: water, group: coral}
      coral-cypress: {shape: mesh, position: [13.25, 0, 4.9], file: art/cypress.obj, collision: hull, group: coral}
      coral-climber: {shape: mesh, position: [7.65, 6.85, 2.4], rotation: [0, 90, 0], file: art/walker.obj, collision: none, material: coral, group: coral}
      coral-stroller: {shape: mesh, position: [14.2, 0, 8.6], rotation: [0, -20, 0], file: art/walker.obj, collision: hull, material: coral, group: coral}

      teal-floor: {shape: box, position: [9.9, 9.9, -0.5], rotation: [0, 90, 90], size: [19.8, 1, 19.8], material: stone, faces: {top: teal-paving}, group: teal}
      teal-terrace: {shape: box, position: [2.1, 15, 2.1], rotation: [0, 90, 90], size: [9.6, 4.2, 4.2], material: stone, group: teal}
      teal-stairs: {shape: stairs, position: [7.2, 18.6, 2.1], rotation: [0, 90, 90], size: [2.4, 4.2, 6], steps: 14, material: teal, faces: {top: chalk}, group: teal}
      teal-flight: {shape: mesh, position: [2.1, 10.2, 4.2], rotation: [0, 90, 90], file: art/flight.obj, material: chalk, group: teal}
      teal-flight-wall: {shape: box, position: [3.4, 6.9, 6.9], rotation: [0, 90, 45], size: [8.5, 0.9, 0.2], material: teal, group: teal}
      teal-arch-1: {shape: arch, position: [0.45, 12.75, 6.3], rotation: [0, 90, 90], size: [2.7, 4.2, 0.9], thickness: 0.35, material: teal, group: teal}
      teal-arch-2: {shape: arch, position: [0.45, 15.45, 6.3], rotation: [0, 90, 90], size: [2.7, 4.2, 0.9], thickness: 0.35, material: teal, group: teal}
      teal-arch-3: {shape: arch, position: [0.45, 18.15, 6.3], rotation: [0, 90, 90], size: [2.7, 4.2, 0.9], thickness: 0.35, material: teal, group: teal}
      teal-window-1: {shape: arch, position: [-0.5, 12.75, 6.125], rotation: [0, 90, 90], size: [2, 3.85, 1], cut: true, group: teal}
      teal-window-2: {shape: arch, position: [-0.5, 15.45, 6.125], rotation: [0, 90, 90], size: [2, 3.85, 1], cut: true, group: teal}
      teal-window-3: {shape: arch, position: [-0.5, 18.15, 6.125], rotation: [0, 90, 90], size: [2, 3.85, 1], cut: true, group: teal}
      teal-pool: {shape: cylinder, position: [12.6, 12.6, 0.05], rotation: [0, 90, 90], size: [7.2, 0.04, 7.2], sides: 48, material: glass, group: teal}
      teal-cypress: {shape: mesh, position: [4.9, 13.25, 0], rotation: [0, 90, 90], file: art/cypress.obj, collision: hull, group: teal}
      teal-climber: {shape: mesh, position: [2.4, 7.65, 6.85], rotation: [-90, -180, 0], file: art/walker.obj, collision: none, material: teal, group: teal}
      teal-stroller: {shape: mesh, position: [8.6, 14.2, 0], rotation: [20, 90, 90], file: art/walker.obj, collision: hull, material: teal, group: teal}

      ochre-floor: {shape: box, position: [-0.5, 9.9, 9.9], rotation: [-90, -90, 0], size: [19.8, 1, 19.8], material: stone, faces: {top: ochre-paving}, group: ochre}
      ochre-terrace: {shape: box, position: [2.1, 2.1, 15], rotation: [-90, -90, 0], size: [9.6, 4.2, 4.2], material: stone, group: ochre}
      ochre-stairs: {shape: stairs, position: [2.1, 7.2, 18.6], rotation: [-90, -90, 0], size: [2.4, 4.2, 6], steps: 14, material: ochre-brick, faces: {front: chalk}, group: ochre}
      ochre-flight: {shape: mesh, position: [4.2, 2.1, 10.2], rotation: [-90, -90, 0], file: art/flight.obj, material: chalk, group: ochre}
      ochre-flight-wall: {shape: box, position: [6.9, 3.4, 6.9], rotation: [-90, -135, 0], size: [8.5, 0.9, 0.2], material: ochre, group: ochre}
      ochre-arch-1: {shape: arch, position: [6.3, 0.45, 12.75], rotation: [-90, -90, 0], size: [2.7, 4.2, 0.9], thickness: 0.35, material: ochre, group: ochre}
      ochre-arch-2: {shape: arch, position: [6.3, 0.45, 15.45], rotation: [-90, -90, 0], size: [2.7, 4.2, 0.9], thickness: 0.35, material: ochre, group: ochre}
      ochre-arch-3: {shape: arch, position: [6.3, 0.45, 18.15], rotation: [-90, -90, 0], size: [2.7, 4.2, 0.9], thickness: 0.35, material: ochre, group: ochre}
      ochre-window-1: {shape: arch, position: [6.125, -0.5, 12.75], rotation: [-90, -90, 0], size: [2, 3.85, 1], cut: true, group: ochre}
      ochre-window-2: {shape: arch, position: [6.125, -0.5, 15.45], rotation: [-90, -90, 0], size: [2, 3.85, 1], cut: true, group: ochre}
      ochre-window-3: {shape: arch, position: [6.125, -0.5, 18.15], rotation: [-90, -90, 0], size: [2, 3.85, 1], cut: true, group: ochre}
      ochre-pool: {shape: cylinder, position: [0.05, 12.6, 12.6], rotation: [-90, -90, 0], size: [7.2, 0.04, 7.2], sides: 48, material: glass, group: ochre}
      ochre-cypress: {shape: mesh, position: [0, 4.9, 13.25], rotation: [-90, -90, 0], file: art/cypress.obj, collision: hull, group: ochre}
      ochre-climber: {shape: mesh, position: [6.85, 2.4, 7.65], rotation: [0, 0, -90], file: art/walker.obj, collision: none, material: ochre, group: ochre}
      ochre-stroller: {shape: mesh, position: [0, 8.6, 14.2], rotation: [-70, 180, 90], file: art/walker.obj, collision: hull, material: ochre, group: ochre}
    portals:
      coral-gate: {position: [15.3, 1.8, 4.2], size: [2.8, 3.6], outline: arch, link: dusk-gate, carry_gravity: true, frame: 0.25, frame_material: coral, group: coral}
      coral-top-door: {position: [4.2, 11.4, 2.1], rotation: [0, 90, 0], size: [1.6, 2.4], outline: arch, link: teal-low-door, carry_gravity: true, frame: 0.2, frame_material: coral, group: coral}
      coral-low-door: {position: [17.4, 1.2, 5.4], rotation: [0, -90, 0], size: [1.6, 2.4], outline: arch, link: ochre-top-door, carry_gravity: true, frame: 0.2, frame_material: coral, group: coral}
      teal-pool-view: {position: [12.6, 12.6, 0], size: [7.2, 7.2], outline: ellipse, link: halo, color: "#6fb4e8", frame: 0.4, frame_material: chalk, group: teal}
      teal-gate: {position: [4.2, 15.3, 1.8], rotation: [0, 90, 90], size: [2.8, 3.6], outline: arch, link: night-gate, carry_gravity: true, frame: 0.25, frame_material: teal, group: teal}
      teal-top-door: {position: [2.1, 4.2, 11.4], rotation: [-90, -180, 0], size: [1.6, 2.4], outline: arch, link: ochre-low-door, carry_gravity: true, frame: 0.2, frame_material: teal, group: teal}
      teal-low-door: {position: [5.4, 17.4, 1.2], rotation: [90, 0, 0], size: [1.6, 2.4], outline: arch, link: coral-top-door, carry_gravity: true, frame: 0.2, frame_material: teal, group: teal}
      ochre-pool-view: {position: [0, 12.6, 12.6], rotation: [0, 90, 0], size: [7.2, 7.2], outline: ellipse, link: night-halo, color: "#6fb4e8", frame: 0.4, frame_material: chalk, group: ochre}
      ochre-gate: {position: [1.8, 4.2, 15.3], rotation: [-90, -90, 0], size: [2.8, 3.6], outline: arch, link: orchard-gate, carry_gravity: true, frame: 0.25, frame_material: ochre, group: ochre}
      ochre-top-door: {position: [11.4, 2.1, 4.2], rotation: [0, 0, -90], size: [1.6, 2.4], outline: arch, link: coral-low-door, carry_gravity: true, frame: 0.2, frame_material: ochre, group: ochre}
      ochre-low-door: {position: [1.2, 5.4, 17.4], rotation: [0, 180, 90], size: [1.6, 2.4], outline: arch, link: teal-top-door, carry_gravity: true, frame: 0.2, frame_material: ochre, group: ochre}
      # Twice the size of the teal pool, which therefore shows the whole court in miniature, pool and all.
      halo: {position: [43, 22, 50], rotation: [32, -161, -11], size: [14.4, 14.4], outline: ellipse, link: teal-pool-view}

  # Its low sun shines through the gate, across the coral floor.
  dusk:
    sky: "#f08a78"
    sun: {color: "#ffa050", intensity: 1.9, heading: 172, elevation: 13}
    ambient: {color: "#e0a8c8", intensity: 0.45}
    fog: {color: "#ffc08a", distance: 160, height: 2}
    objects:
      dusk-gatehouse: {shape: arch, position: [0, 2.5, 0.5], size: [4.4, 5, 1], thickness: 2.2, material: stone}
      sea: {shape: cylinder, position: [0, -1.5, 0], size: [400, 1, 400], material: sea, locked: true}
      jetty: {shape: box, position: [0, -0.5, -7], size: [5, 1, 16], material: jetty}
      sea-arch: {shape: arch, position: [-9, 3, -42], rotation: [0, 20, 0], size: [11, 9, 3], thickness: 2, sides: 8, material: sea}
      watcher: {shape: mesh, position: [-1.6, 0, -9], file: art/walker.obj, collision: hull, material: coral}
    portals:
      dusk-gate: {position: [0, 1.8, 0], rotation: [0, 180, 0], size: [2.8, 3.6], outline: arch, link: coral-gate, carry_gravity: true, frame: 0.25, frame_material: coral}

  # Its lanterns shine through the gate too.
  night:
    sky: "#18204e"
    sun: {color: "#a8bcff", intensity: 0.2, heading: 20, elevation: 40}
    ambient: {color: "#5a68c8", intensity: 0.4}
    fog: {color: "#232c66", distance: 70, height: 3}
    objects:
      night-gatehouse: {shape: arch, position: [0, 2.5, 0.5], size: [4.4, 5, 1], thickness: 2.2, material: stone}
      night-lawn: {shape: cylinder, position: [0, -0.5, 0], size: [160, 1, 160], material: grass, locked: true}
      night-path: {shape: box, position: [0, 0, -10.01], size: [2, 0.02, 20], material: stone}
      moon: {shape: sphere, position: [-26, 7, 56], size: [5, 5, 5], material: moon}
      lantern-post-1: {shape: cylinder, position: [-1.7, 0.7, -2], size: [0.08, 1.4, 0.08], material: bark}
      lantern-1: {shape: sphere, position: [-1.7, 1.6, -2], size: [0.45, 0.45, 0.45], material: lantern}
      night-cypress-1: {shape: mesh, position: [-2.72, 0, -5], file: art/cypress.obj, collision: hull}
      lantern-post-2: {shape: cylinder, position: [1.7, 0.7, -2], size: [0.08, 1.4, 0.08], material: bark}
      lantern-2: {shape: sphere, position: [1.7, 1.6, -2], size: [0.45, 0.45, 0.45], material: lantern}
      night-cypress-2: {shape: mesh, position: [2.72, 0, -5], file: art/cypress.obj, collision: hull}
      lantern-post-3: {shape: cylinder, position: [-1.7, 0.7, -8], size: [0.08, 1.4, 0.08], material: bark}
      lantern-3: {shape: sphere, position: [-1.7, 1.6, -8], size: [0.45, 0.45, 0.45], material: lantern}
      night-cypress-3: {shape: mesh, position: [-2.72, 0, -11], file: art/cypress.obj, collision: hull}
      lantern-post-4: {shape: cylinder, position: [1.7, 0.7, -8], size: [0.08, 1.4, 0.08], material: bark}
      lantern-4: {shape: sphere, position: [1.7, 1.6, -8], size: [0.45, 0.45, 0.45], material: lantern}
      night-cypress-4: {shape: mesh, position: [2.72, 0, -11], file: art/cypress.obj, collision: hull}
    portals:
      night-gate: {position: [0, 1.8, 0], rotation: [0, 180, 0], size: [2.8, 3.6], outline: arch, link: teal-gate, carry_gravity: true, frame: 0.25, frame_material: teal}
      night-halo: {position: [5, 4, -17], rotation: [23, 9, 12], size: [7.2, 7.2], outline: ellipse, link: ochre-pool-view}
    lights:
      lantern-1: {position: [-1.7, 1.6, -2], color: "#ffc070", intensity: 4, range: 7}
      lantern-2: {position: [1.7, 1.6, -2], color: "#ffc070", intensity: 4, range: 7}
      lantern-3: {position: [-1.7, 1.6, -8], color: "#ffc070", intensity: 4, range: 7}
      lantern-4: {position: [1.7, 1.6, -8], color: "#ffc070", intensity: 4, range: 7}

  orchard:
    sky: "#8fd0f0"
    fog: {color: "#e4f2f0", distance: 120, height: 4}
    objects:
      orchard-gatehouse: {shape: arch, position: [0, 2.5, 0.5], size: [4.4, 5, 1], thickness: 2.2, material: stone}
      orchard-lawn: {shape: cylinder, position: [0, -0.5, 0], size: [200, 1, 200], material: grass, locked: true}
      trunk-1: {shape: cylinder, position: [-3, 1, -6], size: [0.3, 2, 0.3], material: bark}
      crown-1: {shape: sphere, position: [-3, 3.1, -6], size: [3, 3, 3], material: blossom}
      trunk-2: {shape: cylinder, position: [3.5, 1, -8], size: [0.3, 2, 0.3], material: bark}
      crown-2: {shape: sphere, position: [3.5, 3.4, -8], size: [3.6, 3.6, 3.6], material: blossom}
      trunk-3: {shape: cylinder, position: [-1, 1, -14], size: [0.3, 2, 0.3], material: bark}
      crown-3: {shape: sphere, position: [-1, 3.6, -14], size: [4, 4, 4], material: blossom}
      trunk-4: {shape: cylinder, position: [7, 1, -16], size: [0.3, 2, 0.3], material: bark}
      crown-4: {shape: sphere, position: [7, 3.3, -16], size: [3.4, 3.4, 3.4], material: blossom}
      trunk-5: {shape: cylinder, position: [-8, 1, -12], size: [0.3, 2, 0.3], material: bark}
      crown-5: {shape: sphere, position: [-8, 3.4, -12], size: [3.6, 3.6, 3.6], material: blossom}
    portals:
      orchard-gate: {position: [0, 1.8, 0], rotation: [0, 180, 0], size: [2.8, 3.6], outline: arch, link: ochre-gate, carry_gravity: true, frame: 0.25, frame_material: ochre}
bookmarks:
  poster: {space: court, position: [19.5, 4.6, 22], rotation: [6, 38, 0]}
