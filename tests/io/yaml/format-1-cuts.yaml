limen: 1
spaces:
  yard:
    objects:
      wall: {shape: box, size: [6, 3, 0.4]}
      doorway: {shape: box, size: [1, 2, 1], cut: true, only: [wall, "7"]}
      "7": {shape: box, position: [0, 0, 0.3], size: [6, 3, 0.2]}
      idle: {shape: box, size: [1, 1, 1], cut: true, only: []}
      statue: {shape: mesh, file: art/statue.obj, texture_folder: art/skins}
    portals:
      free: {position: [0, 1, 0.4], size: [1, 2], mounted_on: []}
      held: {position: [2, 1, 0.4], size: [1, 2], mounted_on: ["7"]}
