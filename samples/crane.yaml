# The crate is out of reach. Swing the crane over it and lower the hoop: a portal that moves takes in what stands still.
limen: 1
name: The crane
spawn: {space: yard, position: [0, 0, 9], rotation: [8, 0, 0]}
materials:
  paving: {color: "#b9b4a8", texture: "builtin:blocks", mapping: {scale: [6, 6]}}
  brick: {color: "#b5654a", texture: "builtin:blocks", mapping: {scale: [2, 2]}}
  chalk: {color: "#f1e9d8"}
  steel: {color: "#3d4b5c", roughness: 0.6}
  yellow: {color: "#f2b531"}
  teal: {color: "#1fa5a0"}
  red: {color: "#e0483c"}
  timber: {color: "#a8713f", texture: "builtin:planks"}
spaces:
  yard:
    sky: "#8fbfe8"
    sun: {intensity: 1.1, heading: 40, elevation: 42}
    ambient: {intensity: 0.55}
    fog: {color: "#dde8f0", distance: 220, height: 10}
    objects:
      ground: {shape: cylinder, position: [0, -0.5, 0], size: [300, 1, 300], material: paving, locked: true}

      # The jib turns. The ram follows the jib, and also moves by itself. The hoop follows the ram.
      mast: {shape: cylinder, position: [-7, 4.5, -4], size: [0.9, 9, 0.9], material: steel}
      jib: {shape: box, position: [-7, 9.3, -2], size: [0.7, 0.6, 10], material: yellow, pivot: [0, 0, -2]}
      counterweight: {shape: box, position: [-7, 8.9, -6.6], size: [1.3, 1.6, 1.3], material: steel, parent: jib}
      ram: {shape: cylinder, position: [-7, 9.2, 2], size: [0.25, 5, 0.25], material: steel, parent: jib}
      drum: {shape: cylinder, position: [-7, 6.5, 2], size: [2.2, 0.4, 2.2], sides: 48, material: teal, parent: ram}

      pillar: {shape: cylinder, position: [-1, 2, -4], size: [1.2, 4, 1.2], material: chalk}
      crate: {shape: box, position: [-1, 4.4, -4], size: [0.8, 0.8, 0.8], material: timber, body: {mass: 200}}

      desk: {shape: box, position: [0, 0.45, 6], size: [1.8, 0.9, 0.6], material: steel}
      swing-button: {shape: cylinder, position: [-0.45, 0.95, 6], size: [0.3, 0.1, 0.3], material: yellow, label: Swing the crane}
      lower-button: {shape: cylinder, position: [0.45, 0.95, 6], size: [0.3, 0.1, 0.3], material: teal, label: Lower the hoop}

      gantry: {shape: arch, position: [6, 2.3, -4], size: [5, 4.6, 2.6], thickness: 0.5, material: steel}
      chute: {shape: cylinder, position: [6, 3.5, -4], size: [2.2, 1, 2.2], sides: 48, material: teal}
      scale: {shape: cylinder, position: [6, 0.03, -4], size: [2.8, 0.06, 2.8], sides: 48, material: red}

      court: {shape: room, position: [2, 2, -16], size: [16, 4, 10], thickness: 0.4, material: brick, faces: {bottom: paving}}
      open-roof: {shape: box, position: [2, 4.2, -16], size: [16, 0.6, 10], cut: true, only: [court]}
      gateway: {shape: box, position: [2, 1.5, -10.8], size: [3, 3, 0.6], cut: true, only: [court]}
      left-leaf: {shape: box, position: [1.25, 1.5, -10.95], size: [1.5, 3, 0.1], material: red, pivot: [-0.75, 0, -0.05]}
      right-leaf: {shape: box, position: [2.75, 1.5, -10.95], size: [1.5, 3, 0.1], material: red, pivot: [0.75, 0, -0.05]}

      tower: {shape: box, position: [2, 4, -19], size: [4, 8, 4], material: chalk}
      lift: {shape: box, position: [2, 0.1, -15.75], size: [2.5, 0.2, 2.5], material: yellow}
      flagpole: {shape: cylinder, position: [3.5, 10, -20.5], size: [0.1, 4, 0.1], material: steel}
      vane: {shape: ramp, position: [3.5, 11.5, -19.75], size: [0.05, 0.8, 1.4], material: red, pivot: [0, 0, -0.75], spin: [0, 25, 0]}
    portals:
      hoop: {position: [-7, 6.3, 2], rotation: [90, 0, 0], size: [1.8, 1.8], outline: ellipse, link: chute-mouth, color: "#1fa5a0", parent: drum}
      chute-mouth: {position: [6, 3, -4], rotation: [90, 0, 0], size: [1.8, 1.8], outline: ellipse, link: hoop, color: "#1fa5a0"}
    volumes:
      on-lift: {position: [2, 1.2, -16.2], size: [1.6, 2, 1.2], parent: lift}
      roof: {position: [2, 9, -19.5], size: [4, 2, 3]}
rules:
  welcome: {then: [{do: message, text: The gate opens when the crate is on the red scale.}]}
  # The crane does one thing at a time, so that the drum cannot knock the crate off its pillar.
  swing: {when: {event: press, object: swing-button}, if: not busy, then: [{do: turn, object: jib, angles: [0, 90, 0], seconds: 3, ease: in-out, toggle: true}, {do: set, name: busy}, {do: timer, name: done, seconds: 3}]}
  lower: {when: {event: press, object: lower-button}, if: not busy, then: [{do: move, object: ram, offset: [0, -2.25, 0], seconds: 2, ease: in-out}, {do: set, name: busy}, {do: timer, name: lowered, seconds: 3}]}
  raise: {when: {event: timer, name: lowered}, then: [{do: move, object: ram, seconds: 2, ease: in-out}, {do: timer, name: done, seconds: 2}]}
  ready: {when: {event: timer, name: done}, then: [{do: set, name: busy, value: 0}]}
  weighed: {when: {event: step-on, object: scale, who: body, body: crate}, then: [{do: turn, object: left-leaf, angles: [0, 100, 0], seconds: 2, ease: in-out}, {do: turn, object: right-leaf, angles: [0, -100, 0], seconds: 2, ease: in-out}]}
  lift-down: {when: {event: leave, volume: on-lift}, then: [{do: move, object: lift, seconds: 4, ease: in-out}]}
  lift-up: {when: {event: enter, volume: on-lift}, then: [{do: move, object: lift, offset: [0, 7.8, 0], seconds: 4, ease: in-out}]}
  top: {when: {event: enter, volume: roof}, then: [{do: finish, text: Cargo delivered.}]}
walks:
  solution: {goal: {reach: finish}, input: "60 w0,1 45 w0,0 30 t2.8 l-5 5 t2.8 l-5 5 t2.8 l-5 5 t2.8 l-5 5 t2.8 l-5 5 t2.8 l-5 5 20 g 10 l7 5 l7 5 l7 5 l7 5 l7 5 l7 5 340 t-5.6 l-7 5 t-5.6 l-7 5 t-5.6 l-7 5 t-5.6 l-7 5 t-5.6 l-7 5 t-5.6 l-7 5 20 g 10 t1 l6 5 t1 l6 5 t1 l6 5 t1 l6 5 t1 l6 5 t1 l6 5 420 t-7.2 l-2 5 t-7.2 l-2 5 t-7.2 l-2 5 t-7.2 l-2 5 t-7.2 l-2 5 t-7.2 l-2 5 w0,1 75 t9 5 t9 5 t9 5 t9 5 t9 5 t9 5 w0,0 30 w0,1 660 w0,0 540 w0,1 90 w0,0 60", trail: [{seconds: 0.5, space: yard, position: [0, 0, 9]}, {seconds: 1, space: yard, position: [0, 0, 7.5]}, {seconds: 1.5, space: yard, position: [0, 0, 7.5]}, {seconds: 2, space: yard, position: [0, 0, 7.5]}, {seconds: 2.5, space: yard, position: [0, 0, 7.5]}, {seconds: 3, space: yard, position: [0, 0, 7.5]}, {seconds: 3.5, space: yard, position: [0, 0, 7.5]}, {seconds: 4, space: yard, position: [0, 0, 7.5]}, {seconds: 4.5, space: yard, position: [0, 0, 7.5]}, {seconds: 5, space: yard, position: [0, 0, 7.5]}, {seconds: 5.5, space: yard, position: [0, 0, 7.5]}, {seconds: 6, space: yard, position: [0, 0, 7.5]}, {seconds: 6.5, space: yard, position: [0, 0, 7.5]}, {seconds: 7, space: yard, position: [0, 0, 7.5]}, {seconds: 7.5, space: yard, position: [0, 0, 7.5]}, {seconds: 8, space: yard, position: [0, 0, 7.5]}, {seconds: 8.5, space: yard, position: [0, 0, 7.5]}, {seconds: 9, space: yard, position: [0, 0, 7.5]}, {seconds: 9.5, space: yard, position: [0.884, 0, 6.858]}, {seconds: 10, space: yard, position: [2.306, 0, 5.514]}, {seconds: 10.5, space: yard, position: [2.332, 0, 4.516]}, {seconds: 11, space: yard, position: [2.332, 0, 2.516]}, {seconds: 11.5, space: yard, position: [2.332, 0, 0.516]}, {seconds: 12, space: yard, position: [2.332, 0, -1.484]}, {seconds: 12.5, space: yard, position: [2.332, 0, -3.484]}, {seconds: 13, space: yard, position: [2.332, 0, -5.484]}, {seconds: 13.5, space: yard, position: [2.332, 0, -7.484]}, {seconds: 14, space: yard, position: [2.332, 0, -9.484]}, {seconds: 14.5, space: yard, position: [2.332, 0, -11.484]}, {seconds: 15, space: yard, position: [2.332, 0, -13.484]}, {seconds: 15.5, space: yard, position: [2.332, 0.203, -15.484]}, {seconds: 16, space: yard, position: [2.332, 0.59, -16.7]}, {seconds: 16.5, space: yard, position: [2.332, 1.511, -16.7]}, {seconds: 17, space: yard, position: [2.332, 2.783, -16.7]}, {seconds: 17.5, space: yard, position: [2.332, 4.222, -16.7]}, {seconds: 18, space: yard, position: [2.332, 5.646, -16.7]}, {seconds: 18.5, space: yard, position: [2.332, 6.871, -16.7]}, {seconds: 19, space: yard, position: [2.332, 7.716, -16.7]}, {seconds: 19.5, space: yard, position: [2.332, 8, -16.7]}, {seconds: 20, space: yard, position: [2.332, 8, -16.7]}, {seconds: 20.5, space: yard, position: [2.332, 8, -17.293]}, {seconds: 21, space: yard, position: [2.332, 8, -19.293]}, {seconds: 21.5, space: yard, position: [2.332, 8, -19.7]}]}
