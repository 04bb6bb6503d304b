title: Paranoia
narrator: computer

sides:
  ally: {name: Citizens, member: Citizen}
  enemy: {name: Communists, member: Communist}
recruits_shown_as: COM

roles:
  CIT: {name: Citizen, side: ally}
  LOY:
    name: Loyalty Officer
    side: ally
    abilities: [{does: investigate, targets: anyone}]
    traits: [scans_positive]
  DEF:
    name: Defense Officer
    side: ally
    abilities: [{does: protect, targets: anyone}]
    traits: [scans_positive]
  TRO:
    name: Troubleshooter
    side: ally
    abilities: [{does: kill, order: shoot, when: any, uses: 1, pierces: true}]
    traits: [scans_positive]
  SUR:
    name: Survivor
    side: ally
    traits: [returns, scans_positive]
    shown_as: CIT
  PAR:
    name: Partner
    side: ally
    traits: [linked, scans_positive]
  COM: {name: Communist, side: enemy}
  INH:
    name: Inhibitor
    side: enemy
    abilities: [{does: inhibit, targets: anyone}]
  SCA:
    name: Scanner
    side: enemy
    abilities: [{does: scan, targets: anyone}]
  IND:
    name: Indoctrinator
    side: enemy
    abilities: [{does: recruit, uses: 1, targets: outsiders}]

mix: {CIT: 9, LOY: 1, DEF: 1, TRO: 1, SUR: 1, PAR: 2, COM: 2, INH: 1, SCA: 1, IND: 1}

clearances: [RED, ORANGE, YELLOW, GREEN, BLUE, INDIGO, VIOLET, ULTRAVIOLET]
clones: 6

options:
  missing_vote: self
  tie: dice
  abstain_closes: ballot
  majority_ends_day: false
