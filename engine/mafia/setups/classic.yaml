title: Mafia

roles:
  townie: {side: ally}
  cop:
    side: ally
    abilities: [{does: investigate, targets: anyone}]
  doctor:
    side: ally
    abilities: [protect]
  vigilante:
    side: ally
    abilities: [{does: kill, order: shoot, uses: 1}]
  goon: {side: enemy}
  roleblocker:
    side: enemy
    abilities: [block]
  godfather:
    side: enemy
    traits: [reads_as_ally]

min_players: 5
deal:
  players_per_enemy: 4
  enemies: [goon, roleblocker, godfather, goon]
  others: [cop, doctor, townie, townie, townie, vigilante, townie]
