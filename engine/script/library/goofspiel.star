# Goofspiel, the Game of Pure Strategy, invented by Merrill Flood.

CARDS = option("cards", 13, min = 1, max = 100, help = "The highest card, which is also the number of rounds.")

about("Goofspiel", players = (2, 100), sample = 3, rules = """
    Everyone holds the cards 1 to %d. Prizes worth the same numbers come up one
    each round, in an order that the dice pick.

    - Everyone secretly bids one card for the prize. Each card is used once.
    - A single highest bid takes the prize. Otherwise nobody does.
    - If you send no bid, your lowest card is played.
    - The most points win, and a tie is shared.
""" % CARDS)

order("bid {card}", card = number(1, CARDS), words = ["play"],
      help = "Spends one of your cards on this round's prize.")

def start(game):
    game.prizes = game.shuffle("the prizes", range(1, CARDS + 1))
    for p in game.players:
        p.cards = list(range(1, CARDS + 1))
        p.score = 0

def begin(game):
    game.prize = game.prizes.pop(0)
    game.say("The prize is worth %d." % game.prize)

def check(game, order):
    if order.card not in order.by.cards:
        refuse("You have used your %d. You still hold %s." % (order.card, names(order.by.cards)))

def resolve(game):
    bids = {p: min(p.cards) for p in game.playing}
    for o in game.orders("bid"):
        bids[o.by] = o.card
    for p in bids:
        p.cards.remove(bids[p])

    best = highest(bids)
    if len(best) == 1:
        best[0].score += game.prize
        game.say("%s takes the prize of %d." % (best[0], game.prize))
    else:
        game.say("%s tie, so nobody takes the prize of %d." % (names(best), game.prize))
    game.say(table(["Player", "Card", "Points"], [[p, bids[p], p.score] for p in bids]))

    if not game.prizes:
        game.finish(highest({p: p.score for p in game.playing}))

def standing(game):
    return table(["Player", "Points", "Cards left"], [[p, p.score, p.cards] for p in game.playing])

def brief(game, player):
    return "The prize is worth %d. You hold %s. Your points: %d." % (game.prize, names(player.cards), player.score)
