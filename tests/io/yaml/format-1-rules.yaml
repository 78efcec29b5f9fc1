limen: 1
gun: {size: [1, 2]}
materials:
  white: {takes_portals: true}
spaces:
  yard:
    groups:
      traps: {}
    objects:
      bridge: {shape: box, size: [1, 1, 1], absent: true}
      crate: {shape: box, size: [1, 1, 1], body: {}}
    portals:
      door: {size: [1, 2], link: gate, closed: true}
      gate: {size: [1, 2]}
    volumes:
      porch: {position: [1, 2, 3], rotation: [0, 45, 0], size: [4, 5, 6], group: traps, hidden: true, locked: true, intended_problems: missing-group}
rules:
  # A comment stays with its rule.
  third: {when: {event: cross, portal: door, direction: out, who: body, body: crate, nth: 3}, if: "laps >= 2 and not lit", once: true, unseen: true, intended_problems: unset-name, then: [{do: relink, portal: door, to: gate, both_ways: false}, {do: move, object: bridge, offset: [0, 2, 0], seconds: 1.5, x-note: slow}]}
  glance: {when: {event: in-sight, volume: porch, object: bridge}, then: [{do: add, name: laps, value: -2}, {do: checkpoint, volume: porch}]}
  alarm: {when: {event: timer, name: fuse}, then: [{do: finish, text: "Too late: <b>boom</b>"}]}
walks:
  stroll: {goal: {reach: volume, space: yard, position: [1, 0, 2], within: 2, volume: porch}, start: {space: yard, position: [0, 0, 5], rotation: [0, 90, 0], up: [1, 0, 0], scale: 0.5}, input: "t12.5 l-3 g x j b r1 c1 w0,1 60 o r0 0", intended_problems: missing-space, trail: [{space: yard}, {seconds: 0.5, space: yard, position: [0, 0, 3]}]}
