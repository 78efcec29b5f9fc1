# Switch on View > Animate, or play. The scroll is a window; the ring is a door. Both cats watch you.
limen: 1
name: The altar
recursion: {max_depth: 3, at_limit: feedback}
post: {bloom: 0.55, vignette: 0.5}
spawn: {space: crypt, position: [0, 0, 0.4], rotation: [2, 0, 0]}
materials:
  masonry: {color: "#8c8078", texture: "builtin:blocks", normal_map: "builtin:blocks-normal", mapping: {scale: [2.5, 2.5]}}
  flagstones: {color: "#6f6a6a", texture: "builtin:tiles", mapping: {scale: [3, 3]}}
  marble: {color: "#b8aea0", texture: "builtin:plaster"}
  cloth: {color: "#8c1f2c"}
  banner: {color: "#8c1f2c", motion: {kind: waves, amount: [0, 0, 0.04], size: 0.7, speed: 0.3}}
  parchment: {color: "#dcc08a", texture: "builtin:plaster"}
  ebony: {color: "#3c2a20"}
  wax: {color: "#f4e6c4", emission: "#5c3410"}
  flame: {color: "#ffffff", unlit: true, motion: {amount: [0.03, 0.025, 0.03], size: 0.25, speed: 5, weight: uv}}
  glass: {color: "#7fe0b0", roughness: 0.15, blend: blended, opacity: 0.35}
  turf: {color: "#4e6a5c", texture: "builtin:grass", mapping: {scale: [3, 3]}}
  tombstone: {color: "#a4acb4", texture: "builtin:plaster"}
  yew: {color: "#24403c"}
  moon: {color: "#fff4d0", unlit: true, blend: additive}
spaces:
  crypt:
    sky: "#000000"
    sun: {intensity: 0}
    ambient: {color: "#b4a8d0", intensity: 0.07}
    groups:
      candles: {}
    objects:
      vault: {shape: room, position: [0, 2.1, 0], size: [6.4, 4.2, 7], material: masonry, faces: {bottom: flagstones}}
      altar: {shape: box, position: [0, 0.44, -3.23], size: [3.3, 0.88, 0.54], material: marble}
      altar-top: {shape: box, position: [0, 0.94, -3.18], size: [3.6, 0.12, 0.64], material: marble}
      altar-cloth: {shape: box, position: [0, 0.655, -3.17], size: [1.3, 0.7, 0.64], material: cloth}
      sheet: {shape: box, position: [0, 2.15, -3.475], size: [2.1, 2.2, 0.05], material: parchment}
      upper-roll: {shape: cylinder, position: [0, 3.3, -3.41], rotation: [0, 0, 90], size: [0.17, 2.14, 0.17], material: parchment}
      upper-rod: {shape: cylinder, position: [0, 3.3, -3.41], rotation: [0, 0, 90], size: [0.07, 2.5, 0.07], material: ebony}
      lower-roll: {shape: cylinder, position: [0, 1.06, -3.42], rotation: [0, 0, 90], size: [0.11, 2.14, 0.11], material: parchment}
      left-banner: {shape: box, position: [-2.3, 2.6, -3.42], size: [0.7, 2.2, 0.01], material: banner}
      right-banner: {shape: box, position: [2.3, 2.6, -3.42], size: [0.7, 2.2, 0.01], material: banner}
      censer: {shape: sphere, position: [-0.62, 2.5, -2.7], size: [0.34, 0.34, 0.34], material: glass}
      censer-chain: {shape: cylinder, position: [-0.62, 3.43, -2.7], size: [0.015, 1.54, 0.015], sides: 6, material: ebony}
      cat: {shape: mesh, position: [0.92, 1.31, -3.08], rotation: [0, -25, 0], size: [0.4, 0.62, 0.42], file: art/cat.glb, collision: hull, animation: {}, look_at: {}}
      candle-1: {shape: cylinder, position: [-1.42, 1.21, -3.3], size: [0.07, 0.42, 0.07], sides: 12, material: wax, group: candles}
      flame-1: {shape: mesh, position: [-1.42, 1.475, -3.3], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-2: {shape: cylinder, position: [-1.25, 1.14, -3.12], size: [0.07, 0.28, 0.07], sides: 12, material: wax, group: candles}
      flame-2: {shape: mesh, position: [-1.25, 1.335, -3.12], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-3: {shape: cylinder, position: [-1.55, 1.09, -3.05], size: [0.07, 0.18, 0.07], sides: 12, material: wax, group: candles}
      flame-3: {shape: mesh, position: [-1.55, 1.235, -3.05], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-4: {shape: cylinder, position: [-1.12, 1.1, -3.34], size: [0.07, 0.2, 0.07], sides: 12, material: wax, group: candles}
      flame-4: {shape: mesh, position: [-1.12, 1.255, -3.34], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-5: {shape: cylinder, position: [1.5, 1.23, -3.32], size: [0.07, 0.46, 0.07], sides: 12, material: wax, group: candles}
      flame-5: {shape: mesh, position: [1.5, 1.515, -3.32], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-6: {shape: cylinder, position: [1.66, 1.13, -3.12], size: [0.07, 0.26, 0.07], sides: 12, material: wax, group: candles}
      flame-6: {shape: mesh, position: [1.66, 1.315, -3.12], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-7: {shape: cylinder, position: [1.32, 1.15, -3.38], size: [0.07, 0.3, 0.07], sides: 12, material: wax, group: candles}
      flame-7: {shape: mesh, position: [1.32, 1.355, -3.38], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-8: {shape: cylinder, position: [-2.2, 0.45, -2.6], size: [0.11, 0.9, 0.11], sides: 12, material: wax, group: candles}
      flame-8: {shape: mesh, position: [-2.2, 0.955, -2.6], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-9: {shape: cylinder, position: [-2.42, 0.3, -2.35], size: [0.11, 0.6, 0.11], sides: 12, material: wax, group: candles}
      flame-9: {shape: mesh, position: [-2.42, 0.655, -2.35], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-10: {shape: cylinder, position: [-2.05, 0.2, -2.3], size: [0.11, 0.4, 0.11], sides: 12, material: wax, group: candles}
      flame-10: {shape: mesh, position: [-2.05, 0.455, -2.3], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-11: {shape: cylinder, position: [2.25, 0.4, -2.6], size: [0.11, 0.8, 0.11], sides: 12, material: wax, group: candles}
      flame-11: {shape: mesh, position: [2.25, 0.855, -2.6], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      candle-12: {shape: cylinder, position: [2.45, 0.25, -2.3], size: [0.11, 0.5, 0.11], sides: 12, material: wax, group: candles}
      flame-12: {shape: mesh, position: [2.45, 0.555, -2.3], size: [0.04, 0.11, 0.04], file: art/flame.obj, collision: none, material: flame, group: candles}
      sparks: {shape: box, position: [-0.62, 2.4, -2.7], size: [0.12, 0.04, 0.12], emitter: {color: "#8cffb8", count: 14, size: [0.05, 0.05], life: 3, rise: 0.7, wobble: 0.06}}
      floor-fog: {shape: box, position: [0, 0.12, 0], size: [6.4, 0.24, 7], ground_fog: {opacity: 0.45, layers: 3, light_map: art/floor-light.png, spill: 0}}
    portals:
      scroll: {position: [0, 2.13, -3.45], size: [1.9, 2], link: scroll-beyond, passable: false, color: "#101830", draw: texture, edge: {mask: art/torn.png}, rim: {color: "#ff9a3c", width: 0.02}}
      ring: {position: [3.2, 1.3, 0.7], rotation: [0, -90, 0], size: [2.6, 2.6], outline: ellipse, link: ring-beyond, color: "#101830", draw: texture, edge: {softness: 0.12}, rim: {}, view: {tint: "#c8e8ff", ripple: 0.5}}
    lights:
      left-glow: {position: [-1.4, 1.65, -2.85], color: "#ffb060", intensity: 1.1, range: 7}
      right-glow: {position: [1.45, 1.65, -2.6], color: "#ffb060", intensity: 1.1, range: 7}
      ring-glow: {position: [2.5, 1.3, 0.7], color: "#6fd8ff", intensity: 0.4, range: 4}
  graveyard:
    sky: "#101a3c"
    sun: {color: "#b8ccff", intensity: 0.45, heading: 176.7, elevation: 15}
    ambient: {color: "#8ca4e8", intensity: 0.3}
    fog: {color: "#2c3c68", distance: 45, height: 2.5}
    objects:
      ground: {shape: cylinder, position: [0, -0.5, 0], size: [160, 1, 160], material: turf}
      moon: {shape: sphere, position: [4.5, 22, -77], size: [9, 9, 9], material: moon}
      tomb: {shape: box, position: [0.1, 0.45, -5.4], rotation: [0, 12, 0], size: [0.9, 0.9, 1.9], material: tombstone}
      other-cat: {shape: mesh, position: [0.2, 1.21, -4.8], rotation: [0, 35, 0], size: [0.4, 0.62, 0.42], file: art/cat.glb, collision: hull, animation: {speed: 0.8}, look_at: {}}
      headstone-1: {shape: arch, position: [-1.5, 0.6, -3.4], rotation: [-2, -5, -6], size: [0.75, 1.4, 0.16], thickness: 2, material: tombstone}
      cross-2: {shape: box, position: [1.7, 0.75, -4.2], size: [0.18, 1.8, 0.16], material: tombstone}
      cross-2-arms: {shape: box, position: [1.7, 1.22, -4.2], size: [0.85, 0.18, 0.15], material: tombstone}
      headstone-3: {shape: arch, position: [-3.2, 0.6, -5.6], rotation: [-4, -14, -1], size: [0.75, 1.4, 0.16], thickness: 2, material: tombstone}
      headstone-4: {shape: arch, position: [3.6, 0.45, -6.5], rotation: [-1, 11, 5], size: [0.75, 1.1, 0.16], thickness: 2, material: tombstone}
      cross-5: {shape: box, position: [-1.3, 0.75, -7.4], size: [0.18, 1.8, 0.16], material: tombstone}
      cross-5-arms: {shape: box, position: [-1.3, 1.22, -7.4], size: [0.85, 0.18, 0.15], material: tombstone}
      headstone-6: {shape: arch, position: [1.5, 0.45, -8.6], rotation: [-1, 10, -5], size: [0.75, 1.1, 0.16], thickness: 2, material: tombstone}
      headstone-7: {shape: arch, position: [-4.6, 0.45, -8.8], rotation: [-1, -8, 7], size: [0.75, 1.1, 0.16], thickness: 2, material: tombstone}
      cross-8: {shape: box, position: [5, 0.75, -3.6], size: [0.18, 1.8, 0.16], material: tombstone}
      cross-8-arms: {shape: box, position: [5, 1.22, -3.6], size: [0.85, 0.18, 0.15], material: tombstone}
      headstone-9: {shape: arch, position: [-5, 0.525, -3], rotation: [-2, -9, -3], size: [0.75, 1.25, 0.16], thickness: 2, material: tombstone}
      cypress-1: {shape: mesh, position: [-7, 2.4, -13], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-2: {shape: mesh, position: [-4.5, 2.4, -16], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-3: {shape: mesh, position: [6.5, 2.4, -14], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-4: {shape: mesh, position: [9.5, 2.4, -10], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-5: {shape: mesh, position: [-10.5, 2.4, -8], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-6: {shape: mesh, position: [11, 2.4, 3], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-7: {shape: mesh, position: [-11, 2.4, 4], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-8: {shape: mesh, position: [-6, 2.4, 11], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      cypress-9: {shape: mesh, position: [5, 2.4, 12], size: [1.9, 7, 1.9], file: art/cypress.obj, collision: hull, material: yew}
      ghosts: {shape: box, position: [0, 0.3, -7.5], size: [9, 0.2, 6], emitter: {opacity: 0.7, picture: art/ghost.png, count: 9, size: [0.9, 1.35], life: 9, rise: 3.6, wobble: 0.3}}
      # The fog's box extends behind the scroll's far end, so fog pours out over the altar.
      mist: {shape: box, position: [0, 0.3, -5], size: [14, 0.6, 17], ground_fog: {opacity: 0.85, size: 0.9, drift: [0.03, 0.22], spill: 2.4, pour: 1.1}}
    portals:
      scroll-beyond: {position: [0, 1, 0], rotation: [0, 180, 0], size: [1.9, 2], link: scroll, passable: false, color: "#301c10", draw: texture, edge: {mask: art/torn.png}, rim: {color: "#ff9a3c", width: 0.02}}
      ring-beyond: {position: [-8, 1.3, -3], rotation: [0, 90, 0], size: [2.6, 2.6], outline: ellipse, link: ring, color: "#301c10", draw: texture, edge: {softness: 0.12}, rim: {}, view: {ripple: 0.5}}
