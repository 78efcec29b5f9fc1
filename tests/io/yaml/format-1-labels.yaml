# A button with a label.
limen: 1
spaces:
  porch:
    objects:
      bell: {shape: sphere, size: [0.3, 0.3, 0.3], label: Ring the bell}
rules:
  ring: {when: {event: press, object: bell}, then: [{do: message, text: Nobody comes.}]}
