# Minority Rule, from the second round of Shinobu Kaitani's Liar Game.

about("Minority Rule", players = (3, 500), sample = 9, rules = """
    Each round, everyone secretly votes yes or no.

    - The larger side is out, and so is anyone who did not vote.
    - On a tie, or if all votes are for one side, no voter is out.
    - The last one or two players win.
""")

order("vote {side}", side = {"yes": ["yeah", "yep", "aye"], "no": ["nope", "nay"]},
      help = "Puts you on one side for this round.")

def resolve(game):
    # The host may have removed all but the winners.
    if len(game.playing) > 2:
        count(game)
    if len(game.playing) <= 2:
        game.finish(game.playing)

def count(game):
    yes = [o.by for o in game.orders("vote") if o.side == "yes"]
    no = [o.by for o in game.orders("vote") if o.side == "no"]
    silent = [p for p in game.playing if p not in yes + no]
    game.say(table(["Side", "Votes", "Who"], [["Yes", len(yes), sorted(yes)], ["No", len(no), sorted(no)]]))

    if len(yes) == len(no) or not yes or not no:
        game.say("There is no minority, so every voter stays in.")
    else:
        majority = max(yes, no, key = len)
        game.say("Out, with the majority: %s." % names(sorted(majority)))
        game.eliminate(majority)
    if silent:
        game.say("Out, for not voting: %s." % names(silent))
        game.eliminate(silent)
