limen: 1
reserved_mask_ids: [1, 128]
spaces:
  yard:
    portals:
      gate: {size: [1, 2]}
