# Walk in, look at the statue, and leave by the door that you came in at. Nothing ever changes while you watch it.
limen: 1
name: Behind you
spawn: {space: summer, position: [0, 0, 8], rotation: [4, 0, 0]}
materials:
  grass: {color: "#8fc25c", texture: "builtin:grass", mapping: {scale: [4, 4]}}
  fallen-leaves: {color: "#d9a04c", texture: "builtin:grass", mapping: {scale: [4, 4]}}
  snow: {color: "#f2f6ff", texture: "builtin:plaster", mapping: {scale: [6, 6]}}
  green: {color: "#4c9455"}
  rust: {color: "#d2552e"}
  bark: {color: "#7a5238"}
  path: {color: "#e6d6b4", texture: "builtin:blocks", mapping: {scale: [1.4, 1.4]}}
  lodge: {color: "#f3e6cf", texture: "builtin:blocks", normal_map: "builtin:blocks-normal", mapping: {scale: [2, 2]}}
  slate: {color: "#3f6f84"}
  damask: {color: "#9c3a48", texture: "builtin:plaster", mapping: {scale: [3, 3]}}
  marble: {color: "#efe9df", texture: "builtin:tiles", roughness: 0.4, mapping: {scale: [2, 2]}}
  brass: {color: "#ffc857", roughness: 0.4, metalness: 1}
  lamplight: {color: "#ffe9b8", emission: "#ffd08a", emission_strength: 4}
spaces:
  summer:
    sky: "#8fc3ee"
    sun: {color: "#fff0d0", intensity: 1.4, heading: 40, elevation: 42}
    fog: {color: "#e4eef6", distance: 160, height: 6}
    objects:
      summer-lawn: {shape: cylinder, position: [0, -0.5, 0], size: [140, 1, 140], material: grass, locked: true}
      summer-path: {shape: box, position: [0, 0, 6.01], size: [1.6, 0.02, 12], material: path}
      summer-lodge: {shape: arch, position: [0, 2.1, -1], size: [4, 4.2, 2], thickness: 2, material: lodge}
      summer-trunk: {shape: cylinder, position: [-4.5, 1.25, 0], size: [0.4, 2.5, 0.4], material: bark}
      summer-crown: {shape: sphere, position: [-4.5, 3.7, 0], size: [3.4, 3.4, 3.4], material: green}
      summer-bush: {shape: sphere, position: [3.2, 0.5, 0], size: [1.8, 1.8, 1.8], material: green}
    portals:
      summer-door: {position: [0, 1.4, 0], size: [1.8, 2.8], outline: arch, link: gallery-door, frame: 0.14, frame_material: slate}
  gallery:
    sun: {intensity: 0}
    ambient: {color: "#ffe8dc", intensity: 0.4}
    objects:
      gallery-walls: {shape: room, position: [0, 2.25, -6], size: [5, 4.5, 12], material: damask, faces: {top: slate, bottom: marble}}
      rib-near: {shape: arch, position: [0, 2.25, -4], size: [5, 4.5, 0.4], thickness: 0.35, material: lodge}
      rib-far: {shape: arch, position: [0, 2.25, -8], size: [5, 4.5, 0.4], thickness: 0.35, material: lodge}
      plinth: {shape: cylinder, position: [0, 0.15, -11], size: [1.4, 0.3, 1.4], material: marble}
      statue: {shape: mesh, position: [0, 0.3, -11], file: art/walker.obj, collision: box, material: brass}
    portals:
      gallery-door: {position: [0, 1.4, 0], rotation: [0, 180, 0], size: [1.8, 2.8], outline: arch, link: summer-door, frame: 0.14, frame_material: slate}
    lights:
      over-statue: {position: [0, 3.4, -9.5], color: "#ffe2b0", intensity: 7, range: 9}
      by-door: {position: [0, 3.4, -3], color: "#ffe2b0", intensity: 3, range: 7}
    volumes:
      before-statue: {position: [0, 1.5, -9], size: [5, 3, 6]}
  autumn:
    sky: "#f0b088"
    sun: {color: "#ffc890", intensity: 1.5, heading: 65, elevation: 16}
    ambient: {color: "#f4dcd8", intensity: 0.55}
    fog: {color: "#f8dcb8", distance: 90, height: 6}
    objects:
      autumn-lawn: {shape: cylinder, position: [0, -0.5, 0], size: [140, 1, 140], material: fallen-leaves, locked: true}
      autumn-path: {shape: box, position: [0, 0, 6.01], size: [1.6, 0.02, 12], material: path}
      autumn-lodge: {shape: arch, position: [0, 2.1, -1], size: [4, 4.2, 2], thickness: 2, material: lodge}
      autumn-trunk: {shape: cylinder, position: [-4.5, 1.25, 0], size: [0.4, 2.5, 0.4], material: bark}
      autumn-crown: {shape: sphere, position: [-4.5, 3.7, 0], size: [3.4, 3.4, 3.4], material: rust}
      maple-trunk: {shape: cylinder, position: [4, 1.5, 12], size: [0.5, 3, 0.5], material: bark}
      maple-crown: {shape: sphere, position: [4, 4.4, 12], size: [4.2, 4.2, 4.2], material: rust}
      belfry: {shape: arch, position: [0, 1.3, 9], size: [2, 2.6, 0.4], thickness: 0.25, material: slate}
      bell-rope: {shape: cylinder, position: [0, 2.15, 9], size: [0.04, 0.5, 0.04], material: bark}
      bell: {shape: sphere, position: [0, 1.65, 9], size: [0.6, 0.6, 0.6], material: brass, label: Ring the bell}
    portals:
      autumn-door: {position: [0, 1.4, 0], size: [1.8, 2.8], outline: arch, frame: 0.14, frame_material: slate}
  winter:
    sky: "#141c3c"
    sun: {color: "#b8c8ff", intensity: 0.35, heading: -30, elevation: 35}
    ambient: {color: "#8898e0", intensity: 0.25}
    fog: {color: "#34406c", distance: 70, height: 6}
    objects:
      winter-lawn: {shape: cylinder, position: [0, -0.5, 0], size: [140, 1, 140], material: snow, locked: true}
      winter-lodge: {shape: arch, position: [0, 2.1, -1], size: [4, 4.2, 2], thickness: 2, material: lodge}
      winter-trunk: {shape: cylinder, position: [4, 1.5, 12], size: [0.5, 3, 0.5], material: bark}
      winter-crown: {shape: sphere, position: [4, 4.4, 12], size: [4.2, 4.2, 4.2], material: snow}
      gate: {shape: arch, position: [0, 1.9, 9], size: [3.2, 3.8, 0.6], thickness: 0.4, material: lodge}
      lantern: {shape: sphere, position: [0, 3.1, 9], size: [0.5, 0.5, 0.5], material: lamplight}
      host: {shape: mesh, position: [0, 0, 12], rotation: [0, 180, 0], file: art/walker.obj, collision: box, material: brass}
    portals:
      winter-door: {position: [0, 1.4, 0], size: [1.8, 2.8], outline: arch, frame: 0.14, frame_material: slate}
    lights:
      lantern-light: {position: [0, 2.7, 9], color: "#ffc880", intensity: 9, range: 12}
    volumes:
      under-lantern: {position: [0, 1.5, 9.5], size: [2.4, 3, 1.5]}
rules:
  # Both rules wait until the door is out of sight, so it is already relinked when the player turns round.
  to-autumn: {when: {event: enter, volume: before-statue}, once: true, unseen: true, then: [{do: relink, portal: gallery-door, to: autumn-door}, {do: message, text: A dead end. Go back the way you came.}]}
  to-winter: {when: {event: press, object: bell}, once: true, unseen: true, then: [{do: relink, portal: autumn-door, to: winter-door}, {do: message, text: It has turned cold behind you.}]}
  statue-leaves: {when: {event: cross, portal: gallery-door}, if: visited, once: true, unseen: true, then: [{do: hide, object: statue}]}
  statue-seen: {when: {event: enter, volume: before-statue}, then: [{do: set, name: visited}]}
  arrive: {when: {event: enter, volume: under-lantern}, then: [{do: finish, text: The statue got here first.}]}
walks:
  there-and-back: {goal: {reach: finish}, input: "24 l-4 4 w0,1 495 w0,0 60 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 t-9 4 w0,1 474 w0,0 24 l-0.34 4 g 60 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 t-9 l0.02 4 w0,1 513 w0,0 60", trail: [{seconds: 0.5, space: summer, position: [0, 0.01, 7.007]}, {seconds: 1, space: summer, position: [0, 0.01, 5.007]}, {seconds: 1.5, space: summer, position: [0, 0.01, 3.007]}, {seconds: 2, space: summer, position: [0, 0.01, 1.007]}, {seconds: 2.5, space: gallery, position: [0, 0, -0.993]}, {seconds: 3, space: gallery, position: [0, 0, -2.993]}, {seconds: 3.5, space: gallery, position: [0, 0, -4.993]}, {seconds: 4, space: gallery, position: [0, 0, -6.993]}, {seconds: 4.5, space: gallery, position: [0, 0, -8.5]}, {seconds: 5, space: gallery, position: [0, 0, -8.5]}, {seconds: 5.5, space: gallery, position: [0, 0, -8.5]}, {seconds: 6, space: gallery, position: [0, 0, -6.674]}, {seconds: 6.5, space: gallery, position: [0, 0, -4.674]}, {seconds: 7, space: gallery, position: [0, 0, -2.674]}, {seconds: 7.5, space: gallery, position: [0, 0, -0.674]}, {seconds: 8, space: autumn, position: [0, 0.01, 1.326]}, {seconds: 8.5, space: autumn, position: [0, 0.01, 3.326]}, {seconds: 9, space: autumn, position: [0, 0.01, 5.326]}, {seconds: 9.5, space: autumn, position: [0, 0.01, 7.289]}, {seconds: 10, space: autumn, position: [0, 0.01, 7.3]}, {seconds: 10.5, space: autumn, position: [0, 0.01, 7.3]}, {seconds: 11, space: autumn, position: [0, 0.01, 6.874]}, {seconds: 11.5, space: autumn, position: [0, 0.01, 4.874]}, {seconds: 12, space: autumn, position: [0, 0.01, 2.874]}, {seconds: 12.5, space: autumn, position: [0, 0.01, 0.874]}, {seconds: 13, space: winter, position: [0, 0, 1.126]}, {seconds: 13.5, space: winter, position: [0, 0, 3.126]}, {seconds: 14, space: winter, position: [0, 0, 5.126]}, {seconds: 14.5, space: winter, position: [0, 0, 7.126]}, {seconds: 15, space: winter, position: [0, 0, 9.126]}, {seconds: 15.5, space: winter, position: [0, 0, 9.8]}]}
