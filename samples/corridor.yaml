# Twelve metres of hotel corridor whose ends are linked. Walk as long as you like: it is always the same ball.
limen: 1
name: The endless corridor
# Lower max_depth in the Budget dock to watch the far end come nearer.
recursion: {max_depth: 14}
spawn: {space: hotel, position: [0, 0, 4.5]}
materials:
  wallpaper: {color: "#2f8582", texture: "builtin:plaster", mapping: {scale: [2, 2]}}
  cream: {color: "#f5e8cf"}
  walnut: {color: "#6e4630", roughness: 0.45}
  parquet: {color: "#c89058", texture: "builtin:planks", normal_map: "builtin:planks-normal", roughness: 0.4, mapping: {scale: [1.6, 1.6]}}
  runner: {color: "#a82f3a"}
  brass: {color: "#f5c451", roughness: 0.35, metalness: 1}
  fern: {color: "#5c9e52"}
  clay: {color: "#d9774e"}
  night: {color: "#1d2b4f"}
  lamplight: {color: "#ffe9b8", emission: "#ffd9a0", emission_strength: 4}
  moonlight: {color: "#f5e8cf", unlit: true}
spaces:
  hotel:
    sky: "#c9d6dd"
    sun: {intensity: 0}
    ambient: {color: "#c8d8e8", intensity: 0.3}
    # The fog hides the recursion limit.
    fog: {color: "#e8c890", distance: 150}
    groups:
      room-7: {}
      room-8: {}
      painting: {}
      plant: {}
      lamps: {}
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [4, 4, 12], material: wallpaper, faces: {top: cream, bottom: parquet}}
      carpet: {shape: box, size: [1.5, 0.01, 12], material: runner}
      panelling-left: {shape: box, position: [-1.98, 0.5, 0], size: [0.04, 1, 12], material: cream}
      panelling-right: {shape: box, position: [1.98, 0.5, 0], size: [0.04, 1, 12], material: cream}
      # It looks like the arches at the ends, but has no portal.
      middle-arch: {shape: arch, position: [0, 1.9, 0], size: [3.6, 3.8, 0.2], material: cream}

      door-7: {shape: box, position: [-1.96, 1.1, 2], size: [0.08, 2.2, 1], material: walnut, group: room-7}
      doorcase-7: {shape: box, position: [-1.97, 1.16, 2], size: [0.06, 2.32, 1.24], material: cream, group: room-7}
      knob-7: {shape: sphere, position: [-1.88, 1.05, 1.65], size: [0.09, 0.09, 0.09], material: brass, group: room-7}
      door-8: {shape: box, position: [1.96, 1.1, -3], size: [0.08, 2.2, 1], material: walnut, group: room-8}
      doorcase-8: {shape: box, position: [1.97, 1.16, -3], size: [0.06, 2.32, 1.24], material: cream, group: room-8}
      knob-8: {shape: sphere, position: [1.88, 1.05, -2.65], size: [0.09, 0.09, 0.09], material: brass, group: room-8}

      picture-frame: {shape: box, position: [1.98, 2, 1.8], size: [0.04, 1, 1.4], material: brass, group: painting}
      canvas: {shape: box, position: [1.97, 2, 1.8], size: [0.06, 0.84, 1.24], material: night, group: painting}
      moon: {shape: cylinder, position: [1.96, 2.1, 1.55], rotation: [0, 0, 90], size: [0.36, 0.06, 0.36], material: moonlight, group: painting}
      pot: {shape: cylinder, position: [-1.5, 0.25, -3], size: [0.45, 0.5, 0.45], material: clay, group: plant}
      stem: {shape: cylinder, position: [-1.5, 0.8, -3], size: [0.05, 0.6, 0.05], material: walnut, group: plant}
      topiary: {shape: sphere, position: [-1.5, 1.4, -3], size: [0.75, 0.75, 0.75], material: fern, group: plant}

      cord-south: {shape: cylinder, position: [0, 3.6, 3], size: [0.02, 0.8, 0.02], material: walnut, group: lamps}
      globe-south: {shape: sphere, position: [0, 3.05, 3], size: [0.3, 0.3, 0.3], material: lamplight, group: lamps}
      cord-north: {shape: cylinder, position: [0, 3.6, -3], size: [0.02, 0.8, 0.02], material: walnut, group: lamps}
      globe-north: {shape: sphere, position: [0, 3.05, -3], size: [0.3, 0.3, 0.3], material: lamplight, group: lamps}

      # Bodies have no drag, so the ball keeps rolling and passes you again and again.
      ball: {shape: sphere, position: [1.1, 0.25, -1], size: [0.5, 0.5, 0.5], material: brass, body: {mass: 3, velocity: [0, 0, 3]}}
    portals:
      # Each portal lies on an end wall and faces the other. The view fades to their colour.
      north-end: {position: [0, 1.8, -6], size: [3.2, 3.6], outline: arch, link: south-end, color: "#e8c890", frame: 0.2, frame_material: cream}
      south-end: {position: [0, 1.8, 6], rotation: [0, 180, 0], size: [3.2, 3.6], outline: arch, link: north-end, color: "#e8c890", frame: 0.2, frame_material: cream}
    lights:
      lamp-south: {position: [0, 3, 3], color: "#ffd9a0", intensity: 3.8, range: 8, group: lamps}
      lamp-north: {position: [0, 3, -3], color: "#ffd9a0", intensity: 3.8, range: 8, group: lamps}
      picture-light: {type: spot, position: [1.1, 3.7, 1.8], rotation: [-62, -90, 0], color: "#fff0d8", intensity: 6, range: 5, angle: 55, softness: 0.5, group: painting}
