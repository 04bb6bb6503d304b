# Lowest Unique Number, a folk game that is also played as a kind of auction.

ROUNDS = option("rounds", 5, min = 1, max = 100, help = "How many rounds are played.")

about("Lowest Unique Number", players = (2, 500), rules = """
    Each round, everyone secretly picks a number from 1 to 100.
    The lowest number that only one player picked scores a point.
    The most points after round %d win, and a tie is shared.
""" % ROUNDS)

order("pick {number}", number = number(1, 100), words = ["choose", "guess"],
      help = "Names your number for this round.")

def start(game):
    for p in game.players:
        p.score = 0

def resolve(game):
    picks = sorted(game.orders("pick"), key = lambda o: o.number)
    game.say(table(["Player", "Number"], [[o.by, o.number] for o in picks]))

    counts = tally([o.number for o in picks])
    unique = [o for o in picks if counts[o.number] == 1]
    if unique:
        unique[0].by.score += 1
        game.say("%s scores, with %d." % (unique[0].by, unique[0].number))
    else:
        game.say("No number was unique, so nobody scores.")

    game.say(standing(game))
    if game.round == ROUNDS:
        game.finish(highest({p: p.score for p in game.playing}))

def standing(game):
    best_first = sorted(game.playing, key = lambda p: -p.score)
    return table(["Player", "Points"], [[p, p.score] for p in best_first])
