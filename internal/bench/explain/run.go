package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// RunLosses is the explanation of a whole run.
type RunLosses struct {
	Run   string  `json:"run"`
	Score int     `json:"score"`
	Best  Account `json:"best"`
	Bound Account `json:"bound"`
	// Cases come in the order of their gaps, the widest first.
	Cases []CaseLosses `json:"cases"`
}

// CaseLosses is one case's part of that.
type CaseLosses struct {
	Map     string          `json:"map"`
	Seed    int             `json:"seed"`
	Score   int             `json:"score"`
	Outcome results.Outcome `json:"outcome"`
	Best    Account         `json:"best"`
	Bound   Account         `json:"bound"`
	Win     *Win            `json:"win,omitempty"` // nil if the bot failed
}

// BestOf returns a look-up, by a map's hash, of its best known result or nil.
func BestOf(runs []*results.Run) func(hash string) *Best {
	records, published := results.Records(runs), results.NewKnown().Highest()
	return func(hash string) *Best {
		score, known := published[hash]
		if record, stored := records[hash]; stored && (!known || record.Score >= score) {
			route, _ := sim.ParseRoute(record.Route)
			return &Best{Score: record.Score, Route: route, Optimal: record.Optimal}
		}
		if known {
			return &Best{Score: score}
		}
		return nil
	}
}

func explainCase(ctx context.Context, m *sim.Map, c results.Case, o Options) (CaseLosses, error) {
	route, _ := sim.ParseRoute(c.Route)
	if o.Best == nil {
		o.Best = &Best{} // stopping at once scores 0
	}
	o.Quick = o.Quick || c.Outcome.Failed()
	r, err := Route(ctx, m, route, o)
	if err != nil {
		return CaseLosses{}, err
	}
	if c.Outcome.Failed() {
		return CaseLosses{c.Map, c.Seed, 0, c.Outcome, r.Best.Forfeit(), r.Bound.Forfeit(), nil}, nil
	}
	win := r.Win
	win.Prefix, win.Route = "", "" // they can be as long as the run itself
	return CaseLosses{c.Map, c.Seed, r.Score, results.Outcome(r.Outcome), *r.Best, r.Bound, &win}, nil
}

// RunOptions say how to explain a stored run.
type RunOptions struct {
	// Store has the maps, and Best is from BestOf.
	Store results.Store
	Best  func(hash string) *Best
	Quick bool
	// Step is called after each case, concurrently.
	Step func()
	Warn func(message string)
}

// Run explains some cases of the named run. It leaves out, with a warning, those whose map cannot be found.
func Run(ctx context.Context, name string, cases []results.Case, o RunOptions) (RunLosses, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores.Granted())
	explained := make([]CaseLosses, len(cases))
	var ref results.Map
	var m *mapset.Map
	for i, c := range cases {
		if next := (results.Map{Name: c.Map, Hash: c.Hash}); next != ref {
			var err error
			ref = next
			if m, err = mapset.Find(o.Store, ref); err != nil {
				o.Warn(fmt.Sprintf("leaving out %s: %v", c.Map, err))
			}
		}
		if m == nil {
			o.Step()
			continue
		}
		mine := m.Mine
		group.Go(func() (err error) {
			defer o.Step()
			explained[i], err = explainCase(ctx, mine, c, Options{Best: o.Best(c.Hash), Quick: o.Quick})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return RunLosses{}, err
	}
	losses := RunLosses{Run: name, Cases: slices.DeleteFunc(explained, func(c CaseLosses) bool { return c.Outcome == "" })}
	if len(losses.Cases) == 0 {
		return losses, fmt.Errorf("none of the maps of run %q can be found", name)
	}
	slices.SortStableFunc(losses.Cases, func(a, b CaseLosses) int { return cmp.Or(b.Best.Gap-a.Best.Gap, b.Bound.Gap-a.Bound.Gap) })
	for _, c := range losses.Cases {
		losses.Score += c.Score
		losses.Best.Add(c.Best)
		losses.Bound.Add(c.Bound)
	}
	return losses, nil
}
