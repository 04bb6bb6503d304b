title: Matrix6
credit: Matrix6 was designed by Cogito Ergo Sum for MafiaScum's newbie games.

roles:
  townie: {name: Townie, side: ally}
  cop: {name: Cop, side: ally, abilities: [investigate]}
  doctor: {name: Doctor, side: ally, abilities: [protect]}
  jailkeeper: {name: Jailkeeper, side: ally, abilities: [jail]}
  tracker: {name: Tracker, side: ally, abilities: [track]}
  bulletproof: {name: Bulletproof, side: ally, vests: 1}
  goon: {name: Goon, side: enemy}
  roleblocker: {name: Roleblocker, side: enemy, abilities: [block]}

# The three rows of its table, then the three columns.
mixes:
  - {goon: 2, townie: 6, jailkeeper: 1}
  - {goon: 1, roleblocker: 1, townie: 5, cop: 1, doctor: 1}
  - {goon: 2, townie: 5, bulletproof: 1, tracker: 1}
  - {goon: 1, roleblocker: 1, townie: 5, jailkeeper: 1, bulletproof: 1}
  - {goon: 2, townie: 6, cop: 1}
  - {goon: 2, townie: 5, doctor: 1, tracker: 1}

options:
  known: semi
  kill_carrier: true
  block_beats_jail: true
