# The beacon is dark. Press F5, and do as the messages say. It takes about five minutes.
limen: 1
name: The lamplighter
recursion: {max_depth: 4, max_views: 24}
post: {bloom: 0.06, vignette: 0.2}
bake: {texel_size: 0.5, quality: draft}
spawn: {space: shore, position: [0, 0, 27], rotation: [8, 0, 0]}
materials:
  sea: {color: "#2f7f96", roughness: 0.3}
  rock: {color: "#a08a8e", texture: "builtin:plaster", mapping: {scale: [4, 4]}}
  turf: {color: "#8fb868", texture: "builtin:grass", mapping: {scale: [4, 4]}}
  planks: {color: "#b98a5e", texture: "builtin:planks", mapping: {scale: [2, 2]}}
  chalk: {color: "#f6efe2"}
  limestone: {color: "#f3e8d6", texture: "builtin:blocks", normal_map: "builtin:blocks-normal", mapping: {scale: [3, 3]}}
  paving: {color: "#ebe0d0", texture: "builtin:tiles", roughness: 0.5, mapping: {scale: [4, 4]}}
  coral: {color: "#e2705c"}
  teal: {color: "#3f9c9a"}
  navy: {color: "#2b4668"}
  gold: {color: "#ffc94d", roughness: 0.45, emission: "#b07a10"}
  glass: {color: "#3c5266", roughness: 0.2}
  flame: {color: "#ffe9b8", emission: "#ffc877", emission_strength: 4}
  daylight: {color: "#ffffff", emission: "#f4f6ff", emission_strength: 7}
  halo: {color: "#ffb030", unlit: true, blend: additive, opacity: 0.3}
  blossom: {color: "#f5a9c0"}
  leaves: {color: "#5aa35c"}
  amber: {color: "#e8923a"}
  frost: {color: "#cfe3f7"}
prefabs:
  lighthouse:
    objects:
      band-1: {shape: cylinder, position: [0, 1.5, 0], rotation: [0, 22.5, 0], size: [6, 3, 6], sides: 8, material: chalk}
      band-2: {shape: cylinder, position: [0, 4.5, 0], rotation: [0, 22.5, 0], size: [6, 3, 6], sides: 8, material: coral}
      band-3: {shape: cylinder, position: [0, 7.5, 0], rotation: [0, 22.5, 0], size: [6, 3, 6], sides: 8, material: chalk}
      band-4: {shape: cylinder, position: [0, 10.5, 0], rotation: [0, 22.5, 0], size: [6, 3, 6], sides: 8, material: coral}
      post-1: {shape: box, position: [1.7, 13.75, 1.7], size: [0.22, 3.5, 0.22], material: navy}
      post-2: {shape: box, position: [1.7, 13.75, -1.7], size: [0.22, 3.5, 0.22], material: navy}
      post-3: {shape: box, position: [-1.7, 13.75, -1.7], size: [0.22, 3.5, 0.22], material: navy}
      post-4: {shape: box, position: [-1.7, 13.75, 1.7], size: [0.22, 3.5, 0.22], material: navy}
      roof: {shape: brush, position: [0, 15.5, 0], vertices: [[1.26, 0, 3.05], [3.05, 0, 1.26], [3.05, 0, -1.26], [1.26, 0, -3.05], [-1.26, 0, -3.05], [-3.05, 0, -1.26], [-3.05, 0, 1.26], [-1.26, 0, 3.05], [1.26, 0.25, 3.05], [3.05, 0.25, 1.26], [3.05, 0.25, -1.26], [1.26, 0.25, -3.05], [-1.26, 0.25, -3.05], [-3.05, 0.25, -1.26], [-3.05, 0.25, 1.26], [-1.26, 0.25, 3.05], [0, 2.6, 0]], material: navy}
      stand: {shape: brush, position: [0, 12, 0], vertices: [[0.31, 0, 0.74], [0.74, 0, 0.31], [0.74, 0, -0.31], [0.31, 0, -0.74], [-0.31, 0, -0.74], [-0.74, 0, -0.31], [-0.74, 0, 0.31], [-0.31, 0, 0.74], [0.13, 1, 0.32], [0.32, 1, 0.13], [0.32, 1, -0.13], [0.13, 1, -0.32], [-0.13, 1, -0.32], [-0.32, 1, -0.13], [-0.32, 1, 0.13], [-0.13, 1, 0.32]], material: gold}
      lamp: {shape: sphere, position: [0, 13.7, 0], size: [1.5, 1.5, 1.5], material: glass, label: Light the beacon}
      glow: {shape: sphere, position: [0, 13.7, 0], size: [1.6, 1.6, 1.6], material: flame, solid: false, absent: true}
    lights:
      beam: {position: [0, 14.9, 0], color: "#ffcf8a", intensity: 12, range: 9, shadows: false, absent: true}
  doorway:
    objects:
      left-post: {shape: box, position: [-1.45, 1.6, 0.2], size: [0.5, 3.2, 0.4], material: chalk}
      right-post: {shape: box, position: [1.45, 1.6, 0.2], size: [0.5, 3.2, 0.4], material: chalk}
      pediment: {shape: brush, position: [0, 3.2, 0.25], vertices: [[-1.9, 0, -0.25], [-1.9, 0, 0.25], [1.9, 0, -0.25], [1.9, 0, 0.25], [-1.9, 0.25, -0.25], [-1.9, 0.25, 0.25], [1.9, 0.25, -0.25], [1.9, 0.25, 0.25], [0, 1.2, -0.25], [0, 1.2, 0.25]], material: teal}
  gate:
    objects:
      left: {shape: box, position: [-0.6, 1.6, 0.35], size: [1.2, 3.2, 0.1], material: navy, pivot: [-0.6, 0, 0.05]}
      right: {shape: box, position: [0.6, 1.6, 0.35], size: [1.2, 3.2, 0.1], material: navy, pivot: [0.6, 0, 0.05]}
      left-boss: {shape: cylinder, position: [-0.3, 1.5, 0.42], rotation: [90, 0, 0], size: [0.3, 0.04, 0.3], material: teal, parent: left}
      right-boss: {shape: cylinder, position: [0.3, 1.5, 0.42], rotation: [90, 0, 0], size: [0.3, 0.04, 0.3], material: teal, parent: right}
    instances:
      frame: {prefab: doorway}
  lamp-post:
    objects:
      pole: {shape: box, position: [0, 0.4, 0], size: [0.16, 3.6, 0.16], material: navy}
      lantern: {shape: brush, position: [0, 2.2, 0], vertices: [[-0.1, 0, -0.1], [-0.1, 0, 0.1], [0.1, 0, -0.1], [0.1, 0, 0.1], [-0.17, 0.4, -0.17], [-0.17, 0.4, 0.17], [0.17, 0.4, -0.17], [0.17, 0.4, 0.17]], material: flame}
      cap: {shape: brush, position: [0, 2.6, 0], vertices: [[-0.24, 0, -0.24], [-0.24, 0, 0.24], [0.24, 0, -0.24], [0.24, 0, 0.24], [0, 0.25, 0]], material: navy}
  bell-post:
    objects:
      post: {shape: brush, vertices: [[-0.25, 0, -0.25], [-0.25, 0, 0.25], [0.25, 0, -0.25], [0.25, 0, 0.25], [-0.15, 1.1, -0.15], [-0.15, 1.1, 0.15], [0.15, 1.1, -0.15], [0.15, 1.1, 0.15]], material: chalk}
      knob: {shape: sphere, position: [0, 1.25, 0], size: [0.4, 0.4, 0.4], material: gold, label: Ring}
  boulder:
    objects:
      stone: {shape: brush, vertices: [[0, -0.8, 1.2], [1, -0.8, 0.6], [1.3, -0.5, -0.7], [0, -0.6, -1.2], [-1, -0.8, -0.6], [-1.3, -0.5, 0.7], [0.3, 0.8, 0.7], [0.8, 1, -0.3], [-0.3, 0.7, -0.8], [-0.8, 0.9, 0.2]], material: rock}
  tree:
    objects:
      trunk: {shape: brush, vertices: [[-0.175, 0, -0.175], [-0.175, 0, 0.175], [0.175, 0, -0.175], [0.175, 0, 0.175], [-0.08, 2, -0.08], [-0.08, 2, 0.08], [0.08, 2, -0.08], [0.08, 2, 0.08]], material: planks}
      crown: {shape: brush, position: [0, 1.7, 0], vertices: [[0, 0, 0.7], [0.67, 0, 0.22], [0.41, 0, -0.57], [-0.41, 0, -0.57], [-0.67, 0, 0.22], [0.35, 0.8, 1.3], [1.24, 0.8, 0.54], [1.19, 0.8, -0.63], [0.25, 0.8, -1.33], [-0.88, 0.8, -1.02], [-1.35, 0.8, 0.05], [-0.8, 0.8, 1.09], [0.64, 1.7, 0.77], [0.98, 1.7, -0.17], [0.34, 1.7, -0.94], [-0.64, 1.7, -0.77], [-0.98, 1.7, 0.17], [-0.34, 1.7, 0.94], [0, 2.2, 0]], material: leaves}
  bay:
    objects:
      rib: {shape: arch, position: [0, 6, -4], size: [12, 12, 0.9], thickness: 1, material: limestone}
      window: {shape: arch, position: [6.25, 5.5, 0], rotation: [0, 90, 0], size: [3.2, 7, 1], cut: true}
      mullion: {shape: box, position: [6.25, 5.5, 0], size: [0.2, 7.4, 0.16], material: navy}
      banner: {shape: brush, position: [-5.9, 8.5, 0], vertices: [[-0.03, 0, -1], [-0.03, 0, 1], [-0.03, -4.5, -1], [-0.03, -4.5, 1], [-0.03, -5.5, 0], [0.03, 0, -1], [0.03, 0, 1], [0.03, -4.5, -1], [0.03, -4.5, 1], [0.03, -5.5, 0]], material: coral}
      sun-disc: {shape: cylinder, position: [-5.85, 6.3, 0], rotation: [0, 0, 90], size: [1.1, 0.04, 1.1], material: gold}
  cloister:
    objects:
      walls: {shape: room, position: [0, 2.75, 0], size: [13, 5.5, 13], material: limestone, faces: {top: chalk, bottom: paving}}
      pillar: {shape: cylinder, position: [0, 2.75, 0], size: [4.4, 5.5, 4.4], material: teal}
      bed: {shape: cylinder, position: [-5.2, 0.15, 0], size: [2.2, 0.3, 2.2], material: chalk}
      panel: {shape: box, position: [-6.47, 2.75, 0], size: [0.06, 5.5, 4.4], material: leaves}
      skylight-1: {shape: cylinder, position: [4, 5.47, 4], size: [1.6, 0.06, 1.6], material: daylight}
      skylight-2: {shape: cylinder, position: [4, 5.47, -4], size: [1.6, 0.06, 1.6], material: daylight}
      skylight-3: {shape: cylinder, position: [-4, 5.47, -4], size: [1.6, 0.06, 1.6], material: daylight}
      skylight-4: {shape: cylinder, position: [-4, 5.47, 4], size: [1.6, 0.06, 1.6], material: daylight}
    portals:
      onward: {position: [4.35, 2.75, 0], size: [4.3, 5.5]}
      back: {position: [4.35, 2.75, 0], rotation: [0, 180, 0], size: [4.3, 5.5]}
    lights:
      lamp: {position: [-3.4, 4.9, 0], color: "#fff4e4", intensity: 5, range: 8}
    instances:
      tree: {prefab: tree, position: [-5.1, 0.3, 0]}
  stone:
    objects:
      slab: {shape: brush, vertices: [[-0.5, 0, -0.2], [-0.5, 0, 0.2], [0.5, 0, -0.2], [0.5, 0, 0.2], [-0.425, 1.7, -0.18], [-0.425, 1.7, 0.18], [0.425, 1.7, -0.18], [0.425, 1.7, 0.18], [0, 2.1, -0.18], [0, 2.1, 0.18]], material: chalk}
      mark: {shape: cylinder, position: [0, 1.35, -0.2], rotation: [90, 0, 0], size: [0.6, 0.06, 0.6], material: glass}
      fire: {shape: sphere, position: [0, 2.5, 0], size: [0.4, 0.4, 0.4], material: flame, absent: true}
      strip: {shape: box, position: [0, 0.01, 2], size: [0.12, 0.02, 3.6], material: gold}
      knob: {shape: sphere, position: [0, 1.25, 4], size: [0.3, 0.3, 0.3], material: gold, label: Choose this stone}
  stack:
    objects:
      top: {shape: box, position: [0, -0.25, 0], size: [8, 0.5, 8], material: limestone, faces: {top: paving}}
      cliff: {shape: brush, position: [0, -0.5, 0], vertices: [[-3.724, 0, -3.724], [-3.724, 0, 3.724], [3.724, 0, -3.724], [3.724, 0, 3.724], [0.59, -26, 3.35], [3.37, -26, 0.47], [1.49, -26, -3.06], [-2.45, -26, -2.36], [-3, -26, 1.6]], material: rock}
  span:
    objects:
      deck: {shape: box, position: [0, -0.2, 0], size: [8, 0.4, 2.4], material: chalk}
      arch: {shape: arch, position: [0, -2.4, 0], size: [8, 4, 1.6], thickness: 0.7, material: teal}
spaces:
  shore:
    sky: "#e8a6a0"
    sun: {color: "#ffc590", intensity: 1.5, heading: 62, elevation: 14}
    ambient: {color: "#c8c8ff", intensity: 0.6}
    fog: {color: "#f8d5c0", distance: 200, height: 4}
    objects:
      sea: {shape: cylinder, position: [0, -1.5, 0], size: [200, 0.6, 200], material: sea, solid: false, locked: true}
      island: {shape: prism, position: [0, -1.5, 0], corners: [[-3, 11], [3, 11], [9, 7], [11, -1], [7, -9], [-2, -10], [-10, -6], [-10, 5]], height: 1.5, material: rock, faces: {top: turf}}
      jetty: {shape: box, position: [0, -0.1, 20], size: [2.8, 0.2, 18], material: planks}
      path: {shape: box, position: [0, 0.005, 7.3], size: [2.4, 0.01, 7.4], material: paving}
      porch: {shape: box, position: [0, 1.7, 3], size: [3.4, 3.4, 1.2], material: chalk}
      boat: {shape: brush, position: [-2.9, -1.3, 21.5], vertices: [[-0.5, 0, 1.6], [0.5, 0, 1.6], [-0.5, 0, -0.8], [0.5, 0, -0.8], [-0.9, 0.8, 2], [0.9, 0.8, 2], [-1, 0.8, -0.8], [1, 0.8, -0.8], [0, 1, -2.8]], material: coral, faces: {top: planks}}
      mast: {shape: cylinder, position: [-2.9, 1.6, 21], size: [0.1, 4.4, 0.1], material: planks}
      sail: {shape: brush, position: [-2.9, 0.2, 21.1], vertices: [[-0.02, 0, 0], [-0.02, 3.5, 0], [-0.02, 0.2, 2.2], [0.02, 0, 0], [0.02, 3.5, 0], [0.02, 0.2, 2.2]], material: chalk}
    portals:
      shore-door: {position: [0, 1.6, 3.6], size: [2.4, 3.2], link: nave-door, color: "#1d3b53"}
    volumes:
      landing: {position: [0, 1, 10], size: [20, 2, 2]}
    instances:
      shore-light: {prefab: lighthouse}
      shore-gate: {prefab: gate, position: [0, 0, 3.6]}
      shore-bell: {prefab: bell-post, position: [1.7, 0, 6.6]}
      jetty-lamp-1: {prefab: lamp-post, position: [-1.5, 0, 12]}
      jetty-lamp-2: {prefab: lamp-post, position: [1.5, 0, 12]}
      jetty-lamp-3: {prefab: lamp-post, position: [-1.5, 0, 18]}
      jetty-lamp-4: {prefab: lamp-post, position: [1.5, 0, 18]}
      boulder-1: {prefab: boulder, position: [8, -0.9, 9], rotation: [0, 20, 0], scale: 1.6}
      boulder-2: {prefab: boulder, position: [-8, -0.9, 8.5], rotation: [0, 100, 0], scale: 2}
      boulder-3: {prefab: boulder, position: [12, -1, 2], rotation: [0, 200, 0], scale: 2.4}
      boulder-4: {prefab: boulder, position: [-11.5, -1, -2], rotation: [0, 60, 0], scale: 2.2}
      boulder-5: {prefab: boulder, position: [-5.5, -1.1, 12.5], scale: 0.9}
      boulder-6: {prefab: boulder, position: [22, -1, -12], rotation: [0, 140, 0], scale: 4}
      boulder-7: {prefab: boulder, position: [-30, -1, -22], rotation: [0, 260, 0], scale: 5}
      shore-tree-1: {prefab: tree, position: [-6.2, 0, 2], scale: 1.3}
      shore-tree-2: {prefab: tree, position: [6.5, 0, -1], rotation: [0, 70, 0], scale: 1.1}
  nave:
    sky: "#f5d0a8"
    sun: {color: "#ffd9a6", intensity: 3, heading: 75, elevation: 30}
    ambient: {color: "#dfe4ff", intensity: 1.6}
    objects:
      nave-walls: {shape: room, position: [0, 6, -24], size: [12, 12, 48], thickness: 0.5, material: limestone, faces: {top: navy, bottom: paving}}
      runner: {shape: box, position: [0, 0.005, -21], size: [2.4, 0.01, 42], material: teal}
      plinth: {shape: brush, position: [-3, 0, -12], vertices: [[0.27, 0, 0.65], [0.65, 0, 0.27], [0.65, 0, -0.27], [0.27, 0, -0.65], [-0.27, 0, -0.65], [-0.65, 0, -0.27], [-0.65, 0, 0.27], [-0.27, 0, 0.65], [0.17, 0.9, 0.42], [0.42, 0.9, 0.17], [0.42, 0.9, -0.17], [0.17, 0.9, -0.42], [-0.17, 0.9, -0.42], [-0.42, 0.9, -0.17], [-0.42, 0.9, 0.17], [-0.17, 0.9, 0.42]], material: navy}
      lantern: {shape: box, position: [-3, 1.15, -12], size: [0.5, 0.5, 0.5], material: gold, label: Take the lantern, body: {mass: 5}}
      plate: {shape: cylinder, position: [0, 0.03, -43], size: [3, 0.06, 3], sides: 32, material: gold}
      plate-glow: {shape: cylinder, position: [0, 1.5, -43], size: [2.8, 2.8, 2.8], material: halo, solid: false}
      rose: {shape: cylinder, position: [0, 7.6, -47.97], rotation: [90, 0, 0], size: [4, 0.06, 4], sides: 12, material: flame}
    portals:
      nave-door: {position: [0, 1.6, 0], rotation: [0, 180, 0], size: [2.4, 3.2], link: shore-door, color: "#1d3b53"}
      nave-exit: {position: [0, 1.6, -48], size: [2.4, 3.2], link: cloister-door, color: "#1d3b53"}
    lights:
      lantern-light: {position: [-3, 1.15, -12], color: "#ffc880", intensity: 2, range: 6, shadows: false, parent: lantern}
    instances:
      bay-1: {prefab: bay, position: [0, 0, -4]}
      bay-2: {prefab: bay, position: [0, 0, -12]}
      bay-3: {prefab: bay, position: [0, 0, -20]}
      bay-4: {prefab: bay, position: [0, 0, -28]}
      bay-5: {prefab: bay, position: [0, 0, -36]}
      bay-6: {prefab: bay, position: [0, 0, -44], overrides: {rib: {position: [0, 6, -3.6]}}}
      nave-frame: {prefab: doorway, rotation: [0, 180, 0]}
      nave-gate: {prefab: gate, position: [0, 0, -48]}
  spring:
    sun: {intensity: 0}
    ambient: {intensity: 0.5}
    portals:
      cloister-door: {position: [-3.8, 1.6, 6.5], rotation: [0, 180, 0], size: [2.4, 3.2], link: nave-exit, color: "#1d3b53"}
    instances:
      spring-room: {prefab: cloister, overrides: {onward: {link: summer-room/back}, back: {link: winter-room/onward}, panel: {material: leaves}, tree/crown: {material: blossom}}}
      cloister-frame: {prefab: doorway, position: [-3.8, 0, 6.5], rotation: [0, 180, 0]}
  summer:
    sun: {intensity: 0}
    ambient: {intensity: 0.5}
    instances:
      summer-room: {prefab: cloister, overrides: {onward: {link: autumn-room/back}, back: {link: spring-room/onward}, panel: {material: teal}, tree/crown: {material: leaves}}}
  autumn:
    sun: {intensity: 0}
    ambient: {intensity: 0.5}
    portals:
      cloister-exit: {position: [-3.8, 1.6, -6.5], size: [2.4, 3.2], link: salon-door, color: "#1d3b53"}
    instances:
      autumn-room: {prefab: cloister, overrides: {onward: {link: winter-room/back}, back: {link: summer-room/onward}, panel: {material: coral}, tree/crown: {material: amber}}}
      autumn-frame: {prefab: doorway, position: [-3.8, 0, -6.5]}
  winter:
    sun: {intensity: 0}
    ambient: {intensity: 0.5}
    instances:
      winter-room: {prefab: cloister, overrides: {onward: {link: spring-room/back}, back: {link: autumn-room/onward}, panel: {material: navy}, tree/crown: {material: frost}}}
  salon:
    sun: {intensity: 0}
    ambient: {intensity: 0.4}
    objects:
      salon-walls: {shape: room, position: [0, 3.5, 0], size: [14, 7, 16], material: limestone, faces: {top: navy, bottom: paving, front: coral, back: coral}}
      rail: {shape: box, position: [0, 0.55, 0], size: [14, 1.1, 0.4], material: limestone}
      pool: {shape: box, position: [0, 0.005, -4.1], size: [14, 0.01, 7.8], material: sea}
      salon-rib-1: {shape: arch, position: [0, 3.5, 0], size: [14, 7, 0.5], thickness: 0.5, material: chalk}
      globe-1: {shape: sphere, position: [-3.5, 5.4, 2.5], size: [0.6, 0.6, 0.6], material: flame}
      globe-2: {shape: sphere, position: [3.5, 5.4, 2.5], size: [0.6, 0.6, 0.6], material: flame}
      chain-1: {shape: box, position: [-3.5, 6.35, 2.5], size: [0.04, 1.3, 0.04], material: gold}
      chain-2: {shape: box, position: [3.5, 6.35, 2.5], size: [0.04, 1.3, 0.04], material: gold}
    portals:
      salon-door: {position: [0, 1.6, 8], rotation: [0, 180, 0], size: [2.4, 3.2], link: cloister-exit, color: "#1d3b53"}
      salon-exit: {position: [-7, 1.6, 4.5], rotation: [0, 90, 0], size: [2.4, 3.2], link: gorge-door, color: "#1d3b53"}
      mirror: {position: [0, 3.05, -7.3], rotation: [12, 0, 0], size: [12, 6], outline: arch, mirror: true, color: "#1d3b53", frame: 0.1, frame_material: gold, view: {tint: "#e2f2f0"}}
    lights:
      west: {position: [-3.5, 4.8, 2.5], color: "#fff0dc", intensity: 11, range: 12}
      east: {position: [3.5, 4.8, 2.5], color: "#fff0dc", intensity: 11, range: 12}
      behind-stones: {position: [0, 5.2, -4.8], color: "#fff0dc", intensity: 8, range: 12}
    instances:
      stone-1: {prefab: stone, position: [-4, 0, -4], overrides: {mark: {material: flame}}}
      stone-2: {prefab: stone, position: [-2, 0, -4]}
      stone-3: {prefab: stone, position: [0, 0, -4]}
      stone-4: {prefab: stone, position: [2, 0, -4], overrides: {mark: {material: flame}}}
      stone-5: {prefab: stone, position: [4, 0, -4]}
      salon-frame: {prefab: doorway, position: [0, 0, 8], rotation: [0, 180, 0]}
      salon-gate: {prefab: gate, position: [-7, 0, 4.5], rotation: [0, 90, 0]}
  gorge:
    sky: "#6a6cb8"
    sun: {color: "#ffb8a0", intensity: 1, heading: -50, elevation: 18}
    ambient: {color: "#a8b4ff", intensity: 0.6}
    fog: {color: "#b79ac8", height: 4, base: -12}
    objects:
      entry-wall: {shape: box, position: [0, 1.7, 3.75], size: [3.4, 3.4, 0.5], material: chalk}
      ferry-wall: {shape: box, position: [-3.75, 1.7, 0.5], size: [0.5, 3.4, 3.4], material: coral}
      east-wall: {shape: box, position: [15.75, 5.7, -24], size: [0.5, 3.4, 3.4], material: chalk}
      ferry: {shape: box, position: [-12, -0.15, -29.5], size: [3.4, 0.3, 3], material: planks, path: {points: [[24, 4, 0]], speed: 3.5, wait: 5, ease: in-out}}
      ferry-back: {shape: box, position: [-12, 1.7, -30.75], size: [3.4, 3.4, 0.5], material: coral, parent: ferry}
      balloon: {shape: brush, position: [-12, 5.6, -30], vertices: [[0.27, 0, 0.65], [0.65, 0, 0.27], [0.65, 0, -0.27], [0.27, 0, -0.65], [-0.27, 0, -0.65], [-0.65, 0, -0.27], [-0.65, 0, 0.27], [-0.27, 0, 0.65], [0.99, 2.4, 2.4], [2.4, 2.4, 0.99], [2.4, 2.4, -0.99], [0.99, 2.4, -2.4], [-0.99, 2.4, -2.4], [-2.4, 2.4, -0.99], [-2.4, 2.4, 0.99], [-0.99, 2.4, 2.4], [0.99, 4, 2.4], [2.4, 4, 0.99], [2.4, 4, -0.99], [0.99, 4, -2.4], [-0.99, 4, -2.4], [-2.4, 4, -0.99], [-2.4, 4, 0.99], [-0.99, 4, 2.4], [0.5, 5.4, 1.2], [1.2, 5.4, 0.5], [1.2, 5.4, -0.5], [0.5, 5.4, -1.2], [-0.5, 5.4, -1.2], [-1.2, 5.4, -0.5], [-1.2, 5.4, 0.5], [-0.5, 5.4, 1.2]], material: gold, parent: ferry}
      burner: {shape: cylinder, position: [-12, 5.3, -30], size: [0.7, 0.6, 0.7], material: flame, parent: ferry}
      ferry-rope: {shape: box, position: [-12, 4.3, -30.5], rotation: [25, 0, 0], size: [0.08, 1.9, 0.08], material: navy, parent: ferry}
    portals:
      gorge-door: {position: [0, 1.6, 3.5], rotation: [0, 180, 0], size: [2.4, 3.2], link: salon-exit, color: "#1d3b53"}
      ferry-door: {position: [-3.5, 1.6, 0.5], rotation: [0, 90, 0], size: [2.4, 3.2], link: ferry-exit, color: "#1d3b53"}
      ferry-exit: {position: [-12, 1.6, -30.5], size: [2.4, 3.2], link: ferry-door, color: "#1d3b53", parent: ferry-back}
      gorge-exit: {position: [15.5, 5.6, -24], rotation: [0, -90, 0], size: [2.4, 3.2], link: sky-door, color: "#1d3b53"}
    volumes:
      gorge-start: {position: [1, 1, 1], size: [4, 2, 3]}
    instances:
      home-stack: {prefab: stack}
      west-stack: {prefab: stack, position: [-12, 0, -24]}
      east-stack: {prefab: stack, position: [12, 4, -24]}
      gorge-frame: {prefab: doorway, position: [0, 0, 3.5], rotation: [0, 180, 0]}
      ferry-frame: {prefab: doorway, position: [-3.5, 0, 0.5], rotation: [0, 90, 0]}
      ferry-exit-frame: {prefab: doorway, position: [-12, 0, -30.5], parent: ferry}
      gorge-gate: {prefab: gate, position: [15.5, 4, -24], rotation: [0, -90, 0]}
      gorge-bell: {prefab: bell-post, position: [-12, 0, -22]}
      home-lamp: {prefab: lamp-post, position: [3.7, 0, -1]}
      west-lamp: {prefab: lamp-post, position: [-15.6, 0, -20.4]}
      east-lamp: {prefab: lamp-post, position: [8.4, 4, -20.4]}
      west-tree: {prefab: tree, position: [-14.6, 0, -25], overrides: {crown: {material: blossom}}}
      far-stack-1: {prefab: stack, position: [-34, -5, -48], rotation: [0, 30, 0], scale: 1.3}
      far-stack-2: {prefab: stack, position: [30, -3, -56], rotation: [0, 10, 0]}
      far-stack-3: {prefab: stack, position: [26, -7, 4], rotation: [0, 50, 0], scale: 0.8}
  sky:
    sky: "#f3b9a4"
    wrap: {size: [44, 36, 44], repeats: 3}
    sun: {color: "#ffe6c4", intensity: 0.75, heading: -55, elevation: 32, shadows: false}
    ambient: {color: "#ffeef0", intensity: 0.85}
    objects:
      terrace: {shape: box, position: [0, -8.25, 8], size: [12, 0.5, 12], material: chalk, faces: {top: paving}}
      terrace-keel: {shape: brush, position: [0, -8.5, 8], vertices: [[-5.5, 0, -5.5], [-5.5, 0, 5.5], [5.5, 0, -5.5], [5.5, 0, 5.5], [-1, -5, -1], [-1, -5, 1], [1, -5, -1], [1, -5, 1]], material: coral}
      sky-wall: {shape: box, position: [0, -6.3, 13.75], size: [3.4, 3.4, 0.5], material: chalk}
      board: {shape: box, position: [0, -8.1, -2], size: [1.6, 0.2, 8], material: gold}
      garden: {shape: prism, position: [0, 5.5, 0], corners: [[-8, -3], [15, -3], [18, -6], [18, -18], [15, -21], [-8, -21]], height: 0.5, material: chalk, faces: {top: turf}}
      garden-keel: {shape: brush, position: [5, 5.5, -12], vertices: [[-11, 0, -8], [-11, 0, 8], [11, 0, -8], [11, 0, 8], [-5, -4.5, -1.5], [-5, -4.5, 1.5], [5, -4.5, -1.5], [5, -4.5, 1.5]], material: teal}
      garden-path: {shape: box, position: [3.6, 6.005, -12], size: [11.2, 0.01, 1.4], material: gold}
      wall-path: {shape: box, position: [9.22, 12, -12], size: [0.02, 12, 1.4], material: gold, solid: false}
      # It is one period high, so it has no end.
      column: {shape: cylinder, position: [-18, 0, -12], size: [2.4, 36, 2.4], sides: 8, material: chalk}
      collar: {shape: cylinder, position: [-18, 6, -12], size: [4, 0.8, 4], sides: 8, material: coral}
    portals:
      sky-door: {position: [0, -6.4, 13.5], rotation: [0, 180, 0], size: [2.4, 3.2], link: gorge-exit, color: "#1d3b53"}
    volumes:
      terrace-middle: {position: [0, -7, 5], size: [12, 2, 6]}
      garden-air: {position: [0, 7, -12], size: [16, 2, 18]}
      wall-gravity: {position: [8.23, 12.6, -12], size: [2, 13.2, 2.3], gravity: [9.81, 0, 0]}
      lamp-room: {position: [12, 19, -12], size: [4, 2, 4]}
    instances:
      beacon: {prefab: lighthouse, position: [12, 6, -12]}
      sky-frame: {prefab: doorway, position: [0, -8, 13.5], rotation: [0, 180, 0]}
      span-1: {prefab: span, position: [10, -8, 8]}
      span-2: {prefab: span, position: [18, -8, 8]}
      span-3: {prefab: span, position: [26, -8, 8]}
      span-4: {prefab: span, position: [34, -8, 8]}
      garden-tree-1: {prefab: tree, position: [-6, 6, -19], scale: 1.3, overrides: {crown: {material: blossom}}}
      garden-tree-2: {prefab: tree, position: [-6, 6, -5], rotation: [0, 40, 0], scale: 1.3, overrides: {crown: {material: blossom}}}
      garden-tree-3: {prefab: tree, position: [6, 6, -19], rotation: [0, 80, 0], scale: 1.3, overrides: {crown: {material: blossom}}}
      garden-tree-4: {prefab: tree, position: [6, 6, -5], rotation: [0, 120, 0], scale: 1.3, overrides: {crown: {material: blossom}}}
rules:
  welcome: {then: [{do: message, text: "The beacon is dark, and night is coming. Walk to the lighthouse."}]}
  ashore: {when: {event: enter, volume: landing}, once: true, then: [{do: message, text: "Whatever is gold will help you. Aim at the knob on the post to your right, and press E."}]}
  shore-opens: {when: {event: press, object: shore-bell/knob}, once: true, then: [{do: turn, object: shore-gate/left, angles: [0, -100, 0], seconds: 2, ease: in-out}, {do: turn, object: shore-gate/right, angles: [0, 100, 0], seconds: 2, ease: in-out}]}
  in-nave: {when: {event: cross, portal: shore-door}, once: true, then: [{do: message, text: It is bigger than it looked. Carry the gold lantern on your left to the far end.}]}
  nave-opens: {when: {event: step-on, object: plate, who: body, body: lantern}, once: true, then: [{do: turn, object: nave-gate/left, angles: [0, -100, 0], seconds: 2, ease: in-out}, {do: turn, object: nave-gate/right, angles: [0, 100, 0], seconds: 2, ease: in-out}]}
  in-cloister: {when: {event: cross, portal: nave-exit}, once: true, then: [{do: message, text: There is no way on in spring. Keep walking around the pillar.}]}
  in-salon: {when: {event: cross, portal: cloister-exit}, once: true, then: [{do: message, text: Two stones have a light on their backs. The mirror shows which.}]}
  stone-1-chosen: {when: {event: press, object: stone-1/knob}, then: [{do: show, object: stone-1/fire}, {do: set, name: first}]}
  stone-4-chosen: {when: {event: press, object: stone-4/knob}, then: [{do: show, object: stone-4/fire}, {do: set, name: second}]}
  stone-2-chosen: {when: {event: press, object: stone-2/knob}, then: [{do: message, text: That one is dark behind. Begin again.}, {do: hide, object: stone-1/fire}, {do: hide, object: stone-4/fire}, {do: set, name: first, value: 0}, {do: set, name: second, value: 0}]}
  stone-3-chosen: {when: {event: press, object: stone-3/knob}, then: [{do: message, text: That one is dark behind. Begin again.}, {do: hide, object: stone-1/fire}, {do: hide, object: stone-4/fire}, {do: set, name: first, value: 0}, {do: set, name: second, value: 0}]}
  stone-5-chosen: {when: {event: press, object: stone-5/knob}, then: [{do: message, text: That one is dark behind. Begin again.}, {do: hide, object: stone-1/fire}, {do: hide, object: stone-4/fire}, {do: set, name: first, value: 0}, {do: set, name: second, value: 0}]}
  first-opens: {when: {event: count, name: first}, if: first and second, once: true, then: [{do: turn, object: salon-gate/left, angles: [0, -100, 0], seconds: 2, ease: in-out}, {do: turn, object: salon-gate/right, angles: [0, 100, 0], seconds: 2, ease: in-out}, {do: message, text: The gate on your left is open.}]}
  second-opens: {when: {event: count, name: second}, if: first and second, once: true, then: [{do: turn, object: salon-gate/left, angles: [0, -100, 0], seconds: 2, ease: in-out}, {do: turn, object: salon-gate/right, angles: [0, 100, 0], seconds: 2, ease: in-out}, {do: message, text: The gate on your left is open.}]}
  in-gorge: {when: {event: cross, portal: salon-exit}, once: true, then: [{do: checkpoint, volume: gorge-start}, {do: message, text: "The door on your left leads out of the balloon, wherever that is. Take it to the gold knob."}]}
  gorge-opens: {when: {event: press, object: gorge-bell/knob}, once: true, then: [{do: turn, object: gorge-gate/left, angles: [0, -100, 0], seconds: 2, ease: in-out}, {do: turn, object: gorge-gate/right, angles: [0, 100, 0], seconds: 2, ease: in-out}, {do: message, text: A gate has opened on the high rock. Wait for the balloon.}]}
  # Every copy of the sky has this door, so it is closed once it is out of sight.
  leave-gorge: {when: {event: enter, volume: terrace-middle}, once: true, unseen: true, then: [{do: close, portal: sky-door}]}
  in-sky: {when: {event: cross, portal: gorge-exit}, once: true, then: [{do: message, text: "All these are one place. The garden above you is also below: walk off the gold plank."}]}
  in-garden: {when: {event: enter, volume: garden-air}, once: true, then: [{do: message, text: "Follow the gold path, and do not stop at the wall."}]}
  at-top: {when: {event: enter, volume: lamp-room}, once: true, then: [{do: message, text: Light the beacon.}]}
  lit: {when: {event: press, object: beacon/lamp}, once: true, then: [{do: show, object: beacon/glow}, {do: switch-on, light: beacon/beam, space: sky}, {do: show, object: shore-light/glow}, {do: message, text: Look around.}, {do: timer, name: ending, seconds: 10}]}
  ending: {when: {event: timer, name: ending}, once: true, then: [{do: finish, text: "You lit one lamp, and all of them burn."}]}
walks:
  solution: {goal: {reach: finish}, input: "360 18 t-0.1 10 t-0.3 10 t-0.3 10 t-0.2 10 w0,1 582 w0,0 240 18 t-4 l-1.6 10 t-9.8 l-4 10 t-12.9 l-5.1 10 t-12.9 l-5.2 10 t-9.8 l-3.9 10 t-4 l-1.6 10 36 g 60 18 t4.3 l1 10 t10.9 l2.5 10 t14.1 l3.2 10 t14.1 l3.2 10 t10.9 l2.5 10 t4.4 l1 10 180 18 t0.4 10 t0.7 10 t0.8 10 t0.4 10 w0,1 79 w0,0 18 t-1.1 10 t-2.3 10 t-2.3 10 t-1.1 10 w0,1 132 l0.3 w0,0 10 l0.7 10 l1.2 10 l1.4 10 l1.7 10 l1.7 10 l1.7 10 l1.7 10 l1.4 10 l1.2 10 l0.7 10 l0.3 10 240 18 t2.3 l-1.4 10 t5.2 l-3.1 10 t5.1 l-3.1 10 t2.3 l-1.4 10 w0,1 235 w0,0 18 t3.2 l-3.3 10 t7.1 l-7.2 10 t7.1 l-7.3 10 t3.2 l-3.3 10 36 g 60 18 t-3.6 l0.9 10 t-9.4 l2.3 10 t-12.9 l3.1 10 t-13.9 l3.5 10 t-12.9 l3.1 10 t-9.4 l2.3 10 t-3.6 l0.9 10 w0,1 119 w0,0 18 t4.7 10 t10.5 10 t10.4 10 t4.7 10 w0,1 819 w0,0 18 l-4.7 10 l-10.3 10 l-10.3 10 l-4.7 10 60 g 60 18 l4.7 10 l10.3 10 l10.3 10 l4.7 10 240 18 t-4.5 10 t-9.8 10 t-9.9 10 t-4.4 10 w0,1 75 w0,0 18 t4 10 t10.1 10 t13.1 10 t13 10 t10.1 10 t4 10 w0,1 83 w0,0 18 t-4 10 t-8.8 10 t-8.8 10 t-4 10 w0,1 120 w0,0 300 18 t-1.8 10 t-3.9 10 t-4 10 t-1.8 10 w0,1 107 w0,0 18 t1.2 10 t2.6 10 t2.6 10 t1.2 10 w0,1 90 w0,0 18 t-4 10 t-10.1 10 t-13 10 t-13.1 10 t-10 10 t-4 10 w0,1 103 w0,0 18 t-3.8 10 t-9.8 10 t-13.4 10 t-14.6 10 t-13.4 10 t-9.7 10 t-3.8 10 w0,1 141 w0,0 18 t-3.9 10 t-9.9 10 t-12.8 10 t-12.8 10 t-9.8 10 t-4 10 w0,1 60 w0,0 18 t-4.8 10 t-11.5 10 t-13.6 10 t-11.5 10 t-4.8 10 w0,1 117 w0,0 18 t-3.7 10 t-9.7 10 t-13.2 10 t-14.4 10 t-13.3 10 t-9.6 10 t-3.8 10 w0,1 128 w0,0 120 18 t-3.7 10 t-9.5 10 t-13 10 t-14.2 10 t-13 10 t-9.5 10 t-3.7 10 w0,1 120 w0,0 18 t-4.3 10 t-10.7 10 t-14 10 t-14 10 t-10.7 10 t-4.3 10 w0,1 102 w0,0 18 t-3.8 10 t-9.7 10 t-13.3 10 t-14.5 10 t-13.3 10 t-9.7 10 t-3.8 10 w0,1 142 w0,0 18 t-4 10 t-10 10 t-13 10 t-12.9 10 t-10 10 t-4 10 w0,1 60 w0,0 18 t-4.8 10 t-11.4 10 t-13.5 10 t-11.4 10 t-4.8 10 w0,1 117 w0,0 18 t-3.7 10 t-9.7 10 t-13.2 10 t-14.4 10 t-13.2 10 t-9.7 10 t-3.7 10 w0,1 127 w0,0 18 t-3.5 10 t-9 10 t-12.4 10 t-13.5 10 t-12.3 10 t-9 10 t-3.5 10 w0,1 120 w0,0 18 t1.9 10 t4.3 10 t4.3 10 t1.9 10 w0,1 78 w0,0 18 t-2.4 10 t-5.3 10 t-5.3 10 t-2.4 10 w0,1 120 w0,0 240 18 t-1.5 l0.9 10 t-3.4 l2.1 10 t-3.4 l2.1 10 t-1.6 l0.9 10 w0,1 107 w0,0 300 18 t-6.2 l-0.9 10 t-13.7 l-2.1 10 t-13.6 l-2.1 10 t-6.2 l-0.9 10 w0,1 55 w0,0 18 t5.1 l-1.8 10 t12.3 l-4.2 10 t14.6 l-5.1 10 t12.2 l-4.2 10 t5.2 l-1.8 10 36 g 60 18 t2.6 l0.5 10 t6.9 l1.3 10 t10.2 l1.9 10 t12.4 l2.3 10 t13.5 l2.5 10 t13.4 l2.6 10 t12.4 l2.3 10 t10.2 l1.9 10 t7 l1.3 10 t2.5 l0.5 10 w0,1 168 w0,0 18 t-3.2 l-0.7 10 t-8.5 l-1.7 10 t-12.1 l-2.5 10 t-13.8 l-2.8 10 t-13.8 l-2.8 10 t-12 l-2.5 10 t-8.5 l-1.7 10 t-3.2 l-0.7 10 36 g 60 18 t1.5 l0.1 10 t4.1 l0.4 10 t6.6 l0.6 10 t8.5 l0.8 10 t10.3 l1 10 t11.6 l1.1 10 t12.6 l1.2 10 t13.2 l1.2 10 t13.7 l1.3 10 t13.6 l1.3 10 t13.3 l1.2 10 t12.6 l1.2 10 t11.6 l1.1 10 t10.2 l1 10 t8.6 l0.8 10 t6.5 l0.6 10 t4.2 l0.4 10 t1.4 l0.1 10 w0,1 93 w0,0 18 t-2.5 10 t-6.9 10 t-10 10 t-12.3 10 t-13.3 10 t-13.3 10 t-12.3 10 t-10 10 t-6.9 10 t-2.5 10 60 18 w0,1 177 w0,0 120 t0.2 l0.1 10 t0.5 l0.1 10 t0.7 l0.3 10 t1 l0.3 10 t1.1 l0.4 10 t1.2 l0.4 10 t1.3 l0.4 10 t1.3 l0.4 10 t1.2 l0.4 10 t1.1 l0.4 10 t1 l0.3 10 t0.7 l0.3 10 t0.5 l0.1 10 t0.2 l0.1 10 240 18 t3.3 l-0.2 10 t8.5 l-0.6 10 t11.7 l-0.8 10 t12.7 l-0.8 10 t11.6 l-0.8 10 t8.5 l-0.6 10 t3.3 l-0.2 10 w0,1 47 w0,0 18 t2.9 10 t6.3 10 t6.3 10 t2.8 10 180 w0,1 96 w0,0 24 1 18 w0,1 177 w0,0 18 t0.1 l-2.5 10 t0.2 l-5.4 10 t0.2 l-5.4 10 t0.1 l-2.5 10 36 g 60 18 t1.3 l0.1 10 t3.7 l0.3 10 t5.9 l0.6 10 t7.7 l0.6 10 t9.4 l0.9 10 t10.7 l0.9 10 t11.8 l1.1 10 t12.6 l1.1 10 t13.1 l1.1 10 t13.4 l1.2 10 t13.4 l1.2 10 t13.2 l1.1 10 t12.6 l1.1 10 t11.7 l1.1 10 t10.8 l0.9 10 t9.3 l0.9 10 t7.8 l0.6 10 t5.8 l0.6 10 t3.8 l0.3 10 t1.3 l0.1 10 w0,1 93 w0,0 18 1794 w0,1 90 w0,0 18 t-1.3 10 t-3.7 10 t-5.9 10 t-7.8 10 t-9.4 10 t-10.7 10 t-11.9 10 t-12.6 10 t-13.2 10 t-13.4 10 t-13.5 10 t-13.1 10 t-12.7 10 t-11.8 10 t-10.8 10 t-9.3 10 t-7.8 10 t-5.9 10 t-3.7 10 t-1.4 10 1066 18 w0,1 165 w0,0 18 t2.5 10 t6.8 10 t10.1 10 t12.2 10 t13.3 10 t13.3 10 t12.3 10 t10 10 t6.9 10 t2.5 10 w0,1 180 w0,0 120 t0.2 l0.2 10 t0.7 l0.4 10 t1 l0.7 10 t1.3 l1 10 t1.5 l1.1 10 t1.8 l1.3 10 t1.9 l1.3 10 t2 l1.5 10 t2.1 l1.5 10 t2.1 l1.5 10 t2 l1.5 10 t1.9 l1.3 10 t1.8 l1.3 10 t1.5 l1.1 10 t1.3 l1 10 t1 l0.7 10 t0.7 l0.4 10 t0.2 l0.2 10 120 t-0.3 10 t-0.7 10 t-1.1 10 t-1.6 10 t-1.9 10 t-2.2 10 t-2.5 10 t-2.7 10 t-2.8 10 t-3 10 t-3.1 10 t-3.1 10 t-3.1 10 t-3.1 10 t-3 10 t-2.8 10 t-2.7 10 t-2.5 10 t-2.2 10 t-1.9 10 t-1.6 10 t-1.1 10 t-0.7 10 t-0.3 10 120 18 t3.9 l-2.8 10 t8.7 l-6.2 10 t8.7 l-6.2 10 t3.9 l-2.8 10 w0,1 300 w0,0 18 l-1.9 10 l-4.1 10 t0.1 l-4.1 10 l-1.9 10 w0,1 135 l-0.6 10 l-1.8 10 l-2.8 10 l-3.4 10 l-3.8 10 l-4.1 10 l-4.1 10 l-3.8 10 l-3.4 10 l-2.8 10 l-1.8 10 l-0.6 10 204 w0,0 120 18 t-1.6 l0.5 10 t-4.6 l1.4 10 t-7.1 l2.3 10 t-9.2 l2.8 10 t-11 l3.4 10 t-12.1 l3.8 10 t-13.1 l4.1 10 t-13.4 l4.2 10 t-13.5 l4.2 10 t-13 l4.1 10 t-12.2 l3.8 10 t-10.9 l3.4 10 t-9.3 l2.8 10 t-7.1 l2.3 10 t-4.6 l1.4 10 t-1.6 l0.5 10 18 w0,1 104 w0,0 18 t4 l0.6 10 t10.1 l1.5 10 t13.1 l1.9 10 t13 l1.9 10 t10.1 l1.5 10 t4 l0.6 10 120 w0,1 594 w0,0 240 18 t-0.2 l-0.9 10 t-0.6 l-1.8 10 t-0.5 l-1.9 10 t-0.3 l-0.9 10 36 g 60 60 t0.2 10 t0.5 l-0.1 10 t0.8 l-0.1 10 t1.1 l-0.1 10 t1.3 l-0.2 10 t1.7 l-0.1 10 t1.9 l-0.3 10 t2.1 l-0.2 10 t2.4 l-0.3 10 t2.6 l-0.3 10 t2.8 l-0.3 10 t2.9 l-0.3 10 t3.1 l-0.4 10 t3.3 l-0.4 10 t3.5 l-0.4 10 t3.5 l-0.4 10 t3.7 l-0.4 10 t3.7 l-0.4 10 t3.9 l-0.5 10 t3.9 l-0.4 10 t4 l-0.5 10 t4 l-0.5 10 t4 l-0.4 10 t4.1 l-0.5 10 t4.1 l-0.5 10 t4 l-0.4 10 t4 l-0.5 10 t4 l-0.5 10 t3.9 l-0.4 10 t3.9 l-0.5 10 t3.7 l-0.4 10 t3.7 l-0.4 10 t3.5 l-0.4 10 t3.5 l-0.4 10 t3.3 l-0.4 10 t3.1 l-0.4 10 t2.9 l-0.3 10 t2.8 l-0.3 10 t2.6 l-0.3 10 t2.4 l-0.3 10 t2.1 l-0.2 10 t1.9 l-0.3 10 t1.7 l-0.1 10 t1.3 l-0.2 10 t1.1 l-0.1 10 t0.8 l-0.1 10 t0.5 l-0.1 10 t0.2 10 t0.2 10 t0.4 l0.1 10 t0.7 l0.1 10 t1.1 l0.1 10 t1.2 l0.2 10 t1.6 l0.1 10 t1.7 l0.3 10 t2 l0.2 10 t2.2 l0.3 10 t2.4 l0.3 10 t2.5 l0.3 10 t2.8 l0.3 10 t2.8 l0.4 10 t3.1 l0.4 10 t3.1 l0.4 10 t3.3 l0.4 10 t3.4 l0.4 10 t3.5 l0.4 10 t3.5 l0.5 10 t3.6 l0.4 10 t3.7 l0.5 10 t3.7 l0.5 10 t3.8 l0.4 10 t3.7 l0.5 10 t3.7 l0.5 10 t3.8 l0.4 10 t3.7 l0.5 10 t3.7 l0.5 10 t3.6 l0.4 10 t3.5 l0.5 10 t3.5 l0.4 10 t3.4 l0.4 10 t3.3 l0.4 10 t3.1 l0.4 10 t3.1 l0.4 10 t2.8 l0.4 10 t2.8 l0.3 10 t2.5 l0.3 10 t2.4 l0.3 10 t2.2 l0.3 10 t2 l0.2 10 t1.7 l0.3 10 t1.6 l0.1 10 t1.2 l0.2 10 t1.1 l0.1 10 t0.7 l0.1 10 t0.4 l0.1 10 t0.2 10 240", trail: [{seconds: 0.5, space: shore, position: [0, 0, 27]}, {seconds: 1, space: shore, position: [0, 0, 27]}, {seconds: 1.5, space: shore, position: [0, 0, 27]}, {seconds: 2, space: shore, position: [0, 0, 27]}, {seconds: 2.5, space: shore, position: [0, 0, 27]}, {seconds: 3, space: shore, position: [0, 0, 27]}, {seconds: 3.5, space: shore, position: [0, 0, 26.981]}, {seconds: 4, space: shore, position: [0.031, 0, 25.008]}, {seconds: 4.5, space: shore, position: [0.063, 0, 23.008]}, {seconds: 5, space: shore, position: [0.094, 0, 21.008]}, {seconds: 5.5, space: shore, position: [0.126, 0, 19.008]}, {seconds: 6, space: shore, position: [0.157, 0, 17.009]}, {seconds: 6.5, space: shore, position: [0.188, 0, 15.009]}, {seconds: 7, space: shore, position: [0.22, 0, 13.009]}, {seconds: 7.5, space: shore, position: [0.251, 0.01, 11.009]}, {seconds: 8, space: shore, position: [0.283, 0.01, 9.01]}, {seconds: 8.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 9, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 9.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 10, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 10.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 11, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 11.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 12, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 12.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 13, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 13.5, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 14, space: shore, position: [0.305, 0.01, 7.602]}, {seconds: 14.5, space: shore, position: [0.274, 0.01, 7.345]}, {seconds: 15, space: shore, position: [0.041, 0.01, 5.359]}, {seconds: 15.5, space: shore, position: [-0.003, 0.01, 4.987]}, {seconds: 16, space: nave, position: [0, 0.01, -0.306]}, {seconds: 16.5, space: nave, position: [0.004, 0.01, -2.306]}, {seconds: 17, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 17.5, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 18, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 18.5, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 19, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 19.5, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 20, space: nave, position: [0.005, 0.01, -3.013]}, {seconds: 20.5, space: nave, position: [-0.342, 0.01, -4.327]}, {seconds: 21, space: nave, position: [-0.853, 0.01, -6.261]}, {seconds: 21.5, space: nave, position: [-1.364, 0, -8.194]}, {seconds: 22, space: nave, position: [-1.875, 0, -10.128]}, {seconds: 22.5, space: nave, position: [-1.996, 0, -10.586]}, {seconds: 23, space: nave, position: [-1.996, 0, -10.586]}, {seconds: 23.5, space: nave, position: [-1.996, 0, -10.586]}, {seconds: 24, space: nave, position: [-1.996, 0, -10.586]}, {seconds: 24.5, space: nave, position: [-1.26, 0.004, -11.846]}, {seconds: 25, space: nave, position: [-0.251, 0.01, -13.573]}, {seconds: 25.5, space: nave, position: [0.005, 0.01, -14.011]}, {seconds: 26, space: nave, position: [0.005, 0.01, -15.57]}, {seconds: 26.5, space: nave, position: [0.005, 0.01, -17.57]}, {seconds: 27, space: nave, position: [0.005, 0.01, -19.57]}, {seconds: 27.5, space: nave, position: [0.005, 0.01, -21.57]}, {seconds: 28, space: nave, position: [0.005, 0.01, -23.57]}, {seconds: 28.5, space: nave, position: [0.005, 0.01, -25.57]}, {seconds: 29, space: nave, position: [0.005, 0.01, -27.57]}, {seconds: 29.5, space: nave, position: [0.005, 0.01, -29.57]}, {seconds: 30, space: nave, position: [0.005, 0.01, -31.57]}, {seconds: 30.5, space: nave, position: [0.005, 0.01, -33.57]}, {seconds: 31, space: nave, position: [0.005, 0.01, -35.57]}, {seconds: 31.5, space: nave, position: [0.005, 0.01, -37.57]}, {seconds: 32, space: nave, position: [0.005, 0.01, -39.57]}, {seconds: 32.5, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 33, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 33.5, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 34, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 34.5, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 35, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 35.5, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 36, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 36.5, space: nave, position: [0.005, 0.01, -41.311]}, {seconds: 37, space: nave, position: [0.225, 0.06, -41.714]}, {seconds: 37.5, space: nave, position: [1.18, 0.06, -43.465]}, {seconds: 38, space: nave, position: [1.202, 0.06, -43.506]}, {seconds: 38.5, space: nave, position: [0.613, 0, -44.731]}, {seconds: 39, space: nave, position: [0.002, 0, -45.999]}, {seconds: 39.5, space: nave, position: [0.001, 0, -46.658]}, {seconds: 40, space: spring, position: [-3.802, 0, 5.842]}, {seconds: 40.5, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 41, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 41.5, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 42, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 42.5, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 43, space: spring, position: [-3.805, 0, 4.501]}, {seconds: 43.5, space: spring, position: [-3.661, 0, 3.789]}, {seconds: 44, space: spring, position: [-3.266, 0, 1.829]}, {seconds: 44.5, space: spring, position: [-3.1, 0, 1.005]}, {seconds: 45, space: spring, position: [-3.018, 0, -0.219]}, {seconds: 45.5, space: spring, position: [-2.901, 0, -1.989]}, {seconds: 46, space: spring, position: [-2.901, 0, -1.989]}, {seconds: 46.5, space: spring, position: [-1.522, 0, -2.85]}, {seconds: 47, space: spring, position: [0.011, 0, -3.808]}, {seconds: 47.5, space: spring, position: [0.011, 0, -3.808]}, {seconds: 48, space: spring, position: [1.023, 0, -3.059]}, {seconds: 48.5, space: spring, position: [2.631, 0, -1.87]}, {seconds: 49, space: spring, position: [3.789, 0, -1.013]}, {seconds: 49.5, space: spring, position: [3.789, 0, -1.006]}, {seconds: 50, space: winter, position: [3.799, 0, 0.94]}, {seconds: 50.5, space: winter, position: [3.799, 0, 0.987]}, {seconds: 51, space: winter, position: [2.584, 0, 2.165]}, {seconds: 51.5, space: winter, position: [1.148, 0, 3.557]}, {seconds: 52, space: winter, position: [0.999, 0, 3.701]}, {seconds: 52.5, space: winter, position: [0.211, 0, 3.357]}, {seconds: 53, space: winter, position: [-1.621, 0, 2.557]}, {seconds: 53.5, space: winter, position: [-2.911, 0, 1.993]}, {seconds: 54, space: winter, position: [-2.911, 0, 1.993]}, {seconds: 54.5, space: winter, position: [-2.911, 0, 1.993]}, {seconds: 55, space: winter, position: [-2.911, 0, 1.993]}, {seconds: 55.5, space: winter, position: [-2.905, 0, 0.334]}, {seconds: 56, space: winter, position: [-2.898, 0, -1.666]}, {seconds: 56.5, space: winter, position: [-2.897, 0, -2.007]}, {seconds: 57, space: winter, position: [-1.997, 0, -2.565]}, {seconds: 57.5, space: winter, position: [-0.297, 0, -3.619]}, {seconds: 58, space: winter, position: [-0.007, 0, -3.798]}, {seconds: 58.5, space: winter, position: [0.578, 0, -3.369]}, {seconds: 59, space: winter, position: [2.189, 0, -2.185]}, {seconds: 59.5, space: winter, position: [3.786, 0, -1.011]}, {seconds: 60, space: winter, position: [3.807, 0, -0.996]}, {seconds: 60.5, space: autumn, position: [3.802, 0, 0.396]}, {seconds: 61, space: autumn, position: [3.8, 0, 1.004]}, {seconds: 61.5, space: autumn, position: [2.989, 0, 1.785]}, {seconds: 62, space: autumn, position: [1.548, 0, 3.171]}, {seconds: 62.5, space: autumn, position: [0.99, 0, 3.708]}, {seconds: 63, space: autumn, position: [0.722, 0, 3.591]}, {seconds: 63.5, space: autumn, position: [-1.109, 0, 2.787]}, {seconds: 64, space: autumn, position: [-2.884, 0, 2.008]}, {seconds: 64.5, space: autumn, position: [-2.886, 0, 2.007]}, {seconds: 65, space: autumn, position: [-2.947, 0, 0.882]}, {seconds: 65.5, space: autumn, position: [-3.055, 0, -1.115]}, {seconds: 66, space: autumn, position: [-3.102, 0, -1.988]}, {seconds: 66.5, space: autumn, position: [-3.421, 0, -3.137]}, {seconds: 67, space: autumn, position: [-3.797, 0, -4.493]}, {seconds: 67.5, space: autumn, position: [-3.798, 0, -5.152]}, {seconds: 68, space: salon, position: [-0.002, 0, 7.348]}, {seconds: 68.5, space: salon, position: [-0.004, 0, 6.007]}, {seconds: 69, space: salon, position: [-0.004, 0, 6.007]}, {seconds: 69.5, space: salon, position: [-0.004, 0, 6.007]}, {seconds: 70, space: salon, position: [-0.004, 0, 6.007]}, {seconds: 70.5, space: salon, position: [-0.004, 0, 6.007]}, {seconds: 71, space: salon, position: [0.119, 0, 5.292]}, {seconds: 71.5, space: salon, position: [0.46, 0, 3.321]}, {seconds: 72, space: salon, position: [0.603, 0, 2.492]}, {seconds: 72.5, space: salon, position: [0.603, 0, 2.492]}, {seconds: 73, space: salon, position: [0.603, 0, 2.492]}, {seconds: 73.5, space: salon, position: [0.603, 0, 2.492]}, {seconds: 74, space: salon, position: [0.603, 0, 2.492]}, {seconds: 74.5, space: salon, position: [0.603, 0, 2.492]}, {seconds: 75, space: salon, position: [1.535, 0, 1.696]}, {seconds: 75.5, space: salon, position: [1.997, 0, 1.302]}, {seconds: 76, space: salon, position: [1.997, 0, 1.302]}, {seconds: 76.5, space: salon, position: [1.997, 0, 1.302]}, {seconds: 77, space: salon, position: [1.997, 0, 1.302]}, {seconds: 77.5, space: salon, position: [1.978, 0, 1.302]}, {seconds: 78, space: salon, position: [0.005, 0, 1.336]}, {seconds: 78.5, space: salon, position: [-1.995, 0, 1.371]}, {seconds: 79, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 79.5, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 80, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 80.5, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 81, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 81.5, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 82, space: salon, position: [-3.602, 0, 1.399]}, {seconds: 82.5, space: salon, position: [-3.602, 0, 2.725]}, {seconds: 83, space: salon, position: [-3.602, 0, 4.499]}, {seconds: 83.5, space: salon, position: [-3.602, 0, 4.499]}, {seconds: 84, space: salon, position: [-3.602, 0, 4.499]}, {seconds: 84.5, space: salon, position: [-3.602, 0, 4.499]}, {seconds: 85, space: salon, position: [-5.295, 0, 4.499]}, {seconds: 85.5, space: gorge, position: [0.001, 0, 3.205]}, {seconds: 86, space: gorge, position: [0.001, 0, 1.205]}, {seconds: 86.5, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 87, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 87.5, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 88, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 88.5, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 89, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 89.5, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 90, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 90.5, space: gorge, position: [0.001, 0, 0.998]}, {seconds: 91, space: gorge, position: [-0.182, 0, 0.937]}, {seconds: 91.5, space: gorge, position: [-1.486, 0, 0.503]}, {seconds: 92, space: gorge, position: [-1.486, 0, 0.503]}, {seconds: 92.5, space: gorge, position: [-1.486, 0, 0.503]}, {seconds: 93, space: gorge, position: [-1.486, 0, 0.503]}, {seconds: 93.5, space: gorge, position: [-2.179, 0, 0.502]}, {seconds: 94, space: gorge, position: [-12.001, 0, -29.821]}, {seconds: 94.5, space: gorge, position: [-12.002, 0, -29.252]}, {seconds: 95, space: gorge, position: [-12.006, 0, -27.255]}, {seconds: 95.5, space: gorge, position: [-12.009, 0, -25.255]}, {seconds: 96, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 96.5, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 97, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 97.5, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 98, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 98.5, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 99, space: gorge, position: [-12.013, 0, -23.414]}, {seconds: 99.5, space: gorge, position: [-12.007, 0, -25.173]}, {seconds: 100, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 100.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 101, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 101.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 102, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 102.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 103, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 103.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 104, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 104.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 105, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 105.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 106, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 106.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 107, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 107.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 108, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 108.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 109, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 109.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 110, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 110.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 111, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 111.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 112, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 112.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 113, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 113.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 114, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 114.5, space: gorge, position: [-12.002, 0, -26.514]}, {seconds: 115, space: gorge, position: [-12.001, 0, -26.773]}, {seconds: 115.5, space: gorge, position: [-11.994, 0, -28.773]}, {seconds: 116, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 116.5, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 117, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 117.5, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 118, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 118.5, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 119, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 119.5, space: gorge, position: [-11.991, 0, -29.514]}, {seconds: 120, space: gorge, position: [-11.66, 0.055, -29.514]}, {seconds: 120.5, space: gorge, position: [-10.688, 0.217, -29.514]}, {seconds: 121, space: gorge, position: [-9.182, 0.468, -29.514]}, {seconds: 121.5, space: gorge, position: [-7.248, 0.791, -29.514]}, {seconds: 122, space: gorge, position: [-4.995, 1.166, -29.514]}, {seconds: 122.5, space: gorge, position: [-2.528, 1.577, -29.514]}, {seconds: 123, space: gorge, position: [0.044, 2.006, -29.514]}, {seconds: 123.5, space: gorge, position: [2.615, 2.434, -29.514]}, {seconds: 124, space: gorge, position: [5.077, 2.845, -29.514]}, {seconds: 124.5, space: gorge, position: [7.323, 3.219, -29.514]}, {seconds: 125, space: gorge, position: [9.246, 3.54, -29.514]}, {seconds: 125.5, space: gorge, position: [10.74, 3.789, -29.514]}, {seconds: 126, space: gorge, position: [11.696, 3.948, -29.514]}, {seconds: 126.5, space: gorge, position: [12.009, 4, -29.514]}, {seconds: 127, space: gorge, position: [12.005, 4, -27.655]}, {seconds: 127.5, space: gorge, position: [12.002, 4, -25.655]}, {seconds: 128, space: gorge, position: [11.999, 4, -24.014]}, {seconds: 128.5, space: gorge, position: [11.999, 4, -24.014]}, {seconds: 129, space: gorge, position: [12.425, 4, -24.012]}, {seconds: 129.5, space: gorge, position: [14.425, 4, -24.006]}, {seconds: 130, space: sky, position: [0.001, -8, 12.575]}, {seconds: 130.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 131, space: sky, position: [0.007, -8, 11.001]}, {seconds: 131.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 132, space: sky, position: [0.007, -8, 11.001]}, {seconds: 132.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 133, space: sky, position: [0.007, -8, 11.001]}, {seconds: 133.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 134, space: sky, position: [0.007, -8, 11.001]}, {seconds: 134.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 135, space: sky, position: [0.007, -8, 11.001]}, {seconds: 135.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 136, space: sky, position: [0.007, -8, 11.001]}, {seconds: 136.5, space: sky, position: [0.007, -8, 11.001]}, {seconds: 137, space: sky, position: [0.007, -8, 11.001]}, {seconds: 137.5, space: sky, position: [0.007, -8, 10.508]}, {seconds: 138, space: sky, position: [0.007, -8, 8.508]}, {seconds: 138.5, space: sky, position: [0.007, -8, 6.508]}, {seconds: 139, space: sky, position: [0.007, -8, 4.508]}, {seconds: 139.5, space: sky, position: [0.007, -8, 2.508]}, {seconds: 140, space: sky, position: [0.007, -8, 1.001]}, {seconds: 140.5, space: sky, position: [0.006, -8, 0.442]}, {seconds: 141, space: sky, position: [0.003, -8, -1.558]}, {seconds: 141.5, space: sky, position: [-0.001, -8, -3.558]}, {seconds: 142, space: sky, position: [-0.004, -8, -5.558]}, {seconds: 142.5, space: sky, position: [-0.008, -8.633, -7.558]}, {seconds: 143, space: sky, position: [-0.011, -11.474, -9.558]}, {seconds: 143.5, space: sky, position: [-0.015, -16.767, -11.558]}, {seconds: 144, space: sky, position: [-0.018, 11.487, -13.558]}, {seconds: 144.5, space: sky, position: [-0.021, 6, -14.799]}, {seconds: 145, space: sky, position: [-0.021, 6, -14.799]}, {seconds: 145.5, space: sky, position: [-0.021, 6, -14.799]}, {seconds: 146, space: sky, position: [-0.021, 6, -14.799]}, {seconds: 146.5, space: sky, position: [-0.021, 6, -14.799]}, {seconds: 147, space: sky, position: [0.404, 6, -14.21]}, {seconds: 147.5, space: sky, position: [1.574, 6.01, -12.588]}, {seconds: 148, space: sky, position: [2.007, 6.01, -11.987]}, {seconds: 148.5, space: sky, position: [2.007, 6.01, -11.987]}, {seconds: 149, space: sky, position: [2.007, 6.01, -11.987]}, {seconds: 149.5, space: sky, position: [2.667, 6.01, -11.988]}, {seconds: 150, space: sky, position: [4.667, 6.01, -11.992]}, {seconds: 150.5, space: sky, position: [6.667, 6.01, -11.995]}, {seconds: 151, space: sky, position: [9.227, 7.534, -12.003]}, {seconds: 151.5, space: sky, position: [9.228, 9.63, -12.006]}, {seconds: 152, space: sky, position: [9.228, 11.63, -12.009]}, {seconds: 152.5, space: sky, position: [9.228, 13.63, -12.013]}, {seconds: 153, space: sky, position: [9.228, 15.63, -12.016]}, {seconds: 153.5, space: sky, position: [9.228, 17.63, -12.02]}, {seconds: 154, space: sky, position: [9.822, -16.71, -12.023]}, {seconds: 154.5, space: sky, position: [10.155, -17.06, -12.027]}, {seconds: 155, space: sky, position: [10.868, -18, -12.029]}, {seconds: 155.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 156, space: sky, position: [10.868, -18, -12.029]}, {seconds: 156.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 157, space: sky, position: [10.868, -18, -12.029]}, {seconds: 157.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 158, space: sky, position: [10.868, -18, -12.029]}, {seconds: 158.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 159, space: sky, position: [10.868, -18, -12.029]}, {seconds: 159.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 160, space: sky, position: [10.868, -18, -12.029]}, {seconds: 160.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 161, space: sky, position: [10.868, -18, -12.029]}, {seconds: 161.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 162, space: sky, position: [10.868, -18, -12.029]}, {seconds: 162.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 163, space: sky, position: [10.868, -18, -12.029]}, {seconds: 163.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 164, space: sky, position: [10.868, -18, -12.029]}, {seconds: 164.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 165, space: sky, position: [10.868, -18, -12.029]}, {seconds: 165.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 166, space: sky, position: [10.868, -18, -12.029]}, {seconds: 166.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 167, space: sky, position: [10.868, -18, -12.029]}, {seconds: 167.5, space: sky, position: [10.868, -18, -12.029]}, {seconds: 168, space: sky, position: [10.868, -18, -12.029]}]}
