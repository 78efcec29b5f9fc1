limen: 1
recursion: {at_limit: feedback, max_camera_error: 0.1}
post: {bloom: 0.4, vignette: 0.3}
materials:
  water: {motion: {kind: waves, amount: [0, 0.1, 0], size: 2, speed: 0.5, weight: height}}
spaces:
  main:
    objects:
      cat: {shape: mesh, file: cat.glb, animation: {clip: purr, speed: 2}, look_at: {joint: neck, limit: 40}}
      ghosts: {shape: box, size: [1, 1, 1], emitter: {color: "#102030", opacity: 0.5, picture: ghost.png, count: 3, size: [1, 2], life: 5, rise: 6, wobble: 0.7}}
      mist: {shape: box, size: [4, 1, 4], ground_fog: {color: "#405060", opacity: 0.25, layers: 9, border: 2, size: 3, drift: [1, -1], light_map: light.png, spill: 4, pour: 0.5}}
    portals:
      scroll: {size: [1, 2], passable: false, draw: texture, resolution: 0.5, edge: {softness: 0.2, mask: torn.png}, rim: {color: "#708090", width: 0.3}, view: {tint: "#a0b0c0", greyscale: 0.4, blur: 0.6, ripple: 0.8}}
