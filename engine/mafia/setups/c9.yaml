title: C9
credit: C9 comes from MafiaScum's newbie games, where Norinel gave it its name.

roles:
  townie: {name: Townie, side: ally}
  cop: {name: Cop, side: ally, abilities: [investigate]}
  doctor: {name: Doctor, side: ally, abilities: [protect]}
  goon: {name: Goon, side: enemy}

mixes:
  - {goon: 2, townie: 3, cop: 1, doctor: 1}
  - {goon: 2, townie: 4, cop: 1}
  - {goon: 2, townie: 4, doctor: 1}
  - {goon: 2, townie: 5}

options:
  known: semi
