title: Vengeful
credit: This is the five-player Vengeful Mafia of MafiaScum and other forums.

roles:
  townie:
    name: Townie
    side: ally
    abilities: [{does: avenge, until_day: 1}]
  goon: {name: Goon, side: enemy}
  godfather: {name: Godfather, side: enemy, traits: [vital]}

mix: {townie: 3, goon: 1, godfather: 1}

options:
  nights: false
