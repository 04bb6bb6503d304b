# Colonel Blotto, a game that Émile Borel described in 1921.

TROOPS = option("troops", 100, min = 1, max = 1000000, help = "How many troops each player has in each round.")
FIELDS = option("fields", 5, min = 2, max = 20, help = "How many fields there are.")
ROUNDS = option("rounds", 3, min = 1, max = 100, help = "How many rounds are played.")

about("Colonel Blotto", players = (2, 100), sample = 4, rules = """
    Each round, everyone secretly divides %d troops among %d fields, and that
    army meets every other player's.

    - A field goes to whichever of the two has more troops on it.
    - Taking more fields than the other scores 2 points, and as many scores 1.
    - If you send nothing you have no troops, and score nothing.
    - The most points after round %d win, and a tie is shared.
""" % (TROOPS, FIELDS, ROUNDS))

def as_order(army):
    return "deploy " + ", ".join([str(n) for n in army])

EVEN = [TROOPS // FIELDS + (1 if i < TROOPS % FIELDS else 0) for i in range(FIELDS)]

order("deploy {troops}...", troops = number(0, TROOPS), words = ["send", "place"], example = as_order(EVEN),
      help = "Gives a number for each of the %d fields, %d in all." % (FIELDS, TROOPS))

def start(game):
    for p in game.players:
        p.score = 0

def check(game, order):
    if len(order.troops) != FIELDS:
        refuse("There are %d fields, and you gave numbers for %d." % (FIELDS, len(order.troops)))
    if sum(order.troops) != TROOPS:
        refuse("Your numbers add up to %d. They must add up to %d." % (sum(order.troops), TROOPS))

def points(mine, theirs):
    lead = sum([1 if a > b else -1 for a, b in zip(mine, theirs) if a != b])
    return 2 if lead > 0 else 1 if lead == 0 else 0

def resolve(game):
    armies = {o.by: o.troops for o in game.orders("deploy")}
    rows = []
    for p in sorted(armies):
        won = sum([points(armies[p], armies.get(q, [0] * FIELDS)) for q in game.playing if q != p])
        p.score += won
        rows.append([p, armies[p], won])
    game.say(table(["Player", "Army", "Scored"], rows), standing(game))
    if game.round == ROUNDS:
        game.finish(highest({p: p.score for p in game.playing}))

def standing(game):
    best_first = sorted(game.playing, key = lambda p: -p.score)
    return table(["Player", "Points"], [[p, p.score] for p in best_first])

# Numbers picked at random would seldom add up.
def bot(game, player):
    cuts = sorted([game.roll("cut", TROOPS + 1) - 1 for _ in range(FIELDS - 1)])
    return as_order([high - low for low, high in zip([0] + cuts, cuts + [TROOPS])])
