title: Mountainous
credit: Mountainous is named after a game that Werebear ran on MafiaScum.

roles:
  townie: {name: Townie, side: ally}
  goon: {name: Goon, side: enemy}

mix: {townie: 11, goon: 2}
