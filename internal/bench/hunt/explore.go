package hunt

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const (
	// usualSeed is the one that "bench run" plays, so that a finding shows there too.
	usualSeed = 1
	lastSeed  = 9
	// minesPerSecondSeed is how seldom a bot that has a rival also plays against itself.
	minesPerSecondSeed = 3

	// A failure is steady if it happens steadyPlays times in a row. Otherwise it gets mostPlays.
	steadyPlays = 3
	mostPlays   = 6
)

// explore plays one new mine, and follows up how it fails.
func (h *hunter) explore(ctx context.Context, rng *rand.Rand, from *source) error {
	d, ok := from.draw(rng)
	if !ok {
		return nil
	}
	a := &account{task: exploring}
	game, err := h.play(ctx, h.Bot, d.m, usualSeed, a)
	if err != nil {
		return err
	}
	first := sighting{m: d.m, origin: d.m.Name, seed: usualSeed, game: game}
	h.locked(func() {
		h.report.Mines++
		if _, scored := arena.ReportedScore(game); scored {
			h.report.Scored++
			h.sources.crowd.share = checkingShare
		}
	})
	seen := h.evident(first)
	if err := h.followUp(ctx, seen, a); err != nil {
		return err
	}
	if first.sound() {
		more, err := h.compare(ctx, rng, first, d.route, a)
		if err == nil {
			err = h.followUp(ctx, more, a)
		}
		if seen = append(seen, more...); err != nil {
			return err
		}
	}
	h.locked(func() { h.sources.learn(from, d.m, len(seen) > 0) })
	return nil
}

// compare sets a sound game against the rival's, the known route, and the bot's on another seed.
func (h *hunter) compare(ctx context.Context, rng *rand.Rand, s sighting, known sim.Route, a *account) (seen []sighting, err error) {
	var mayAsk bool
	h.locked(func() { mayAsk = h.Rival != nil && (!h.SpareRival || h.spent[comparing] <= h.spent[exploring]/2) })
	if mayAsk && farUnder(s.game.Score, s.game.Bound) {
		if s.better, err = h.play(ctx, h.Rival, s.m, s.seed, &account{task: comparing}); err != nil {
			return nil, err
		}
		h.locked(func() {
			if h.report.Compared++; s.better.Route == "" || s.better.Outcome.Failed() {
				h.report.RivalFailed++
			}
		})
		seen = s.ifBehind(BehindRival)
	}
	if s.better = bestOf(s.m, known); seen == nil {
		seen = s.ifBehind(BehindRoute)
	}
	if !h.Seeded || h.Rival != nil && rng.IntN(minesPerSecondSeed) > 0 {
		return seen, nil
	}
	other := s
	other.seed = usualSeed + 1 + rng.IntN(lastSeed-usualSeed)
	if other.game, err = h.play(ctx, h.Bot, s.m, other.seed, a); err != nil {
		return nil, err
	}
	s.better, other.better = other.game, s.game
	s.better.Seed, other.better.Seed = other.seed, s.seed
	already := h.evident(s)
	news := slices.DeleteFunc(h.evident(other), func(o sighting) bool {
		return slices.ContainsFunc(already, func(s sighting) bool { return s.kind == o.kind })
	})
	return slices.Concat(seen, news, s.ifBehind(Unsteady), other.ifBehind(Unsteady)), nil
}

// followUp confirms and saves each failure that is new, and notes the others.
func (h *hunter) followUp(ctx context.Context, seen []sighting, a *account) (err error) {
	for _, s := range seen {
		var isNew bool
		var held *entry
		s.fails, s.plays = 1, 1
		h.locked(func() {
			h.report.Failed[s.kind]++
			if isNew = h.book.isNew(s); !isNew {
				h.book.noteKnown(s)
			} else if !s.kind.mayBeLuck() {
				held, err = h.book.put(nil, s, confirming) // a hung bot may use up the budget
			}
		})
		if err == nil && (isNew || h.KeepAll && s.kind.mayBeLuck()) {
			s, err = h.confirm(ctx, s, a)
		}
		if err != nil {
			return err
		}
		h.locked(func() {
			if !s.believed() {
				h.report.Unconfirmed += min(s.plays-1, 1)
				return
			}
			if isNew {
				_, err = h.book.put(held, s, waiting)
			}
			if err == nil && h.KeepAll {
				err = h.book.keep(s)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// confirm plays a failure again, and counts how often it happens.
func (h *hunter) confirm(ctx context.Context, s sighting, a *account) (sighting, error) {
	for s.fails, s.plays = 1, 1; s.plays < mostPlays && (s.plays < steadyPlays || s.fails < s.plays); s.plays++ {
		_, failed, err := h.repeat(ctx, s, s.m, s.better.Route, a)
		if err != nil {
			return s, err
		}
		if failed {
			s.fails++
		}
	}
	return s, nil
}

// repeat reports whether m fails in the way that s did. Known is the route for BehindRoute.
func (h *hunter) repeat(ctx context.Context, s sighting, m *mapset.Map, known string, a *account) (_ sighting, failed bool, err error) {
	if s.m = m; s.kind == BehindRoute {
		route, _ := sim.ParseRoute(known)
		if s.better = bestOf(m, route); !farUnder(0, s.better.Score) {
			return s, false, nil
		}
	}
	if s.game, err = h.play(ctx, h.Bot, m, s.seed, a); err != nil {
		return s, false, err
	}
	if !s.kind.comparative() {
		return s, slices.ContainsFunc(h.evident(s), func(again sighting) bool { return again.symptom == s.symptom }), nil
	}
	if !s.sound() || !farUnder(s.game.Score, s.game.Bound) {
		return s, false, nil
	}
	switch seed := s.better.Seed; s.kind {
	case BehindRival:
		s.better, err = h.play(ctx, h.Rival, m, s.seed, a)
	case Unsteady:
		s.better, err = h.play(ctx, h.Bot, m, seed, a)
		s.better.Seed = seed
	}
	return s, err == nil && farUnder(s.game.Score, s.better.Score), err
}

// bestOf plays a route, and returns it as far as the step at which it is best to stop.
func bestOf(m *mapset.Map, route sim.Route) (best results.Case) {
	game := sim.NewGame(m.Mine)
	for _, move := range route {
		game.Step(move)
		if game.Forget(); game.Score() > best.Score && !game.Outcome().Dead() {
			best.Score, best.Moves = game.Score(), game.Steps()
		}
	}
	best.Route = route[:best.Moves].String()
	return best
}
