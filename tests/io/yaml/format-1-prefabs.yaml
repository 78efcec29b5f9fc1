# Prefabs, instances and entities.
limen: 1
entity_file: missing.fgd
entity_types:
  guard: {help: Walks about, size: [1, 2, 1], centre: [0, 1, 0], color: "#ff0000", icon: guard.png, model: guard.glb, intended_problems: missing-asset, fields: [{name: health, type: integer, default: "100", label: Health, help: Hit points, range: [1, 500]}, {name: mood, type: choice, choices: [calm, angry], labels: [Calm, Angry]}, {name: deaf, type: flag, packed_in: spawnflags, bit: 2}, {name: tint, type: color, fractional: true}, {name: post, type: reference}]}
  water: {volume: true}
prefabs:
  shared:
    file: missing.yaml
    intended_problems: unreadable-file
  booth:
    objects:
      # The wall behind the door.
      back: {shape: box, size: [2, 3, 0.2]}
      statue: {shape: mesh, file: statue.obj, model_scale: 2}
    portals:
      door: {size: [1, 2], seamless: true}
    entities:
      keeper: {type: guard, properties: {post: door}}
    rules:
      greet: {when: {event: cross, portal: door}, then: [{do: signal, entity: keeper, name: wave}]}
spaces:
  yard:
    groups:
      row: {}
    objects:
      raft: {shape: box, size: [9, 1, 9]}
    entities:
      pond: {type: water, position: [1, 2, 3], rotation: [0, 45, 0], size: [4, 1, 4], parent: raft, group: row, hidden: true, locked: true, intended_problems: missing-target}
    instances:
      east: {prefab: booth, position: [5, 0, 0], rotation: [0, -90, 0], scale: 2, mirror: true, parent: raft, overrides: {back: {size: [3, 3, 0.2], material: ""}, keeper: {properties: {health: 5}}}}
      west: {prefab: shared, overrides: {door: {link: east/door}}}
