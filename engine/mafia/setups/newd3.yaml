title: NewD3
credit: NewD3 was designed by RadiantCowbells for MafiaScum's newbie games.

roles:
  townie: {name: Townie, side: ally}
  cop: {name: Cop, side: ally, abilities: [investigate]}
  doctor: {name: Doctor, side: ally, abilities: [protect]}
  jailkeeper: {name: Jailkeeper, side: ally, abilities: [jail]}
  tracker: {name: Tracker, side: ally, abilities: [track]}
  friendly_neighbor: {name: Friendly Neighbor, side: ally, abilities: [vouch]}
  mason: {name: Mason, side: ally, traits: [mason]}
  goon: {name: Goon, side: enemy}
  roleblocker: {name: Roleblocker, side: enemy, abilities: [block]}
  rolecop: {name: Rolecop, side: enemy, abilities: [rolecop]}

mixes:
  - {goon: 1, roleblocker: 1, townie: 5, cop: 1, doctor: 1}
  - {goon: 1, roleblocker: 1, townie: 5, jailkeeper: 1, tracker: 1}
  - {goon: 1, roleblocker: 1, townie: 5, mason: 2}
  - {goon: 1, rolecop: 1, townie: 5, tracker: 1, friendly_neighbor: 1}
  - {goon: 1, rolecop: 1, townie: 5, jailkeeper: 1, friendly_neighbor: 1}
  - {goon: 1, rolecop: 1, townie: 5, tracker: 1, doctor: 1}
  - {goon: 2, townie: 6, cop: 1}
  - {goon: 2, townie: 6, jailkeeper: 1}
  - {goon: 2, townie: 5, mason: 2}

options:
  known: semi
  kill_carrier: true
  block_beats_jail: true
