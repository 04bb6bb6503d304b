cards:
  - {name: Copper, type: currency, cost: 2}
  - {name: Bribe, type: currency, cost: 3, contraband: true}
  - {name: Laurel, type: glory, cost: 4}
  - {name: Timber, type: resource, cost: 1}
  - {name: Marble, type: resource, cost: 2}
  - {name: Courier, type: action, cost: 2, play: [{draw: 2}, {ap: 1}]}
  - {name: Plague, type: action, cost: 3, play: [{gain: Parasite, who: target}]}
  - {name: Basilica, type: treasure, recipe: [Timber, Marble], passive: [{cp: 2}], play: [{glory: 1}]}
  - {name: Parasite, type: treasure, stackable: true, passive: [{gp: -1}]}
shops:
  pregame: [Copper, Bribe, Timber, Marble]
  1: {Laurel: 2, Courier: 3, Plague: 1}
  2: {Laurel: 3, Copper: 3}
  3: {Laurel: 3, Bribe: 2}
  4: {Laurel: 4, Timber: 2}
  5: {Laurel: 4, Marble: 2}
  6: {Laurel: 5}
  7: {Laurel: 7}
