limen: 1
player: {mass: 90}
spaces:
  dock:
    groups:
      stage: {rotation: [0, 45, 0], absent: true, pivot: [1, 0, 0]}
    objects:
      disc: {shape: cylinder, size: [6, 0.2, 6], pivot: [0.5, 0, 0], spin: [0, 30, 0], paused: true}
      ferry: {shape: box, size: [2, 0.2, 2], path: {points: [[4, 0, 0], [4, 0, 4]], mode: loop, speed: 2, wait: 1.5, ease: in-out}}
      ball: {shape: sphere, size: [1, 1, 1], body: {rolling_resistance: 0.05}}
      sign: {shape: box, size: [1, 1, 0.1], parent: ferry, body: {}, hinge: {axis: x, limits: [-30, 60], friction: 2}}
    portals:
      hoop: {size: [1, 2], parent: disc}
    lights:
      lamp: {absent: true, parent: ferry}
    volumes:
      deck: {parent: ferry}
rules:
  show: {then: [{do: turn, group: stage, angles: [0, 90, 0], seconds: 2, ease: out, toggle: true}, {do: move, object: ferry, offset: [0, 1, 0], ease: in}, {do: resume, object: disc}, {do: pause, object: ferry}, {do: switch-on, light: lamp, space: dock}, {do: switch-off, group: stage}, {do: dim, light: lamp, space: dock, brightness: 0.25, seconds: 3}]}
