mail: {address: umpire@example.org}
games:
  - id: contraband
    rules: contraband
    hosts: [dealer@example.org]
    forum: phpbb
    seed: tests
    reminders: []
    options: {"switcheroos":{"Alice":1}}
    players:
      - name: Alice
        email: alice@example.org
      - name: Bob
        email: bob@example.org
      - name: Carol
        email: carol@example.org
      - name: Dave
        email: dave@example.org
      - name: Erin
        email: erin@example.org
      - name: Frank
        email: frank@example.org
      - name: Grace
        email: grace@example.org
      - name: Heidi
        email: heidi@example.org
  - id: mafia
    rules: mafia
    hosts: [dealer@example.org]
    forum: phpbb
    seed: tests
    reminders: []
    options: null
    players:
      - name: Alice
        email: alice@example.org
      - name: Bob
        email: bob@example.org
      - name: Carol
        email: carol@example.org
      - name: Dave
        email: dave@example.org
      - name: Erin
        email: erin@example.org
      - name: Frank
        email: frank@example.org
      - name: Grace
        email: grace@example.org
      - name: Heidi
        email: heidi@example.org
      - name: Ivan
        email: ivan@example.org
      - name: Judy
        email: judy@example.org
      - name: Ken
        email: ken@example.org
      - name: Lena
        email: lena@example.org
      - name: Mallory
        email: mallory@example.org
      - name: Niaj
        email: niaj@example.org
      - name: Olivia
        email: olivia@example.org
      - name: Peggy
        email: peggy@example.org
      - name: Quinn
        email: quinn@example.org
      - name: Rupert
        email: rupert@example.org
      - name: Sybil
        email: sybil@example.org
      - name: Trent
        email: trent@example.org
  - id: conquest
    rules: conquest
    hosts: [dealer@example.org]
    forum: phpbb
    seed: tests
    reminders: []
    options: {"days":4,"gil":40,"map":"europe"}
    players:
      - name: Alice
        email: alice@example.org
      - name: Bob
        email: bob@example.org
      - name: Carol
        email: carol@example.org
      - name: Dave
        email: dave@example.org
      - name: Erin
        email: erin@example.org
      - name: Frank
        email: frank@example.org
      - name: Grace
        email: grace@example.org
      - name: Heidi
        email: heidi@example.org
      - name: Ivan
        email: ivan@example.org
      - name: Judy
        email: judy@example.org
      - name: Ken
        email: ken@example.org
      - name: Lena
        email: lena@example.org
  - id: republic
    rules: republic
    hosts: [dealer@example.org]
    forum: phpbb
    seed: tests
    reminders: []
    options: {"garnets":{"Alice":3,"Bob":2,"Carol":2,"Dave":1,"Erin":1}}
    players:
      - name: Alice
        email: alice@example.org
      - name: Bob
        email: bob@example.org
      - name: Carol
        email: carol@example.org
      - name: Dave
        email: dave@example.org
      - name: Erin
        email: erin@example.org
      - name: Frank
        email: frank@example.org
      - name: Grace
        email: grace@example.org
