# A role for each ability and trait.
roles:
  townie: {side: ally}
  blocker: {side: ally, abilities: [block]}
  jailer: {side: ally, abilities: [jail]}
  driver: {side: ally, abilities: [redirect]}
  doctor: {side: ally, abilities: [protect]}
  bodyguard: {side: ally, abilities: [guard]}
  cop: {side: ally, abilities: [investigate], traits: [scans_positive]}
  tracker: {side: ally, abilities: [track]}
  watcher: {side: ally, abilities: [watch]}
  vigilante: {side: ally, abilities: [{does: kill, order: shoot, uses: 2}]}
  sniper: {side: ally, abilities: [{does: kill, order: snipe, when: any, uses: 1, pierces: true}]}
  sheriff: {side: ally, abilities: [{does: kill, order: shoot, when: day}]}
  oddcop: {side: ally, abilities: [{does: investigate, when: odd nights}]}
  evencop: {side: ally, abilities: [{does: investigate, when: even nights}]}
  veteran: {side: ally, traits: [bulletproof]}
  miller: {side: ally, traits: [reads_as_enemy]}
  mason: {side: ally, traits: [mason]}
  twin: {side: ally, traits: [linked]}
  mayor: {side: ally, traits: [double_vote]}
  phoenix: {side: ally, traits: [returns], shown_as: townie}
  commuter: {side: ally, abilities: [commute]}
  hider: {side: ally, abilities: [hide]}
  sturdy: {side: ally, abilities: [{does: hide, weak: false}]}
  rolestopper: {side: ally, abilities: [{does: rolestop, targets: anyone}]}
  busdriver: {side: ally, abilities: [swap]}
  rolecop: {side: ally, abilities: [rolecop]}
  detector: {side: ally, abilities: [detect]}
  friend: {side: ally, abilities: [vouch]}
  vendor: {side: ally, abilities: [gift]}
  neighborizer: {side: ally, abilities: [neighborize]}
  witch: {side: ally, abilities: [{does: manual, order: curse, text: Lays a curse.}]}
  jack:
    side: ally
    abilities: [{does: block, uses: 1}, {does: jail, uses: 1}, {does: investigate, uses: 1}]
  novice: {side: ally, abilities: [{does: investigate, from_night: 2}]}
  tired: {side: ally, abilities: [{does: protect, consecutive: false}]}
  fickle: {side: ally, abilities: [{does: protect, same_target: false}]}
  deputy: {side: ally, backup_of: cop}
  ascetic: {side: ally, traits: [ascetic]}
  macho: {side: ally, traits: [macho]}
  vested: {side: ally, vests: 1}
  child: {side: ally, traits: [innocent]}
  neighbor: {side: ally, traits: [neighbor]}
  lover: {side: ally, traits: [lover]}
  goon: {side: enemy}
  framer: {side: enemy, abilities: [frame]}
  ninja: {side: enemy, traits: [ninja]}
  hooker: {side: enemy, abilities: [block]}
  mole: {side: enemy, traits: [neighbor]}
  rival: {side: enemy, team: ice}
  rivalrecruiter: {side: enemy, team: ice, abilities: [{does: recruit, uses: 1, targets: outsiders}]}
  godfather: {side: enemy, traits: [reads_as_ally]}
  strongman: {side: enemy, traits: [strongman]}
  lawyer: {side: enemy, abilities: [{does: inhibit, targets: anyone}]}
  scanner: {side: enemy, abilities: [scan]}
  recruiter: {side: enemy, abilities: [{does: recruit, uses: 1, targets: outsiders}]}
  killer: {side: neutral, wins: alone, abilities: [{does: kill, order: stab}]}
  jester: {side: neutral, wins: voted out}

recruits_shown_as: goon

mix: {
  blocker: 2, jailer: 1, driver: 2, doctor: 1, bodyguard: 1, cop: 1, tracker: 1, watcher: 1, vigilante: 1, sniper: 1, oddcop: 1,
  veteran: 1, miller: 1, mason: 2, twin: 2, mayor: 1, phoenix: 1,
  godfather: 1, strongman: 1, lawyer: 1, scanner: 1, recruiter: 1, killer: 1, jester: 1,
}
