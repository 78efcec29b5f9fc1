# The level of the Godot example. A guard wakes in the vault, and comes for you through two portals.
limen: 1
name: Arena
spawn: {space: yard, position: [0, 0, 5]}
materials:
  grass: {color: "#86b35a", texture: "builtin:grid"}
  brick: {color: "#c4755a", texture: "builtin:bricks"}
  slate: {color: "#6f8fa4", texture: "builtin:grid"}
entity_types:
  guard: {size: [0.6, 1.8, 0.6], centre: [0, 0.9, 0], fields: [{name: speed, type: number, default: "2"}, {name: health, type: integer, default: "3"}, {name: tint, type: color, default: "#ffffff"}, {name: mood, type: choice, choices: [calm, very-angry]}, {name: treasure, type: reference}]}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30], material: grass}
      shed: {shape: box, position: [0, 1.5, -1], size: [3, 3, 2], material: brick}
    portals:
      shed-door: {position: [0, 1.25, 0], size: [2, 2.5], link: hall-door}
  hall:
    objects:
      hall-walls: {shape: room, position: [0, 2, 0], size: [12, 4, 8], material: brick}
      column: {shape: cylinder, position: [2, 2, -1.5], size: [1.5, 4, 1.5], material: slate}
    portals:
      hall-door: {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: shed-door}
      hatch: {position: [-3, 1.25, -4], size: [2, 2.5], link: vault-door}
  vault:
    objects:
      vault-walls: {shape: room, position: [0, 2, 0], size: [8, 4, 8], material: slate}
      chest: {shape: box, position: [-2.5, 0.4, 2.5], size: [1.2, 0.8, 0.8], material: brick}
    portals:
      vault-door: {position: [0, 1.25, -4], size: [2, 2.5], link: hatch}
    entities:
      sentry: {type: guard, position: [2, 0, 2], properties: {speed: 3, tint: "#e04030", mood: very-angry, treasure: chest}}
rules:
  wait: {then: [{do: timer, name: alarm, seconds: 1}]}
  alarm: {when: {event: timer, name: alarm}, then: [{do: signal, entity: sentry, name: wake}, {do: message, text: Something has woken.}]}
  won: {when: {event: count, name: defeated}, intended_problems: unset-name, then: [{do: finish, text: The vault is yours.}]}
