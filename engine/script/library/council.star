# Council, after the tribal council of Charlie Parsons's Survivor.

FINALISTS = option("finalists", 2, min = 2, max = 3, help = "How many players face the jury.")
JURY = option("jury", 7, min = 1, max = 100, help = "How many of the last players voted out sit on the jury.")

about("Council", players = (FINALISTS + 2, 100), sample = 7, rules = """
    Each round has a challenge, and then a council.

    - In the challenge, everyone secretly picks a number from 1 to 20. The
      highest number that only one player picked wins immunity for the round.
    - At the council, everyone secretly votes for someone who is not immune.
      The most votes put a player out. The dice break a tie, or choose if no vote counts.
    - One player starts with a hidden idol, and can give it away. Played at a
      council, it cancels the votes against its holder, and is hidden with someone else.
    - When %d are left, the last %d voted out return as a jury, and vote for the winner.
      A tie is shared.
""" % (FINALISTS, JURY))

phase("challenge")
phase("council")
phase("jury", optional = True)

order("pick {number}", number = number(1, 20), phase = "challenge", help = "Tries for immunity.")
order("vote [for] {player}", player = OTHER, phase = ["council", "jury"],
      help = "At a council, names who should go. On the jury, names who should win.")
order("play [my|the] idol", phase = "council", optional = True, help = "Cancels this council's votes against you.")
order("give [my|the] idol to {player}", player = OTHER, phase = ["challenge", "council"], at_once = True,
      help = "Hands over the idol at once, in secret.")

def start(game):
    game.immune, game.idol, game.voted_out = None, None, []
    hide_idol(game)

def hide_idol(game):
    game.idol = game.pick("the idol", [p for p in game.playing if p != game.idol])
    game.tell(game.idol, "You have found the hidden idol.")

def check(game, order):
    if order.name in ["play", "give"] and order.by != game.idol:
        refuse("You do not hold the idol.")
    if order.name == "vote" and game.phase == "council" and order.player == game.immune:
        refuse("%s is immune this round." % order.player)
    if game.phase == "jury" and (order.by in game.finalists or order.player not in game.finalists):
        refuse("Only the jury votes now, and only for %s." % names(game.finalists, "or"))

def act(game, order):
    game.idol = order.player
    game.tell(order.player, "%s has given you the hidden idol." % order.by)

def resolve(game):
    if game.phase == "jury":
        votes = tally([o.player for o in game.orders("vote")])
        game.say(table(["Finalist", "Votes"], [[p, votes.get(p, 0)] for p in game.finalists]))
        game.finish(highest({p: votes.get(p, 0) for p in game.finalists if not p.out}))
    elif game.phase == "challenge":
        counts = tally([o.number for o in game.orders("pick")])
        best = highest({o.by: o.number for o in game.orders("pick") if counts[o.number] == 1})
        game.immune = best[0] if best else None
        game.say(table(["Player", "Number"], [[o.by, o.number] for o in game.orders("pick")]), "Immune: %s." % names(best))
    elif len(game.playing) > FINALISTS:
        council(game)
    if game.phase != "jury" and len(game.playing) <= FINALISTS:
        game.finalists = game.playing
        game.bring_back(game.voted_out[-JURY:])
        game.go_to("jury")

def council(game):
    votes = tally([o.player for o in game.orders("vote")])
    game.say(table(["Player", "Votes against"], [[p, votes[p]] for p in sorted(votes)]))
    played = game.idol in [o.by for o in game.orders("play")]
    if played:
        game.say("%s plays the idol." % game.idol)
    at_risk = [p for p in game.playing if p != game.immune and not (played and p == game.idol)]
    loser = game.pick("a tie", highest({p: votes.get(p, 0) for p in at_risk}))
    game.say("%s is voted out." % loser)
    game.eliminate(loser)
    game.voted_out.append(loser)
    if (played or game.idol.out) and len(game.playing) > FINALISTS:
        hide_idol(game)

def begin(game):
    if game.phase == "jury":
        jury = [p for p in game.playing if p not in game.finalists]
        game.wait_for(jury)
        game.say("The finalists are %s. The jury: %s." % (names(game.finalists), names(jury)))

def brief(game, player):
    if game.phase == "jury":
        return "The finalists are %s." % names(game.finalists)
    return ["You hold the hidden idol." if player == game.idol else None,
            "%s is immune." % game.immune if game.phase == "council" and game.immune else None]
