title: Werewolf
credit: Werewolf is Andrew Plotkin's retelling of Dimitry Davidoff's Mafia.

sides:
  ally: {name: Villagers, member: Villager}
  enemy: {name: Werewolves, member: Werewolf}

roles:
  villager: {name: Villager, side: ally}
  seer: {name: Seer, side: ally, abilities: [investigate]}
  werewolf: {name: Werewolf, side: enemy}

min_players: 7
usual_players: 9
deal:
  enemy_count: 2
  enemies: [werewolf]
  others: [seer, villager]

options:
  opens_with: night
  eliminate: majority
