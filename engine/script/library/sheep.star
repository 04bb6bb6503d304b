# Sheep, a folk game of forums and mailing lists.

QUESTIONS = option("questions", ["Name a fruit.", "Name a colour.", "Name a city in Europe."],
                   help = "The questions, one for each round.")
if not QUESTIONS:
    fail("Sheep needs at least one question")

about("Sheep", players = (3, 200), rules = """
    Each round has a question. Try to give the same answer as everyone else.

    - You score a point for each player who gave your answer, yourself included.
    - Capitals, punctuation and a leading a, an or the make no difference.
      Before the scoring, the host can merge answers that mean the same.
    - The most points after round %d win, and a tie is shared.
""" % len(QUESTIONS))

phase("answering")
phase("merging", time = "12h")

order("answer {text}", text = TEXT, phase = "answering", help = "Gives your answer, in secret.")
order("merge {one} (into|with|and) {other}", one = number(1), other = number(1), host = True, phase = "merging",
      example = "merge 2 into 1", help = "Counts one answer as another, by their numbers in the list.")

def start(game):
    for p in game.players:
        p.score = 0

def begin(game):
    if game.phase == "answering":
        game.say(QUESTIONS[game.round - 1])

def plain(text):
    letters = [c for c in text.lower().codepoints() if c not in ".,!?'\"’“”*-"]
    words = "".join(letters).split()
    if len(words) > 1 and words[0] in ["a", "an", "the"]:
        words = words[1:]
    return "".join(words) or text

def resolve(game):
    if game.phase == "answering":
        flocks = {}
        for o in game.orders("answer"):
            flocks.setdefault(plain(o.text), {"answer": o.text, "players": []})["players"].append(o.by)
        largest_first = sorted(flocks.values(), key = lambda f: -len(f["players"]))
        game.flocks = {n: f for n, f in enumerate(largest_first, 1)}
        game.say(answers(game), "The host may now merge answers that mean the same.")
        return

    for flock in game.flocks.values():
        for p in flock["players"]:
            p.score += len(flock["players"])
    game.say(standing(game))
    if game.round == len(QUESTIONS):
        game.finish(highest({p: p.score for p in game.playing}))

def act(game, order):
    if order.one == order.other or order.one not in game.flocks or order.other not in game.flocks:
        refuse("Name two of the answers by their numbers, which are %s." % names(game.flocks))
    merged, kept = game.flocks.pop(order.one), game.flocks[order.other]
    kept["players"] += merged["players"]
    game.say("The host counts “%s” as “%s”." % (merged["answer"], kept["answer"]))

def answers(game):
    return table(["No.", "Given", "By"], [[n, f["answer"], sorted(f["players"])] for n, f in game.flocks.items()])

def standing(game):
    best_first = sorted(game.playing, key = lambda p: -p.score)
    return table(["Player", "Points"], [[p, p.score] for p in best_first])

def brief(game, player):
    return ["The question: " + QUESTIONS[game.round - 1], "Your points: %d." % player.score]
