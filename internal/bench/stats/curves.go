package stats

import (
	"maps"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/results"
)

// MostCurves is how many bots are set side by side. Each build is a bot, so they add up.
const MostCurves = 8

// Unit is what a budget counts.
type Unit string

// The units. Under a budget of nodes the time is only a guard.
const (
	Seconds Unit = "seconds"
	Nodes   Unit = "nodes"
)

// Measure returns the unit and the amount of a budget.
func Measure(b results.Budget) (Unit, float64) {
	if b.Nodes > 0 {
		return Nodes, float64(b.Nodes)
	}
	return Seconds, b.Seconds
}

// Format writes an amount, as in "100ms" or "1,000 nodes".
func (u Unit) Format(amount float64) string {
	if u == Nodes {
		return humanize.Commaf(amount) + " " + string(Nodes)
	}
	if amount >= 1 {
		return humanize.Ftoa(amount) + "s"
	}
	return time.Duration(amount * float64(time.Second)).Round(time.Microsecond).String()
}

// Curves is score against budget for some bots, on the cases that all their runs have.
type Curves struct {
	Unit    Unit      `json:"unit"`
	Budgets []float64 `json:"budgets"` // rising
	Maps    int       `json:"maps"`
	Cases   int       `json:"cases"`
	Bots    []Curve   `json:"bots"` // from the one that played last
	// OlderBots counts those beyond MostCurves.
	OlderBots int `json:"older_bots"`
}

// Curve is one bot's latest run at each budget.
type Curve struct {
	Bot string `json:"bot"`
	// Points follow Curves.Budgets, with nil where the bot has no run.
	Points []*Summary `json:"points"`
}

// FindCurves returns the curves of each unit, from the runs that Rivals chooses
// among those of the bots that had several budgets.
func FindCurves(runs []*results.Run, best results.Best) (found []*Curves) {
	for _, unit := range []Unit{Seconds, Nodes} {
		var swept []*results.Run
		for _, s := range sweeps(runs, unit) {
			swept = append(swept, s.runs...)
		}
		if curves := NewCurves(Rivals(swept).Runs, unit, best); curves != nil {
			found = append(found, curves)
		}
	}
	return found
}

// CurvesBeside returns the curves of some runs with several budgets, and of the other
// stored bots that finished the same cases. It returns nil for a single budget.
func CurvesBeside(played, stored []*results.Run) *Curves {
	unit, _ := Measure(played[0].Budget)
	if len(sweeps(played, unit)) == 0 {
		return nil
	}
	alike := slices.DeleteFunc(slices.Clone(stored), func(run *results.Run) bool {
		return slices.Contains(results.Partners(run, played[0]), nil)
	})
	return NewCurves(alike, unit, results.NewKnown(stored...).Independent())
}

// NewCurves returns nil unless some bot had several budgets in the unit, and the
// runs of all such bots have a case in common.
func NewCurves(runs []*results.Run, unit Unit, best results.Best) *Curves {
	bots := sweeps(runs, unit)
	if len(bots) == 0 {
		return nil
	}
	c := &Curves{Unit: unit, OlderBots: max(len(bots)-MostCurves, 0)}
	bots = bots[:len(bots)-c.OlderBots]
	var shown []*results.Run
	for _, s := range bots {
		shown, c.Budgets = slices.AppendSeq(shown, maps.Values(s.latest)), slices.AppendSeq(c.Budgets, maps.Keys(s.latest))
	}
	slices.SortStableFunc(shown, results.ByAge)
	rows, err := commonRows(shown)
	if err != nil {
		return nil
	}
	byMap, names := groupByMap(rows), BotNames(shown)
	slices.Sort(c.Budgets)
	c.Budgets, c.Maps, c.Cases = slices.Compact(c.Budgets), len(byMap), len(rows)
	for _, s := range bots {
		curve := Curve{Bot: names[s.runs[0]], Points: make([]*Summary, len(c.Budgets))}
		for amount, run := range s.latest {
			curve.Points[slices.Index(c.Budgets, amount)] = new(summarize(run.Name, slices.Index(shown, run), byMap, best))
		}
		c.Bots = append(c.Bots, curve)
	}
	return c
}

// sweep is the runs of one bot, newest first.
type sweep struct {
	runs   []*results.Run
	latest map[float64]*results.Run // by budget
}

// sweeps returns the bots that had several budgets in a unit, from the one that played last.
func sweeps(runs []*results.Run, unit Unit) (found []*sweep) {
	names, byBot := BotNames(runs), make(map[string]*sweep)
	for _, run := range slices.Backward(slices.SortedStableFunc(slices.Values(runs), results.ByAge)) {
		own, amount := Measure(run.Budget)
		if own != unit || amount <= 0 {
			continue
		}
		s := byBot[names[run]]
		if s == nil {
			s = &sweep{latest: make(map[float64]*results.Run)}
			byBot[names[run]], found = s, append(found, s)
		}
		if s.runs = append(s.runs, run); s.latest[amount] == nil {
			s.latest[amount] = run
		}
	}
	return slices.DeleteFunc(found, func(s *sweep) bool { return len(s.latest) < 2 })
}
