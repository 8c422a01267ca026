cases:
  - {name: across, inputs: 6 7 0 0 1 1 2 2 3, rule: wins}
  - {name: across-to-the-edge, inputs: 4 5 1 1 2 2 3 3 4, rule: wins}
  - {name: upwards, inputs: 4 5 0 1 0 1 0 1 0, rule: wins}
  - {name: second-player, inputs: 6 7 0 1 0 1 0 1 2 1, rule: wins}
  - {name: draw, inputs: 2 2 0 1 0 1, rule: draw}
