title: Fire and Ice
credit: Fire and Ice is one of MafiaScum's open set-ups, here in its form for 13.

roles:
  townie: {name: Townie, side: ally}
  doctor: {name: Doctor, side: ally, abilities: [protect]}
  fire_goon: {name: Fire Goon, side: enemy, team: fire}
  ice_goon: {name: Ice Goon, side: enemy, team: ice}

mix: {townie: 8, doctor: 1, fire_goon: 2, ice_goon: 2}

options:
  rival_kills_cancel: true
  name_killers: true
