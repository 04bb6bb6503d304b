credit: Shapes from Natural Earth (public domain), by way of world-atlas.
source: world-atlas/countries-50m.json
object: countries
centre: [17, 2]
fit: -29,15 17,39.5 20,-36.5 63,-15
lands:
  - {name: Algeria}
  - {name: Angola}
  - {name: Benin}
  - {name: Botswana}
  - {name: Burkina Faso}
  - {name: Burundi}
  - {name: Cabo Verde, aliases: [Cape Verde]}
  - {name: Cameroon}
  - {name: Central African Republic, aliases: [CAR], from: [Central African Rep.]}
  - {name: Chad}
  - {name: Comoros}
  - {name: Congo, aliases: [Republic of the Congo, Congo-Brazzaville]}
  - {name: Djibouti}
  - {name: DR Congo, aliases: [DRC, Democratic Republic of the Congo, Congo-Kinshasa, Zaire], from: [Dem. Rep. Congo]}
  - {name: Egypt}
  - {name: Equatorial Guinea, from: [Eq. Guinea]}
  - {name: Eritrea}
  - {name: Eswatini, aliases: [Swaziland], from: [eSwatini]}
  - {name: Ethiopia}
  - {name: Gabon}
  - {name: Gambia, aliases: [The Gambia]}
  - {name: Ghana}
  - {name: Guinea}
  - {name: Guinea-Bissau}
  - {name: Ivory Coast, aliases: [Côte d'Ivoire], from: [Côte d'Ivoire]}
  - {name: Kenya}
  - {name: Lesotho}
  - {name: Liberia}
  - {name: Libya}
  - {name: Madagascar}
  - {name: Malawi}
  - {name: Mali}
  - {name: Mauritania}
  - {name: Mauritius}
  - {name: Morocco}
  - {name: Mozambique}
  - {name: Namibia}
  - {name: Niger}
  - {name: Nigeria}
  - {name: Rwanda}
  - {name: São Tomé and Príncipe, aliases: [São Tomé], from: [São Tomé and Principe]}
  - {name: Senegal}
  - {name: Seychelles}
  - {name: Sierra Leone}
  - {name: Somalia, from: [Somaliland]}
  - {name: South Africa, aliases: [RSA, SA]}
  - {name: South Sudan, from: [S. Sudan]}
  - {name: Sudan}
  - {name: Tanzania}
  - {name: Togo}
  - {name: Tunisia}
  - {name: Uganda}
  - {name: Western Sahara, from: [W. Sahara]}
  - {name: Zambia}
  - {name: Zimbabwe}
waters:
  - {name: Atlantic Ocean, aliases: [Atlantic]}
  - {name: Indian Ocean, aliases: [Indian], outline: "20,-50 20,-30 25,10 45,45 90,45 80,0 85,-45"}
  - {name: Gulf of Guinea, outline: "-7.4,4.2 -7.4,8 12,8 13,-1 8.8,-3 -2,-3"}
  - {name: Mediterranean Sea, aliases: [Mediterranean, Med], outline: "-5.6,33 -5.6,45 45,45 38,30.5 20,28"}
  - {name: Red Sea, outline: "31,30.5 37,30.5 45,16 44,12.5 42,11.6 33,18"}
  - {name: Mozambique Channel, outline: "33,-25 35,-14 40.4,-10.7 49.2,-10.7 49.2,-13 45.2,-25"}
links:
  - [Madagascar, Mozambique]
  - [Comoros, Mozambique]
  - [Comoros, Madagascar]
  - [Mauritius, Madagascar]
  - [Seychelles, Madagascar]
  - [Cabo Verde, Senegal]
  - [São Tomé and Príncipe, Gabon]
  - [Atlantic Ocean, Indian Ocean]
  - [Atlantic Ocean, Gulf of Guinea]
  - [Atlantic Ocean, Mediterranean Sea]
  - [Mediterranean Sea, Red Sea]
  - [Red Sea, Indian Ocean]
  - [Indian Ocean, Mozambique Channel]
touching:
  - [Botswana, Zambia]
