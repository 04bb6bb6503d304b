# Horse Race, after the Scamming Horse Race of tvN's The Genius.

HORSES = ["Amber", "Blaze", "Comet", "Dusty", "Ember", "Frost"]
ROUNDS = option("rounds", 4, min = 1, max = 20, help = "How many rounds of betting there are.")
CHIPS = option("chips", 12, min = 1, max = 1000000, help = "How many chips each player starts with.")
LIMIT, CLUE_PRICE = 3, 2

about("Horse Race", players = (3, 100), rules = """
    The dice have already put six horses in order: %s. Each player starts with
    %d chips and one true, secret clue to that order.

    - Each round you may bet up to %d chips on one horse. Only the totals are published.
    - You may buy a further clue for %d chips, give chips away, or have umpire
      show a clue of yours to another player, which proves it true.
    - After round %d the race is run. The chips bet on losers go to those who
      backed the first two horses: half for each horse, shared by the size of
      their bets and rounded down. Those bets are returned too.
    - The most chips win, and a tie is shared.
""" % (names(HORSES), CHIPS, LIMIT, CLUE_PRICE, ROUNDS))

order("bet {chips} [chips|chip] on {horse}", chips = number(1, LIMIT), horse = HORSES, words = ["wager", "put"],
      help = "Backs one horse this round.")
order("pass", instead_of = "bet", help = "Keeps your chips this round.")
order("buy [a] clue", at_once = True, help = "Spends %d chips at once on a clue that you do not have." % CLUE_PRICE)
order("show [clue] {clue} to {player}", clue = number(1, 15), player = OTHER, at_once = True,
      help = "Passes on one of your clues, by its number in your list.")
order("give {chips} [chips|chip] to {player}", chips = number(1), player = OTHER, at_once = True,
      help = "Hands over chips at once, in secret.")

def start(game):
    game.result = game.shuffle("the race", HORSES)
    for p in game.players:
        p.chips, p.clues, p.bets = CHIPS, [], {horse: 0 for horse in HORSES}
        draw_clue(game, p)

def draw_clue(game, player):
    true = ["%s finishes ahead of %s." % (a, b) for i, a in enumerate(game.result) for b in game.result[i + 1:]]
    new = [clue for clue in true if clue not in player.clues]
    if not new:
        refuse("You already know the whole order.")
    player.clues.append(game.pick("a clue for %s" % player, new))

def need(game, player, chips):
    staked = sum([o.chips for o in game.orders("bet") if o.by == player])
    if chips > player.chips - staked:
        refuse("That takes %d chips. You have %d, of which %d are bet." % (chips, player.chips, staked))
    player.chips -= chips

def check(game, order):
    if order.name == "bet" and order.chips > order.by.chips:
        refuse("You have only %d chips." % order.by.chips)
    if order.name == "show" and order.clue > len(order.by.clues):
        refuse("Your clues are numbered up to %d." % len(order.by.clues))

def act(game, order):
    me = order.by
    if order.name == "buy":
        need(game, me, CLUE_PRICE)
        draw_clue(game, me)
        game.tell(me, "Your new clue: " + me.clues[-1])
    elif order.name == "give":
        need(game, me, order.chips)
        order.player.chips += order.chips
        game.tell(order.player, "Chips from %s: %d." % (me, order.chips))
    else:
        clue = me.clues[order.clue - 1]
        if clue not in order.player.clues:
            order.player.clues.append(clue)
        game.tell(order.player, "A true clue from %s: %s" % (me, clue))

def pool(game, horse):
    return sum([p.bets[horse] for p in game.players])

def resolve(game):
    for o in game.orders("bet"):
        o.by.chips -= o.chips
        o.by.bets[o.horse] += o.chips
    game.say(standing(game))
    if game.round < ROUNDS:
        return
    lost = sum([pool(game, horse) for horse in game.result[2:]])
    for horse in game.result[:2]:
        for p in [p for p in game.players if p.bets[horse]]:
            p.chips += p.bets[horse] + lost * p.bets[horse] // (2 * pool(game, horse))
    game.say("The finishing order: %s." % names(game.result), table(["Player", "Chips"], [[p, p.chips] for p in game.playing]))
    game.finish(highest({p: p.chips for p in game.playing}))

def standing(game):
    return table(["Horse", "Chips on it"], [[horse, pool(game, horse)] for horse in HORSES])

def brief(game, player):
    backed = ["%s (%d)" % (horse, chips) for horse, chips in player.bets.items() if chips]
    return ["Your chips: %d. You have backed %s." % (player.chips, names(backed) if backed else "no horse"),
            table(["No.", "Your clues"], enumerate(player.clues, 1))]
