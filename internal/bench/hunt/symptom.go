package hunt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// Kind is a way of going wrong.
type Kind string

// The kinds.
const (
	Crashed     Kind = "crashed"
	Killed      Kind = "killed"
	OverMemory  Kind = "over-memory"
	NoRoute     Kind = "no-route"
	WrongScore  Kind = "wrong-score" // the bot reported a score that its route does not get
	Crushed     Kind = "crushed"
	Drowned     Kind = "drowned"
	Overshot    Kind = "overshot" // stopping earlier on the same route scores more
	Late        Kind = "late"
	BehindRival Kind = "behind-rival"
	BehindRoute Kind = "behind-route" // that is known from how the mine was made
	Unsteady    Kind = "unsteady"     // far behind itself on another seed
)

// Kinds has the gravest first.
var Kinds = []Kind{Crashed, Killed, OverMemory, NoRoute, WrongScore, Crushed, Drowned, Overshot, Late, BehindRival, BehindRoute, Unsteady}

func (k Kind) rank() int { return slices.Index(Kinds, k) }

func (k Kind) comparative() bool { return k == BehindRival || k == BehindRoute || k == Unsteady }

// mayBeLuck reports whether a busy machine could cause one sighting.
func (k Kind) mayBeLuck() bool { return k == Late || k.comparative() }

// leastGap keeps a few steps on a tiny mine from counting as far.
const leastGap = sim.DeathPoints

// farUnder reports whether a score is less than half of a positive other one.
func farUnder(score, other int) bool {
	return other >= leastGap && score < other-score && other-score >= leastGap
}

// symptom is what two failures share if they are the same.
type symptom struct {
	kind  Kind
	cause string // of a crash, without what differs from mine to mine
}

var particulars = regexp.MustCompile(`'[^']*'|"[^"]*"|0x[\da-f]+|-?\d+`)

func causeOf(game results.Case) string {
	return fmt.Sprintf("%s %.60s", game.Exit, particulars.ReplaceAllString(referee.Cause(game.Stderr), ""))
}

// sighting is one game that went wrong.
type sighting struct {
	symptom
	m      *mapset.Map
	origin string
	seed   int
	game   results.Case
	better results.Case // what a comparative kind is behind
	// fails of plays went wrong in this way.
	fails, plays int
}

func (s sighting) believed() bool { return s.fails > 1 || !s.kind.mayBeLuck() }

func (s sighting) route() sim.Route {
	route, _ := sim.ParseRoute(s.game.Route)
	return route
}

// sound reports whether the bot gave a route that the robot survives.
func (s sighting) sound() bool {
	kind := Kind(s.game.Outcome)
	// A last lambda may be worth dying for.
	return s.game.Route != "" && !s.game.Outcome.Failed() && (kind != Crushed && kind != Drowned || s.game.Optimal)
}

func (s sighting) ifBehind(kind Kind) []sighting {
	if s.symptom = (symptom{kind: kind}); s.sound() && farUnder(s.game.Score, s.better.Score) {
		return []sighting{s}
	}
	return nil
}

// evident returns the failures that a game shows by itself.
func (h *hunter) evident(s sighting) (seen []sighting) {
	see := func(kind Kind) {
		if s.symptom = (symptom{kind: kind}); kind == Crashed {
			s.cause = causeOf(s.game)
		}
		seen = append(seen, s)
	}
	game := s.game
	switch {
	case game.Outcome.Failed():
		see(Kind(game.Outcome))
		return seen
	case game.Route == "":
		see(NoRoute)
		return seen
	case !s.sound():
		see(Kind(game.Outcome))
	case bestOf(s.m, s.route()).Score > game.Score:
		see(Overshot)
	}
	if game.Exit != "" && !game.TimedOut {
		see(Crashed)
	}
	if arena.Misreported(game) {
		see(WrongScore)
	}
	if h.Late > 0 && game.Seconds > h.Late.Seconds() {
		see(Late)
	}
	return seen
}

// sentence says what happened.
func (s sighting) sentence() string {
	game := s.game
	switch s.kind {
	case WrongScore:
		reported, _ := arena.ReportedScore(game)
		return fmt.Sprintf("reported a score of %s, but its route gets %d: %s", reported, game.Score, s.ending())
	case Crushed, Drowned:
		return s.ending()
	case Overshot:
		best := bestOf(s.m, s.route())
		return fmt.Sprintf("scored %d, but would have had %d by stopping after %d of its %d steps", game.Score, best.Score, best.Moves, game.Moves)
	case Late:
		return fmt.Sprintf("took %.2f s to answer", game.Seconds)
	case BehindRival:
		return fmt.Sprintf("scored %d, where its rival gets %d", game.Score, s.better.Score)
	case BehindRoute:
		return fmt.Sprintf("scored %d, where a known route gets %d", game.Score, s.better.Score)
	case Unsteady:
		return fmt.Sprintf("scored %d with seed %d, but %d with seed %d", game.Score, s.seed, s.better.Score, s.better.Seed)
	}
	if faults := arena.Faults(game); len(faults) > 0 {
		return strings.TrimSuffix(faults[0].Kind+": "+faults[0].Detail, ": ")
	}
	return string(s.kind)
}

// ending says how the route ends by the rules.
func (s sighting) ending() string {
	if death := explain.FatalityOf(s.m.Mine, s.route()); death != nil {
		return death.String()
	}
	verb := "stopped"
	if sim.Play(s.m.Mine, s.route()).Outcome() == sim.Win {
		verb = "won"
	}
	return fmt.Sprintf("%s at step %d with %d of %d lambdas", verb, s.game.Moves, s.game.Lambdas, s.m.Mine.Lambdas())
}
