credit: Shapes from the US Census Bureau (public domain), by way of us-atlas.
source: us-atlas/states-albers-10m.json
object: states
fit: -65,0 1030,630
lands:
  - {name: Alabama, aliases: [AL]}
  - {name: Alaska, aliases: [AK], route: "84,468 20,390 -5,200 30,80 60,62"}
  - {name: Arizona, aliases: [AZ]}
  - {name: Arkansas, aliases: [AR]}
  - {name: California, aliases: [CA]}
  - {name: Colorado, aliases: [CO]}
  - {name: Connecticut, aliases: [CT]}
  - {name: Delaware, aliases: [DE]}
  - {name: Florida, aliases: [FL]}
  - {name: Georgia, aliases: [GA]}
  - {name: Hawaii, aliases: [HI], route: "226,524 190,475 110,450 88,388"}
  - {name: Idaho, aliases: [ID]}
  - {name: Illinois, aliases: [IL]}
  - {name: Indiana, aliases: [IN]}
  - {name: Iowa, aliases: [IA]}
  - {name: Kansas, aliases: [KS]}
  - {name: Kentucky, aliases: [KY]}
  - {name: Louisiana, aliases: [LA]}
  - {name: Maine, aliases: [ME]}
  - {name: Maryland, aliases: [MD], from: [District of Columbia]}
  - {name: Massachusetts, aliases: [MA]}
  - {name: Michigan, aliases: [MI]}
  - {name: Minnesota, aliases: [MN]}
  - {name: Mississippi, aliases: [MS]}
  - {name: Missouri, aliases: [MO]}
  - {name: Montana, aliases: [MT]}
  - {name: Nebraska, aliases: [NE]}
  - {name: Nevada, aliases: [NV]}
  - {name: New Hampshire, aliases: [NH]}
  - {name: New Jersey, aliases: [NJ]}
  - {name: New Mexico, aliases: [NM]}
  - {name: New York, aliases: [NY]}
  - {name: North Carolina, aliases: [NC, N Carolina]}
  - {name: North Dakota, aliases: [ND, N Dakota]}
  - {name: Ohio, aliases: [OH]}
  - {name: Oklahoma, aliases: [OK]}
  - {name: Oregon, aliases: [OR]}
  - {name: Pennsylvania, aliases: [PA]}
  - {name: Rhode Island, aliases: [RI]}
  - {name: South Carolina, aliases: [SC, S Carolina]}
  - {name: South Dakota, aliases: [SD, S Dakota]}
  - {name: Tennessee, aliases: [TN]}
  - {name: Texas, aliases: [TX]}
  - {name: Utah, aliases: [UT]}
  - {name: Vermont, aliases: [VT]}
  - {name: Virginia, aliases: [VA]}
  - {name: Washington, aliases: [WA]}
  - {name: West Virginia, aliases: [WV, W Virginia]}
  - {name: Wisconsin, aliases: [WI]}
  - {name: Wyoming, aliases: [WY]}
waters:
  - {name: Pacific Ocean, aliases: [Pacific], outline: "-70,-5 98,-5 98,50 120,200 85,352 86,366 100,440 200,470 260,490 370,560 385,640 -70,640"}
  - {name: Bering Sea, aliases: [Bering], outline: "-70,450 90,450 100,530 60,582 -70,596"}
  - {name: Atlantic Ocean, aliases: [Atlantic], outline: "1040,60 960,85 900,130 840,200 770,400 780,510 812,590 812,640 1040,640"}
  - {name: Gulf of Mexico, aliases: [Gulf], outline: "478,640 478,596 465,560 500,480 760,470 780,510 812,590 812,640"}
  - {name: Gulf of Maine, outline: "1040,60 952,78 905,110 900,150 925,172 1040,172"}
  - {name: Great Lakes, aliases: [Lakes], outline: "572,84 600,60 660,55 730,95 770,140 824,136 830,175 740,240 625,240 560,130"}
links:
  - [Alaska, Washington]
  - [Hawaii, California]
  - [Pacific Ocean, Bering Sea]
  - [Atlantic Ocean, Gulf of Mexico]
  - [Atlantic Ocean, Gulf of Maine]
  - [Atlantic Ocean, Great Lakes]
