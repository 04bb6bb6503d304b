# The deck that comes with umpire. It is this project's own design, not the
# original game's card list. docs/games/republic-deck.md explains the format.
cards:
  - {name: Copper, type: currency, cost: 2}
  - {name: Denarius, type: currency, cost: 4}
  - {name: Aureus, type: currency, cost: 6}
  - {name: Bribe, type: currency, cost: 3, contraband: true}
  - {name: Smuggled Silk, type: currency, cost: 5, contraband: true}

  - {name: Laurel, type: glory, cost: 2}
  - {name: Mosaic, type: glory, cost: 3}
  - {name: Statue, type: glory, cost: 5}
  - {name: Villa, type: glory, cost: 7}
  - {name: Triumph, type: glory, cost: 10}
  - {name: Consulship, type: glory, cost: 16}

  - {name: Timber, type: resource, cost: 2}
  - {name: Brick, type: resource, cost: 2}
  - {name: Iron, type: resource, cost: 3}
  - {name: Marble, type: resource, cost: 3}
  - {name: Ivory, type: resource, cost: 4}

  # Trade
  - {name: Merchant, type: action, cost: 3, play: [{cp: 3}, {glory: 1}]}
  - {name: Banker, type: action, cost: 6, play: [{cp: 6}, {glory: 4}]}
  - {name: Patron, type: action, cost: 5, play: [{glory: 1, per: currency}, {glory: 1}]}
  - {name: Sculptor, type: action, cost: 4, play: [{gain: Statue}]}

  # Public life
  - {name: Courier, type: action, cost: 3, play: [{draw: 2}, {ap: 1}]}
  - {name: Augur, type: action, cost: 2, play: [{glory: 1}, {draw_next: 1}]}
  - {name: Orator, type: action, cost: 4, play: [{glory: 2}, {draw: 1}]}
  - {name: Senator, type: action, cost: 5, play: [{glory: 1, per: action, in: played}]}
  - {name: Gladiator, type: action, cost: 6, play: [{glory: 7}]}
  - {name: Architect, type: action, cost: 4, play: [{glory: 1, per: treasure}]}

  # Attacks
  - {name: Spy, type: action, cost: 2, play: [{look: deck, who: target}, {steal: gp, count: 2, who: target}, {glory: 2}]}
  - {name: Plague, type: action, cost: 3, play: [{gain: Parasite, who: target}, {glory: 3}]}
  - {name: Censor, type: action, cost: 4, play: [{destroy: contraband, who: target}, {glory: 4}]}
  - {name: Mob, type: action, cost: 4, play: [{discard: any, who: target}, {glory: 4}]}
  - {name: Satirist, type: action, cost: 5, play: [{glory: -2, who: others}, {glory: 4}]}
  - {name: Pirate, type: action, cost: 6, play: [{steal: glory, who: target}, {glory: 5}]}

  # Defences
  - {name: Lictor, type: action, cost: 2, play: [{block: 2}, {glory: 1}]}
  - {name: Physician, type: action, cost: 2, play: [{destroy: Parasite, count: 2}, {glory: 1}]}

  - {name: Granary, type: treasure, recipe: [Timber, Brick], passive: [{cp: 2}]}
  - {name: City Wall, type: treasure, recipe: [Brick, Brick, Iron], passive: [{block: 1}, {glory: 1}]}
  - {name: Mint, type: treasure, recipe: [Timber, Iron], passive: [{gp: 3}]}
  - {name: Aqueduct, type: treasure, recipe: [Brick, Iron, Marble], passive: [{glory: 2}, {ap: 1}]}
  - {name: Library, type: treasure, recipe: [Timber, Timber, Ivory], passive: [{draw: 1}], play: [{glory: 2}]}
  - {name: Basilica, type: treasure, recipe: [Timber, Marble, Marble], passive: [{glory: 3}], play: [{cp: 2}]}
  - {name: Colosseum, type: treasure, recipe: [Brick, Brick, Brick, Iron, Iron, Marble], passive: [{glory: 4}], play: [{glory: 2}]}
  - {name: Pantheon, type: treasure, recipe: [Marble, Marble, Marble, Ivory, Ivory], passive: [{glory: 8}]}
  - {name: Parasite, type: treasure, stackable: true, passive: [{gp: -1}]}

shops:
  pregame: [Copper, Denarius, Timber, Brick, Iron, Merchant, Orator, Plague]
  1: {Copper: 5, Denarius: 5, Bribe: 6, Laurel: 3, Timber: 2, Brick: 2, Marble: 2, Merchant: 3, Sculptor: 3, Courier: 3, Gladiator: 3, Censor: 3, Satirist: 3, Lictor: 3}
  2: {Denarius: 4, Aureus: 3, Smuggled Silk: 5, Mosaic: 3, Statue: 3, Iron: 2, Marble: 2, Ivory: 2, Banker: 2, Patron: 2, Augur: 2, Senator: 2, Spy: 2, Pirate: 2}
  3: {Copper: 4, Aureus: 4, Laurel: 4, Villa: 4, Brick: 2, Ivory: 2, Architect: 2, Banker: 2, Orator: 2, Gladiator: 2, Mob: 2, Satirist: 2, Physician: 3}
  4: {Denarius: 3, Smuggled Silk: 2, Mosaic: 4, Statue: 4, Triumph: 4, Timber: 2, Marble: 2, Architect: 2, Patron: 2, Augur: 2, Senator: 2, Censor: 2, Lictor: 3}
  5: {Bribe: 2, Laurel: 5, Statue: 5, Villa: 5, Triumph: 3, Consulship: 1, Iron: 2, Sculptor: 2, Gladiator: 2, Mob: 2, Physician: 2}
  6: {Copper: 3, Laurel: 5, Mosaic: 5, Statue: 5, Villa: 5, Triumph: 4, Consulship: 2, Orator: 2, Spy: 2}
  7: {Laurel: 7, Mosaic: 6, Statue: 6, Villa: 6, Triumph: 4, Consulship: 3}
