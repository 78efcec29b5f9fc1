# Click for the blue portal and right-click for the orange; they stick to white surfaces. Get the crate onto the plate, and cross.
limen: 1
name: Gun and fling
spawn: {space: chamber, position: [2, 10, 4.5], rotation: [14.12, 71.12, 0]}
gun: {size: [2, 3]}
materials:
  white: {color: "#fafafa", texture: "builtin:tiles", takes_portals: true, mapping: {scale: [2, 2]}}
  wall: {color: "#56657c", texture: "builtin:blocks", normal_map: "builtin:blocks-normal", mapping: {scale: [6, 6]}}
  deck: {color: "#8794a6", texture: "builtin:tiles", roughness: 0.5, mapping: {scale: [4, 4]}}
  dark: {color: "#2c3444"}
  amber: {color: "#ffb02e"}
  coral: {color: "#f0545c"}
  mint: {color: "#3ddc97"}
  strip: {color: "#ffffff", emission: "#e4f0ff", emission_strength: 8}
  meadow: {color: "#8fc25c", texture: "builtin:grass", mapping: {scale: [4, 4]}}
spaces:
  chamber:
    sun: {intensity: 0}
    ambient: {color: "#e4ecff", intensity: 0.45}
    objects:
      walls: {shape: room, position: [0, 10.5, -8], size: [12, 21, 28], material: wall, faces: {top: dark, bottom: dark}}
      skylight: {shape: box, position: [0, 21, -8], size: [2, 0.1, 22], material: strip}
      near-deck: {shape: box, position: [0, 5, 3], size: [12, 10, 6], material: wall, faces: {top: deck}}
      # Eight and a half metres away. A running jump covers under six.
      far-deck: {shape: box, position: [0, 5, -15.25], size: [12, 10, 13.5], material: wall, faces: {top: deck}}
      far-edge: {shape: box, position: [0, 9.85, -8.45], size: [12, 0.3, 0.1], material: mint}
      ledge: {shape: box, position: [-4.75, 13.85, 4.25], size: [2.5, 0.3, 3.5], material: deck}
      ledge-panel: {shape: box, position: [-5.95, 15.75, 4.25], size: [0.1, 3.5, 3.5], material: white}
      deck-panel: {shape: box, position: [5.95, 11.75, 3], size: [0.1, 3.5, 4], material: white}
      pit-panel: {shape: box, position: [0, 0.05, -4.25], size: [8, 0.1, 8.5], material: white}
      high-panel: {shape: box, position: [0, 17.5, 5.95], size: [3, 4, 0.1], material: white}
      shutter: {shape: box, position: [0, 17.5, 5.7], size: [3.4, 4.4, 0.1], material: amber}
      plate: {shape: cylinder, position: [-2, 10.02, 1.5], size: [1.8, 0.04, 1.8], material: coral}
      crate: {shape: box, position: [-4, 14.3, 4.25], size: [0.6, 0.6, 0.6], material: amber, body: {}}
    portals:
      # A player who misses the portal in the pit walks back up through these.
      deck-door: {position: [4, 11.2, 6], rotation: [0, 180, 0], size: [1.5, 2.4], link: pit-door, frame: 0.1, frame_material: dark}
      pit-door: {position: [5, 1.2, -8.5], size: [1.5, 2.4], link: deck-door, frame: 0.1, frame_material: mint}
      exit: {position: [0, 11.5, -22], size: [2.2, 3], outline: arch, link: way-out, closed: true, color: "#2c3444", frame: 0.2, frame_material: mint}
    lights:
      near-light: {position: [0, 17, 0], intensity: 40, range: 24}
      far-light: {position: [0, 15, -17], color: "#d0ffe8", intensity: 28, range: 20}
      pit-light: {position: [0, 5, -4], intensity: 14, range: 13}
    volumes:
      landing: {position: [0, 11, -15.5], size: [12, 2, 13]}
  outside:
    sky: "#8fc3ee"
    fog: {color: "#e4eef6", distance: 160, height: 6}
    objects:
      field: {shape: cylinder, position: [0, -0.5, 0], size: [140, 1, 140], material: meadow}
      trunk: {shape: cylinder, position: [-3, 1.5, -13], size: [0.5, 3, 0.5], material: dark}
      crown: {shape: sphere, position: [-3, 4.4, -13], size: [4.2, 4.2, 4.2], material: mint}
      hatch: {shape: arch, position: [0, 2, 0.75], size: [4, 4, 1.5], thickness: 2, material: wall}
    portals:
      way-out: {position: [0, 1.5, 0], rotation: [0, 180, 0], size: [2.2, 3], outline: arch, link: exit, frame: 0.2, frame_material: mint}
rules:
  welcome: {then: [{do: message, text: Click and right-click put portals on white. The crate belongs on the plate.}]}
  plate-down: {when: {event: step-on, object: plate, who: anyone}, then: [{do: open, portal: exit}, {do: move, object: shutter, offset: [3.6, 0, 0], seconds: 1}]}
  plate-up: {when: {event: step-off, object: plate, who: anyone}, then: [{do: close, portal: exit}, {do: move, object: shutter, seconds: 1}]}
  hint: {when: {event: step-on, object: plate, who: body}, once: true, then: [{do: message, text: A shutter has opened above you. What falls in fast comes out fast.}]}
  across: {when: {event: enter, volume: landing}, once: true, then: [{do: message, text: "Across!"}]}
  out: {when: {event: cross, portal: exit}, then: [{do: finish, text: Fresh air.}]}
walks:
  solution: {goal: {reach: finish}, input: "24 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 t2.13 l1.765 4 o 24 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 t-9.24 l-1.86 4 b 24 t9.88 l3.38 4 w0,1 87 w0,0 24 t-10.26 4 t-10.26 4 t-10.26 4 w0,1 72 w0,0 60 t-0.03 l-9.32 4 t-0.03 l-9.32 4 t-0.03 l-9.32 4 t-0.03 l-9.32 4 t-0.03 l-9.32 4 t-0.03 l-9.32 4 g 48 t6.19 l7.99 4 t6.19 l7.99 4 t6.19 l7.99 4 t6.19 l7.99 4 t6.19 l7.99 4 t6.19 l7.99 4 t6.19 l7.99 4 w0,1 150 w0,0 120 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 t-9.31 4 w0,1 100 w0,0 24 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 t-9.13 l-2 4 60 g 150 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 t-8.41 l3.4 4 w0,1 60 w0,0 24 t9.33 4 t9.33 4 t9.33 4 t9.33 4 t9.33 4 t9.33 4 t9.33 4 t9.33 4 t9.33 4 w0,1 87 w0,0 24 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 t-8.99 l2.26 4 o 24 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 t-7.82 l-4.74 4 b 24 t-0.01 l9.12 4 t-0.01 l9.12 4 t-0.01 l9.12 4 t-0.01 l9.12 4 t-0.01 l9.12 4 t-0.01 l9.12 4 t-0.01 l9.12 4 w0,1 40 w0,0 400 t0.19 l-0.03 4 w0,1 131 w0,0 60", trail: [{seconds: 0.5, space: chamber, position: [2, 10, 4.5]}, {seconds: 1, space: chamber, position: [2, 10, 4.5]}, {seconds: 1.5, space: chamber, position: [2.053, 10, 4.468]}, {seconds: 2, space: chamber, position: [3.766, 10, 3.441]}, {seconds: 2.5, space: chamber, position: [4.493, 10, 3.008]}, {seconds: 3, space: chamber, position: [-5.354, 14, 4.252]}, {seconds: 3.5, space: chamber, position: [-4.913, 14, 4.25]}, {seconds: 4, space: chamber, position: [-4.913, 14, 4.25]}, {seconds: 4.5, space: chamber, position: [-4.749, 14, 4.095]}, {seconds: 5, space: chamber, position: [-3.294, 13.918, 2.723]}, {seconds: 5.5, space: chamber, position: [-1.839, 12.727, 1.35]}, {seconds: 6, space: chamber, position: [-0.597, 10, 0.179]}, {seconds: 6.5, space: chamber, position: [-0.597, 10, 0.179]}, {seconds: 7, space: chamber, position: [-0.597, 10, 0.179]}, {seconds: 7.5, space: chamber, position: [-1.002, 10, 1.048]}, {seconds: 8, space: chamber, position: [-1.845, 10, 2.862]}, {seconds: 8.5, space: chamber, position: [-2.003, 10, 3.201]}, {seconds: 9, space: chamber, position: [-2.003, 10, 3.201]}, {seconds: 9.5, space: chamber, position: [-2.003, 10, 3.201]}, {seconds: 10, space: chamber, position: [-2.003, 10, 3.201]}, {seconds: 10.5, space: chamber, position: [-2.003, 10, 3.201]}, {seconds: 11, space: chamber, position: [-1.778, 10, 3.179]}, {seconds: 11.5, space: chamber, position: [-0.013, 10, 3.001]}, {seconds: 12, space: chamber, position: [-0.012, 10, 2.775]}, {seconds: 12.5, space: chamber, position: [-0.002, 10, 0.775]}, {seconds: 13, space: chamber, position: [0.001, 10, 0.101]}, {seconds: 13.5, space: chamber, position: [0.001, 10, 0.101]}, {seconds: 14, space: chamber, position: [0.001, 10, 0.101]}, {seconds: 14.5, space: chamber, position: [0.001, 10, 0.101]}, {seconds: 15, space: chamber, position: [0.001, 9.955, -0.158]}, {seconds: 15.5, space: chamber, position: [0.002, 8.772, -2.158]}, {seconds: 16, space: chamber, position: [0.002, 5.196, -4.158]}, {seconds: 16.5, space: chamber, position: [0.001, 18.07, 4.967]}, {seconds: 17, space: chamber, position: [0.003, 17.933, -1.399]}, {seconds: 17.5, space: chamber, position: [0.006, 16.243, -8.621]}, {seconds: 18, space: chamber, position: [0.008, 12.1, -15.865]}, {seconds: 18.5, space: chamber, position: [0.01, 10, -19.643]}, {seconds: 19, space: chamber, position: [0.006, 10, -21.102]}, {seconds: 19.5, space: outside, position: [0.002, 0, -1.102]}, {seconds: 20, space: outside, position: [0, 0, -2.009]}]}
