package moderator

import (
	"fmt"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/parser"
	"umpire/parser/orders"
)

// errand carries out a common order that concerns people rather than the game.
func (v *visit) errand(st orders.Statement) (string, error) {
	o := st.Order
	switch o.Verb {
	case orders.Tell:
		v.whisperToHosts(referee.Chat{From: v.from.Name, Text: st.Body})
	case referee.VerbAway:
		return v.away(o.Name("date"))
	case referee.VerbBack:
		v.match.Back(v.from.seat)
	case referee.VerbTimezone:
		zone, err := config.ParseZone(offsetZone(tidyName(o.Name("zone"))))
		if err != nil {
			return "", refusal(err)
		}
		v.from.Zone = zone.String()
		return "timezone " + v.from.Zone, nil
	case referee.VerbNewKey:
		v.renewKey(v.from)
		v.remark("The old key no longer works. From now on, reply only to this mail or later ones.")
	case referee.VerbConfirm:
		return v.confirm(o.Name("code"))
	case referee.VerbJoin:
		return v.join(o.Name("game"))
	case referee.VerbSalt:
		return o.Text, v.salt(o.Name("words"))
	case referee.VerbQuit:
		return o.Text, v.quit()
	default:
		return v.command(st)
	}
	return o.Text, nil
}

// offsetZone turns "UTC+2" into the zone's name, in which the sign is reversed.
func offsetZone(typed string) string {
	var hours int
	compact := strings.NewReplacer("GMT", "UTC", " ", "").Replace(strings.ToUpper(typed))
	if _, err := fmt.Sscanf(compact+"\n", "UTC%d\n", &hours); err != nil {
		return typed
	}
	return fmt.Sprintf("Etc/GMT%+d", -hours)
}

func refusal(err error) error { return engine.Refusal(spelling.Sentence(err)) }

// whisperToHosts tells the hosts what is no secret of the game's, and is not urgent.
func (g *game) whisperToHosts(content engine.Content) {
	for _, host := range g.Hosts {
		g.pace(host, engine.Notice{Content: content, Pace: engine.Gathered})
	}
}

func (v *visit) away(date string) (string, error) {
	zone := v.zoneOf(v.from)
	until, err := parser.ParseFutureTime(tidyName(date), zone, v.written)
	if err != nil {
		return "", refusal(err)
	}
	// A date alone includes its day.
	if local := until.In(zone); local.Hour() == 0 && local.Minute() == 0 {
		until = local.AddDate(0, 0, 1).Add(-time.Minute)
	}
	if !until.After(v.written) {
		return "", engine.Refuse("%s is in the past.", v.spell(until))
	}
	v.from.AwaySince = v.written
	v.match.Away(v.from.seat, until)
	v.whisperToHosts(remark{fmt.Sprintf("%s is away until %s.", v.from.Name, v.spell(until))})
	return "away until " + until.In(zone).Format("2006-01-02 15:04"), nil
}

func (v *visit) salt(words string) error {
	const longest = 100
	switch {
	case v.match != nil:
		return engine.Refuse("Salt can be added only before the start.")
	case v.from.seat < 0:
		return engine.Refuse("Only a player with a seat can add salt.")
	case len(words) > longest:
		return engine.Refuse("A salt may be %d characters at most.", longest)
	}
	v.from.Salt = words
	return nil
}

func (v *visit) quit() error {
	name := v.from.Name
	switch {
	case v.from.isHost():
		return engine.Refuse("To stop hosting, take your address out of games.yaml.")
	case v.over():
		return engine.Refuse("The game is over.")
	case v.from.seat == engine.Nobody || v.match == nil && v.from.Joined:
		if name != "" {
			v.whisperToHosts(remark{name + " has left before playing."})
		}
		return v.leave(v.from)
	case v.match == nil:
		v.alert(name + " wants to leave. Take them out of games.yaml before the start.")
	default:
		v.alert(fmt.Sprintf("%s wants to leave. Send “replace %s with NAME ADDRESS”, or “remove %s”.", name, name, name))
	}
	v.remark("The host has been asked to replace you. Until then the seat is still yours.")
	return nil
}
