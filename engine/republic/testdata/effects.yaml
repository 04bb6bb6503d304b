# A card for each kind of effect. The figures in the tests are worked out from this list.
cards:
  - {name: Copper, type: currency, cost: 2}
  - {name: Bribe, type: currency, cost: 3, contraband: true}
  - {name: Laurel, type: glory, cost: 4}
  - {name: Palace, type: glory, cost: 14}
  - {name: Timber, type: resource, cost: 1}
  - {name: Marble, type: resource, cost: 2}
  - {name: Courier, type: action, cost: 2, play: [{draw: 2}, {ap: 1}]}
  - {name: Plague, type: action, cost: 3, play: [{gain: Parasite, who: target}]}
  - {name: Market, type: action, cost: 1, play: [{cp: 3}, {gp: 2}, {glory: 1}]}
  - {name: Ruin, type: action, cost: 0, play: [{cp: -20, who: target}, {ap: -2, who: target}, {gp: -3, who: target}, {glory: -2, who: target}]}
  - {name: Augur, type: action, cost: 0, play: [{draw_next: 2}, {draw_next: -1, who: others}]}
  - {name: Miner, type: action, cost: 0, play: [{gain: Copper, to: hand}, {gain: Laurel, count: 2}]}
  - {name: Vandal, type: action, cost: 0, play: [{destroy: treasure, who: target}]}
  - {name: Censor, type: action, cost: 0, play: [{destroy: contraband, count: 2, who: others}]}
  - {name: Thief, type: action, cost: 2, play: [{steal: gp, count: 3, who: target}]}
  - {name: Pirate, type: action, cost: 0, play: [{steal: any, from: hand, to: hand, who: target}]}
  - {name: Looter, type: action, cost: 0, play: [{steal: treasure, who: target}]}
  - {name: Mob, type: action, cost: 0, play: [{discard: any, who: target}, {glory: 1}]}
  - {name: Spy, type: action, cost: 0, play: [{look: hand, who: target}]}
  - {name: Auditor, type: action, cost: 0, play: [{look: deck, who: target}]}
  - {name: Guard, type: action, cost: 0, play: [{block: 1}]}
  - name: Census
    type: action
    cost: 0
    play:
      - {glory: 3, per: currency, every: 2}
      - {cp: 1, per: any, in: played}
      - {ap: 1, per: Laurel, in: hand}
      - {gp: 1, per: resource, in: discard}
  - {name: Hydra, type: action, cost: 0, play: [{gain: Hydra, to: hand}]}
  - {name: Meteor, type: action, cost: 0, play: [{glory: 5}, {destroy: Meteor}]}
  - {name: Basilica, type: treasure, recipe: [Timber, Marble], passive: [{cp: 2}], play: [{glory: 1}]}
  - {name: Wall, type: treasure, recipe: [Timber, Timber], passive: [{block: 1}]}
  - {name: Parasite, type: treasure, stackable: true, passive: [{gp: -1}]}
  - {name: Mint, type: treasure, recipe: [Marble, Marble], passive: [{gp: 2}, {draw: 1}, {glory: -1, who: others}]}
shops:
  pregame: [Copper, Bribe, Laurel, Timber, Marble, Courier, Plague, Market, Thief, Guard]
  1: {Copper: 7, Laurel: 2, Palace: 1, Courier: 3, Plague: 1}
  2: {Copper: 1, Bribe: 2, Laurel: 2, Palace: 1, Market: 1}
  3: {Ruin: 2, Augur: 2, Miner: 2, Vandal: 2, Censor: 2, Pirate: 2, Looter: 2}
  4: {Mob: 2, Spy: 2, Auditor: 2, Census: 2, Hydra: 2, Meteor: 2}
  5: {Laurel: 3, Timber: 3}
  6: {Laurel: 3}
  7: {Laurel: 3, Palace: 2}
