# Downsizing, after the first revival round of Shinobu Kaitani's Liar Game.

ROUNDS = option("rounds", 5, min = 1, max = 100, help = "How many rounds are played.")
VOTES = option("votes", 5, min = 1, max = 20, help = "How many votes each player casts in a round.")
COINS = option("coins", 20, max = 1000000, help = "How many coins each player starts with.")

about("Downsizing", players = (3, 100), rules = """
    Each round, everyone secretly casts up to %d votes for other players to stay.
    Only you are told your own total.

    - You start with %d coins, and can give them away.
    - You can offer votes that you have received for sale to one player. If they
      accept in that round, the votes and the coins change hands at once.
    - After round %d the totals are published. Whoever has the fewest votes is
      out, unless all are level. Of the rest, the richest win.
""" % (VOTES, COINS, ROUNDS))

order("vote [for] {players}...", players = OTHER, example = "vote Bob, Bob, Carol",
      help = "Casts a vote for each name in the list. A name may come several times.")
order("give {coins} [coins|coin] to {player}", coins = number(1), player = OTHER, at_once = True,
      help = "Hands over coins at once, in secret.")
order("offer {votes} [votes|vote] to {player} for {coins} [coins|coin]", votes = number(1), player = OTHER, coins = number(0),
      at_once = True, help = "Puts votes of yours up for sale to one player, until the round ends.")
order("accept [from] {player}", player = OTHER, at_once = True, help = "Buys what that player has offered you.")

def start(game):
    for p in game.players:
        p.votes, p.coins = 0, COINS

def begin(game):
    for p in game.players:
        p.offers = {}  # from each seller: how many votes, and their price

def check(game, order):
    if order.name == "vote" and len(order.players) > VOTES:
        refuse("You have %d votes, and your list has %d names." % (VOTES, len(order.players)))

def act(game, order):
    me, other = order.by, order.player
    if order.name == "give":
        hand_over(me, other, order.coins)
        game.tell(other, "Coins from %s: %d." % (me, order.coins))
    elif order.name == "offer":
        # If an offer could change, a buyer might accept terms that they have not seen.
        if me in other.offers:
            refuse("Your earlier offer to %s stands until the round ends." % other)
        promised = sum([p.offers[me][0] for p in game.playing if me in p.offers])
        if order.votes + promised > me.votes:
            refuse("Your total is %d, of which %d are on offer to others." % (me.votes, promised))
        other.offers[me] = (order.votes, order.coins)
        game.tell(other, describe(me, other.offers[me]))
    elif other not in me.offers:
        refuse("%s has made you no offer this round." % other)
    else:
        votes, price = me.offers.pop(other)
        hand_over(me, other, price)
        other.votes -= votes
        me.votes += votes
        game.tell([me, other], "A sale by %s to %s is done. Votes: %d. Price: %d." % (other, me, votes, price))

def hand_over(giver, taker, coins):
    if coins > giver.coins:
        refuse("That takes %d coins, and you have %d." % (coins, giver.coins))
    giver.coins -= coins
    taker.coins += coins

def describe(seller, offer):
    return "%s has an offer for you. Votes: %d. Price: %d." % (seller, offer[0], offer[1])

def resolve(game):
    for o in game.orders("vote"):
        for p in o.players:
            p.votes += 1
    if game.round < ROUNDS:
        game.say("The votes are counted, and each player is told their own total.")
        return
    game.say(table(["Player", "Total", "Coins"], [[p, p.votes, p.coins] for p in game.playing]))
    fewest = highest({p: -p.votes for p in game.playing})
    if len(fewest) < len(game.playing):
        game.say("Out, with the lowest total: %s." % names(fewest))
        game.eliminate(fewest)
    game.finish(highest({p: p.coins for p in game.playing}))

def brief(game, player):
    offers = [describe(seller, offer) for seller, offer in player.offers.items()]
    return ["Your total: %d. Your coins: %d." % (player.votes, player.coins)] + offers
