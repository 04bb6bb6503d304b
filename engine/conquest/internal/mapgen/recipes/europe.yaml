credit: Shapes from Natural Earth (public domain), by way of world-atlas.
source: world-atlas/countries-50m.json
object: countries
centre: [14, 53]
fit: -26,66 -12,36 24,72 42,35 14,34
lands:
  - {name: Albania}
  - {name: Austria}
  - {name: Belarus}
  - {name: Belgium}
  - {name: Bosnia and Herzegovina, aliases: [Bosnia, BiH, Bosnia-Herzegovina], from: [Bosnia and Herz.]}
  - {name: Bulgaria}
  - {name: Croatia}
  - {name: Cyprus, from: [N. Cyprus]}
  - {name: Czechia, aliases: [Czech Republic]}
  - {name: Denmark}
  - {name: Estonia}
  - {name: Finland, from: [Åland]}
  - {name: France}
  - {name: Germany}
  - {name: Greece}
  - {name: Hungary}
  - {name: Iceland}
  - {name: Ireland, aliases: [Eire]}
  - {name: Italy}
  - {name: Kosovo}
  - {name: Latvia}
  - {name: Lithuania}
  - {name: Luxembourg}
  - {name: Malta}
  - {name: Moldova}
  - {name: Montenegro}
  - {name: Netherlands, aliases: [Holland, The Netherlands, NL]}
  - {name: North Macedonia, aliases: [Macedonia], from: [Macedonia]}
  - {name: Norway, route: "5,62 -13.6,65"}
  - {name: Poland}
  - {name: Portugal}
  - {name: Romania}
  - {name: Russia}
  - {name: Serbia}
  - {name: Slovakia}
  - {name: Slovenia}
  - {name: Spain}
  - {name: Sweden, aliases: [SWE]}
  - {name: Switzerland}
  - {name: Turkey, aliases: [Türkiye]}
  - {name: Ukraine, at: [34, 45]}
  - {name: United Kingdom, aliases: [UK, Britain, Great Britain, GB, The UK]}
waters:
  - {name: Atlantic Ocean, aliases: [Atlantic]}
  - {name: Arctic Ocean, aliases: [Arctic], outline: "-60,68 -19,65 5,64 14,63 30,62 80,55 90,80 -50,85"}
  - {name: North Sea, outline: "1,50.9 -2,53 -4,58 -1,61 6,62 11,61 13,58 9.5,56 9.5,53 3,50"}
  - {name: Baltic Sea, aliases: [Baltic], outline: "9.5,53 9.5,56 13,58 15,63 22,67 28,66 33,60 22,53"}
  - {name: Mediterranean Sea, aliases: [Mediterranean, Med], outline: "-5.6,35 -5.6,37 0,43 5,46 14,47 26,42 40,38 42,28 20,25 0,30"}
  - {name: Black Sea, outline: "26.8,40 26,44 31,48 41,48.5 44,42 40,39.5"}
links:
  - [United Kingdom, France]
  - [Iceland, United Kingdom]
  - [Norway, Iceland]
  - [Denmark, Sweden]
  - [Estonia, Finland]
  - [Malta, Italy]
  - [Cyprus, Turkey]
  - [Atlantic Ocean, Arctic Ocean]
  - [Atlantic Ocean, North Sea]
  - [Atlantic Ocean, Mediterranean Sea]
  - [North Sea, Baltic Sea]
  - [Mediterranean Sea, Black Sea]
apart:
  - [Russia, Atlantic Ocean] # the Caspian shore
