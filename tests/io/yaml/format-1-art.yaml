# The keys of format 1 for art and light. Later releases must open this file whole, so it is never rewritten.
limen: 1
materials:
  wall: {color: "#c4504a", texture: art/wall.png, normal_map: "builtin:bricks-normal", roughness: 0.4, metalness: 0.5, emission: "#102030", emission_strength: 3, blend: blended, opacity: 0.5, mapping: {scale: [2, 3], offset: [0.5, 0.25], rotation: 30}}
  mural: {unlit: true, blend: cutout}
  flame: {blend: additive}
spaces:
  yard:
    sun: {color: "#ffcc99", intensity: 2, heading: -70, elevation: 12, shadows: false}
    ambient: {color: "#8090ff", intensity: 0.2}
    fog: {color: "#405060", distance: 25, height: 4, base: -1}
    objects:
      statue: {shape: mesh, file: art/statue.glb, collision: hull}
      bench: {shape: mesh, file: art/bench.fbx, collision: box}
      fern: {shape: mesh, file: art/fern.obj, collision: none}
    lights:
      torch: {type: spot, rotation: [-90, 0, 0], angle: 35, softness: 0.8}
