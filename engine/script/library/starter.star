# A game to change into your own. After each change, run "umpire test" on this file.

# An option can be set in games.yaml. Here it gives the value that the game is played with.
ROUNDS = option("rounds", 3, min = 1, max = 20, help = "How many rounds are played.")

about("Share or Grab", players = (2, 30), rules = """
    Each round, everyone secretly asks for 1 to 10 coins from a pot that holds
    five for each player.

    - If the pot has enough, everyone gets what they asked for.
    - If not, those who asked for the most get nothing, and the others get theirs.
    - The most coins after round %d win.
""" % ROUNDS)

# What players can send. Each {slot} in the form is described after it.
order("take {amount} [coins|coin]", amount = number(1, 10), words = ["grab", "claim"],
      help = "Asks for that many coins.")

# Called once. Keep what you need on the game or on each player.
def start(game):
    for p in game.players:
        p.coins = 0

# Called at each deadline. Unless the game finishes, the next round then begins.
def resolve(game):
    asked = {o.by: o.amount for o in game.orders("take")}
    greedy = highest(asked) if sum(asked.values()) > 5 * len(game.playing) else []
    for p in asked:
        if p not in greedy:
            p.coins += asked[p]

    game.say(table(["Player", "Asked for", "Has"], [[p, asked.get(p, 0), p.coins] for p in game.playing]))
    if greedy:
        game.say("The pot was short, so there is nothing for %s." % names(greedy))
    if game.round == ROUNDS:
        game.finish(highest({p: p.coins for p in game.playing}))

# What anyone may look up.
def standing(game):
    return table(["Player", "Coins"], [[p, p.coins] for p in game.playing])

# What one player is told, in private, as each round begins.
def brief(game, player):
    return "Your coins: %d." % player.coins
