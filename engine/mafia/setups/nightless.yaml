title: Nightless
credit: Nightless Vanilla was suggested by Kelly Chen on MafiaScum.

roles:
  townie: {name: Townie, side: ally}
  goon: {name: Goon, side: enemy}

mix: {townie: 8, goon: 4}

options:
  nights: false
