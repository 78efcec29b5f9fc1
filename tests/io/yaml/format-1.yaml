# Every key of format 1. Later releases must open this file whole, so it is never rewritten.
limen: 1
name: Every key
recursion: {max_depth: 9, max_views: 99, min_pixels: 2.5, at_limit: color}
spawn: {space: yard, position: [1, 0, 2], rotation: [0, 45, 0]}
player: {height: 1.5, radius: 0.25, eye_height: 1.4, walk_speed: 3, step_height: 0.3, jump_height: 1, run_speed: 6, crouch_height: 0.9, crouch_speed: 1, carry_mass: 20, throw_speed: 5, climb_out: false}
properties: {author: Ada}
materials:
  brick: {color: "#c4504a", properties: {sound: stone}}
  moss: {color: "#5f9e62"}
spaces:
  yard:
    sky: "#102030"
    gravity: [0, -3.7, 0]
    properties: {music: calm}
    groups:
      ruin: {}
      tower: {group: ruin, hidden: true, locked: true}
    objects:
      floor: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: moss}
      hall: {shape: room, position: [8, 2, 0], rotation: [0, 90, 0], size: [4, 4, 6], thickness: 0.5, taper: [0.5, 0.75], faces: {top: brick, bottom: moss, right: brick, left: moss, front: brick, back: moss}}
      slope: {shape: ramp, position: [-5, 1, 0], size: [2, 2, 4]}
      flight: {shape: stairs, position: [-8, 1, 0], size: [2, 2, 4], steps: 7}
      column: {shape: cylinder, position: [0, 2, -8], size: [1, 4, 1], sides: 12, group: tower, hidden: true, locked: true}
      gap: {shape: arch, position: [5, 1, 0], size: [1, 2, 2], cut: true}
      ball: {shape: sphere, position: [0, 3, 0], size: [1, 1, 1], body: {mass: 2, velocity: [1, 0, 0], friction: 0.3, bounce: 0.5}, properties: {score: 10}}
      statue: {shape: mesh, position: [3, 0, 6], file: models/statue.glb}
    portals:
      gate: {position: [0, 1, -4], rotation: [0, 10, 0], size: [1, 2], outline: polygon, points: [[-0.5, -0.5], [0.5, -0.5], [0, 0.5]], link: oval, two_sided: true, mask_id: 7, max_depth: 3, color: "#010203", carry_gravity: true, frame: 0.1, frame_material: brick, group: ruin, hidden: true, locked: true}
    lights:
      lamp: {position: [0, 3, 0], rotation: [0, 1, 0], color: "#ffeecc", intensity: 4, range: 12, group: ruin, hidden: true, locked: true}
    probes:
      lob: {position: [0, 1, 0], rotation: [30, 0, 0], speed: 9, seconds: 2, diameter: 0.5, bounce: 0.5, group: ruin, hidden: true, locked: true}
      leap: {traveller: player}
  cellar:
    portals:
      oval: {size: [1, 2], outline: ellipse, link: gate}
      door: {position: [3, 0, 0], size: [1, 2], outline: arch, link: door}
    lights:
      lamp: {type: point}
bookmarks:
  overview: {space: yard, position: [0, 20, 20], rotation: [-45, 0, 0], up: [1, 0, 0]}
