package prose

import (
	"slices"
	"strings"

	"umpire/engine"
)

// A class is a set of the parts that a word or phrase can play in a sentence.
type class uint64

const (
	filler      class = 1 << iota // adds nothing to an order
	common                        // is no name, but may change the meaning
	self                          // I, we
	own                           // my, our
	addressee                     // you
	yours // your
	third                         // he, everyone
	pronoun                       // stands for a value named before
	intent                        // will, want to
	plea                          // please
	finite                        // makes its clause a statement about something
	modal                         // would, should
	negation                      // not, never
	past                          // was, did
	pastTime                      // last night
	later                         // later, yet
	hedge                         // probably: the order is proposed
	musing                        // might: there is no order
	suppose                       // makes the rest of its sentence unreal
	report                        // said, asked
	asking                        // who, why
	conditional                   // if
	unless                        // unless
	otherwise                     // otherwise, failing that
	reason                        // because
	turn                          // so, but
	join                          // and, then
	consequent                    // in that case
	or                            // or
	choosing                      // stands for whichever verb is expected
	rejecting                     // comes before the value that is not meant
	adding                        // add
	removing                      // remove
	swapping                      // swap
	softFix                       // sorry: may begin a correction
	firmFix                       // I meant: does begin one
	waitFix                       // no wait: also puts the last order in doubt
	retraction                    // scratch that: takes the last order back
	deferral                      // still deciding
	disclaimer                    // says that nothing here is an order
	greeting                      // comes before the name of someone spoken to
	unit                          // makes the number before it a measure
	dangling                      // cannot end a sentence
	approval                      // yes, correct
	stop                          // ends a sentence
	pause                         // ends a clause
	bullet                        // begins a list item

	links  = pause | stop | bullet | join | turn | otherwise | reason
	anyFix = softFix | firmFix | waitFix | retraction
)

// Contractions are written out before these are looked up: "don't" is "do not".
var wordClasses = []struct {
	class class
	words string
}{
	{filler, `unless i say otherwise, unless i change my mind, unless you hear otherwise, unless you hear from me, unless i tell you otherwise, until further notice, if you want to know, if needed, if necessary, if need be, if that makes sense, that is where, in exchange, in return, respectively, a, an, the, to, for, on, of, in, at, with, as, by, into, onto, from, up, this, that, these, those, it, me, us, there, here, be, been, being, 's,
		just, now, today, tonight, again, too, also, only, all, some, one, very, really, simply, definitely, def, totally, absolutely, obviously, honestly,
		officially, hereby, gladly, happily, reluctantly, still, right, ahead, away, straight, anyway, anyways, regardless, after all, then, well, ok, okay, k, kk, alright,
		aight, fine, sure, cool, yeah, yes, yep, yup, yea, ya, oh, ah, ugh, hm, hmm, hmmm, um, umm, uh, eh, meh, welp, lol, lmao, haha, hehe, heh, xd, tbh, ngl, imo, btw, fyi, fr,
		yolo, bro, dude, mate, man, sir, boss, mod, host, gm, dealer, umpire, ref, computer, friend computer, kindly, thanks, thank you, thx, ty, tia, cheers, ta,
		round, turn, phase, night, day, time, evening, morning, order, orders, action, actions, move, submission, for now, for me, for today, for real, right now, in that order,
		good, nice, big, little, quick, simple, usual, same, old, new, lucky, both, go ahead, screw it, why not, what the hell, no doubt, no question, of course, of mine,
		if possible, if that is ok, if that is okay, if that is alright, if that is fine, if that is allowed, if it is ok, if you do not mind, if you please, if you would, if you could,
		if you can, if i may, if it is not too late, if that is cool, if that works for you, when you can, when you get a chance, when you get the chance, no matter what, as well, like, it is, that is, here is, here are, w, x, ps, asap,
		as planned, as discussed, as agreed, as promised, as always, as usual, once more, once again, sent from my iphone, sent from my phone, good luck, gl, wish me luck`},
	{common, `looking forward, look forward, going forward, moving forward, about, above, across, after, against, along, around, back, before, behind, below, between, down, during, near, off, out, over, past, through, under, without, than,
		more, most, less, much, many, few, any, each, every, other, another, own, such, first, last, next, even, ever, always, anything, something, everything, nothing, none,
		way, thing, things, people, game, team, bad, best, better, great, long, see, look, come, know, hope, love, feel, care, mean, made, got, get, gets, give, keep, stay, real, left,
		mine, town, scum, sus, mad, fun, luck, work, home, car, mind, far, war, win, lose, end, top, pay, plan, ban, van, ill, nobody`},
	{self, "i, we, let us, lemme, let me, imma"},
	{own, "my, our"},
	{addressee, "you, u"},
	{yours, "your, yours"},
	{third, "he, she, they, everyone, everybody, anyone, anybody, someone, somebody, nobody, people, others, whoever, guys, folks, you all, his, their"},
	{pronoun, "both, those, these, him, her, them, it, that, there, he, she, they, that one, that guy"},
	{intent, `will, shall, going to, want, wants, want to, would like, would like to, would love, would love to, would prefer, would rather, wish to, decided, decided to, decided on, have decided,
		choose to, intend to, plan to, plan is to, time to, it is time to, have to, got to, need to, must, am, let us, lemme, let me, imma, ready to, happy to, go ahead and, opt to, elect to, try to, agreed to, agreed on`},
	{plea, "please, pls, plz, plox, kindly, can you, could you, would you, will you, you can, can u, could u"},
	{finite, `is, are, was, were, has, have, had, does, did, can, could, would, should, will, may, might, must, seems, seem, seemed, looks, looked, sounds, feels, felt, costs, cost, means,
		makes, works, sucks, needs, deserves, keeps, wants, thinks, knows, gives, takes, goes, gets`},
	{modal, "would, should, could, can, may"},
	{negation, "hold on to, hang on to, sit on, scratch, forget, ignore, scrap, call off, not, no, never, neither, nor, refuse to, without, stop, cancel, against the idea, no longer, avoid, hate to, no way, rather than, instead of, too scared to, too risky to"},
	{past, "was, were, did, had, used to, should have, would have, could have, almost, nearly, already, tried, wanted, planned, regret, forgot, meant to, originally"},
	{pastTime, "yesterday, last night, last round, last time, last game, last turn, last phase, last week, earlier, ago, previous, previously"},
	{later, "1 day, later, tomorrow, eventually, soon, yet, someday, sometime, at some point, next time, next game, one day, in a bit, in future, usually, normally"},
	{hedge, `probably, prob, probs, prolly, maybe, perhaps, i guess, i suppose, i think, think i, i reckon, leaning, lean, leaning towards, leaning toward, likely, tentatively, tentative,
		provisionally, inclined to, kinda, kind of, sort of, i feel like, ig, possibly, i am thinking`},
	{musing, `i am thinking of, i am thinking about, might, considering, consider, tempted, tempting, thinking about, thinking of, debating, wondering, wonder, torn, toying, whether, either, hope, hoping, wish, afraid, worried,
		not sure, unsure, expect, expecting, i bet, curious, dream, threaten, threatened, pretend, bluffing that`},
	{suppose, "such as, as in, order like, let us say i, let us say we, suppose, supposing, imagine, hypothetically, hypothetical, say i, say we, what if, in theory, theoretically, for example, for instance, e . g, example"},
	{report, `said, says, saying, told, tells, telling, asked, asks, asking, wrote, writes, suggested, suggests, suggesting, begging, begged, begs, claims, claimed, insists, insisted,
		recommends, recommended, advised, advises, heard, according to, apparently, urging, pushing me, wants me, want me, wants us, promised, posted, messaged, rumor, rumour, quote, thinks`},
	{asking, "who, whom, whose, what, when, where, why, how, which"},
	{conditional, "if, only if, provided, providing, as long as, so long as, assuming, depending, depends, on condition, in the event, should he, should she, should they, should that, should it, once, when"},
	{conditional | unless, "unless, except if"},
	{otherwise, "otherwise, else, or else, if not, failing that, alternatively"},
	{reason, "in case, until, till, til, because, cause, cuz, coz, cos, bc, since, seeing as, given that, just in case, even if, even though, although, while, as he, as she, as they, as it, as i, before he, before she, before they, before someone, before anyone, to see, hoping"},
	{turn, "so, but, though, tho, however, therefore, thus, hence, that is why, which is why, which means, that said, anyway, anyways"},
	{join, "+, &, and, then, also, plus, afterwards, after that, followed by, as for, as well as"},
	{join | consequent, "in which case, in that case, if so, if yes, if it is, if it does, if they do, if i can"},
	{or, "or"},
	{filler | choosing, "final answer, final decision, final choice, final call, final pick, final offer"},
	{choosing, `let us say, i say, i will say, count me in, count me, sign me up, i am on, chosen, picked, settling on, go, going, go with, going with, go for, going for, do, doing, pick, picking, choose, choosing, choice, select, target, targeting, visit, visiting, put, putting, put me down, mark me down,
		make it, make that, try, trying, stick with, sticking with, stay with, staying with, settle on, settled on, opt for, roll with, rolling with, switch, switching, change, changing, changed,
		answer, decision, lock in, locking in, submit, submitting, gimme, give me, have, take, use, using, call it, keep it, it is, will be`},
	{rejecting, "scratch, forget, ignore, cancel, scrap, not, instead of, rather than, in place of, no"},
	{adding, "add, adding, append, tack on, throw in, also, too, as well, plus"},
	{removing, "remove, drop, delete, skip, minus, without, take out, take off, leave out, lose, scratch, forget, ditch"},
	{swapping, "swap, replace, switch, change, sub, substitute"},
	{softFix, "sorry, sry, soz, my bad, apologies, hmm, oh"},
	{firmFix, `actually, i mean, i meant, meant, make it, make that, instead, oops, whoops, woops, oop, edit, correction, typo, rather, update, change that, change it, switch that, switch it,
		should be, should say, should read, should have been, ebwop, autocorrect, mistake, bump it, lower it, raise it, drop it to, drop that to, swap that`},
	{waitFix, "wait, no wait, wait no, nah, nope, hang on, on second thought, on second thoughts, second thoughts, changed my mind, change of plan, change of plans, change of heart, on reflection, thinking again"},
	{retraction, `scratch that, scrap that, strike that, cancel that, ignore that, forget that, forget it, disregard, disregard that, belay that, undo that, never mind, nevermind, nvm, i take that back, i take it back,
		jk, j / k, just kidding, kidding, joking, only joking, just joking, joke, sike, psych, / s, as if, yeah right, not really, not happening, no chance, in my dreams, ignore the above, do not do that, do not do it, said no one`},
	{deferral, `not sure yet, not decided, undecided, not settled, not made up, still thinking, still deciding, still arguing, still debating, still working, still discussing, let you know, get back to you,
		will confirm, will decide, hold on, hold off, thinking about it, think about it, think it over, sleep on it, let me think, need to think, idk, dunno, do not know yet, can not decide, stay tuned, tbd, we will see`},
	{disclaimer, `not an order, not my order, not a vote, not official, no order yet, no orders yet, out loud, do not submit, do not count, do not put, do not lock, do not enter, do not process, do not take this,
		do not send, just asking, just curious, just wondering`},
	{greeting, "good morning, good evening, good night, goodnight, morning, evening, gn, well played, nice one, nice try, good job, hi, hello, hey, heya, hiya, yo, dear, sorry, thanks, thank you, thx, cheers, bye, goodbye, regards, congrats, welcome, poor, rip, good luck, gl, really, love, night night"},
	{unit, `minute, minutes, min, mins, hour, hours, h, hr, hrs, day, days, week, weeks, second, seconds, year, years, am, pm, o'clock, %, percent, times, votes, players, people, rounds, points,
		st, nd, rd, th, ap, cp, gp, cards, posts, pages`},
	{dangling, "to, the, a, an, will, would, should, could, might, not, never, i, we, if, unless, whether, that, my, and, or, of, with, for, than, was, were, is, send, said, can, going to, want to, would like to"},
	{approval, `yes, y, yep, yup, yeah, yea, ya, aye, correct, right, exactly, confirm, confirmed, sure, indeed, affirmative, perfect, go ahead, do it, do that, please do, go for it, sounds good, looks good,
		looks right, spot on, you got it, that is it, that is the one, what i meant, ok, okay`},
	{stop, "., !, ?, ;, \n"},
	{pause, ":, (, ), -, –, —, |, [, ]"},
}

// A marker is a word or phrase of the tables above.
type marker struct {
	words []string
	class class
}

// markers holds them by first word, the longest first.
var markers = func() map[string][]marker {
	classes := map[string]class{",": pause, "\n": stop}
	for _, group := range wordClasses {
		for _, phrase := range engine.Phrases(group.words) {
			classes[phrase] |= group.class
		}
	}
	delete(classes, "")
	byFirst := map[string][]marker{}
	for phrase, class := range classes {
		words := strings.Split(phrase, " ")
		byFirst[words[0]] = append(byFirst[words[0]], marker{words, class})
	}
	for _, list := range byFirst {
		slices.SortFunc(list, func(a, b marker) int { return len(b.words) - len(a.words) })
	}
	return byFirst
}()

// classify gives each token the class of the word that it is, or of the phrase that it is part of.
// The persons and negations within a phrase still count for the mood only if the phrase says so.
func classify(tokens []token) {
	for i := 0; i < len(tokens); i++ {
		for _, mk := range markers[tokens[i].text] {
			rest := tokens[i:min(i+len(mk.words), len(tokens))]
			if !slices.EqualFunc(rest, mk.words, func(t token, word string) bool { return t.text == word }) {
				continue
			}
			tokens[i].class |= mk.class
			for j := 1; j < len(rest); j++ {
				rest[j].class, rest[j].continues = filler, true
			}
			if slices.Contains(mk.words, "i") && mk.class&(hedge|firmFix) != 0 {
				tokens[i].class |= self
			}
			i += len(rest) - 1
			break
		}
	}
}
