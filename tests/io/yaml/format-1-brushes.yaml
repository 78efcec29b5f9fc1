limen: 1
materials:
  brick: {texture: "builtin:bricks"}
spaces:
  gallery:
    objects:
      wedge: {shape: brush, vertices: [[-1, -1, -1], [1, -1, -1], [0, -1, 1], [0, 1, 0]], solid: false, surfaces: [{normal: [0, -1, 0], material: brick, u: [0.5, 0, 0], v: [0, 0, 2], shift: [0.25, -1]}]}
      hall: {shape: plan, corners: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]], height: 6, thickness: 0.25, surfaces: [{normal: [-1, 0, 0], point: [4, 0, 0], drawn: false}]}
      gable: {shape: prism, corners: [[0, 0], [4, 0], [2, 2]], height: 0.25, visible: false}
      skirting: {shape: trim, corners: [[0, 0], [0, 8]], height: 0.15, thickness: 0.04}
