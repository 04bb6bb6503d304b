package daemon

import (
	"context"
	"errors"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/moderator"
	"umpire/internal/store"
)

// A room is a team's private place to talk. Whoever is let in can read all that
// was said there, so a team that gains a member gets a new room.
type room struct {
	ID string `json:"id"`
	// Known are all who may read it, and In those who may have been let in.
	Known []string `json:"known"`
	In    []string `json:"in"`
	// Settled is set once each of In has been.
	Settled bool `json:"settled"`
}

func (v *venue) keepRooms(ctx context.Context) error {
	keeper, ok := v.account.(connector.RoomKeeper)
	if !ok {
		return nil
	}
	for _, w := range v.watches {
		k := roomKeeping{venue: v, keeper: keeper, watch: w, name: "rooms " + w.Game + " " + w.Thread}
		err := k.keep(ctx)
		if failure, ok := errors.AsType[*connector.Failure](err); ok && failure.Kind != connector.NotThisAccount {
			// Whether there are teams can be a secret, but not from a host who is not blind.
			k.refused[w.Game] = v.now()
			err = v.Moderator.AlertGames(ctx, []string{w.Game}, "A team's private thread could not be kept up: "+err.Error()+". Look at who is in it. “tell team:” still works.")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type roomKeeping struct {
	*venue
	keeper connector.RoomKeeper
	watch  moderator.Watch
	name   string
	rooms  []room
}

func (k *roomKeeping) save(ctx context.Context) error {
	return k.Store.Update(ctx, func(tx *store.Tx) error { tx.Set(k.name, k.rooms); return nil })
}

func (k *roomKeeping) keep(ctx context.Context) error {
	if k.watch.Over || k.now().Sub(k.refused[k.watch.Game]) < seekAgain {
		return nil
	}
	if err := k.Store.View(ctx, func(tx *store.Tx) error { tx.Get(k.name, &k.rooms); return nil }); err != nil {
		return err
	}
	wanted := map[int][]string{}
	// Closing the room of a pair would tell one that the other has changed sides.
	for i, r := range k.rooms {
		if slices.ContainsFunc(k.watch.OneSided, func(team []string) bool { return slices.Equal(team, r.In) }) {
			wanted[i] = r.In
		}
	}
	for _, team := range k.watch.Teams {
		i := k.roomFor(team, wanted)
		if i == len(k.rooms) {
			id, err := k.keeper.OpenRoom(ctx, k.watch.Thread, k.watch.Title+": your team")
			if err != nil {
				return err
			}
			k.rooms = append(k.rooms, room{ID: id, Known: team})
		}
		wanted[i] = team
	}
	for i := range k.rooms {
		if err := k.fill(ctx, &k.rooms[i], wanted[i]); err != nil {
			return err
		}
	}
	return nil
}

// roomFor returns the newest free room that all of a team may read, or else the place for a new one.
func (k *roomKeeping) roomFor(team []string, taken map[int][]string) int {
	for i, r := range slices.Backward(k.rooms) {
		if taken[i] == nil && !slices.ContainsFunc(team, func(member string) bool { return !slices.Contains(r.Known, member) }) {
			return i
		}
	}
	return len(k.rooms)
}

// fill notes whom it lets in before it does, so that no crash leaves anyone in unnoticed.
func (k *roomKeeping) fill(ctx context.Context, r *room, team []string) error {
	if r.Settled && slices.Equal(r.In, team) {
		return nil
	}
	r.In, r.Settled = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.In, team)))), false
	err := k.save(ctx)
	for _, in := range []bool{false, true} {
		for _, member := range r.In {
			if err == nil && slices.Contains(team, member) == in {
				err = k.keeper.Admit(ctx, r.ID, member, in)
			}
		}
	}
	if err != nil {
		return err
	}
	r.In, r.Settled = team, true
	return k.save(ctx)
}
