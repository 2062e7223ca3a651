package bench

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// scoreboard is a run set against the best known scores and the last comparable
// run. It is also the form of "bench run --json".
type scoreboard struct {
	results.Header
	File  string     `json:"file"`
	Cases []scoreRow `json:"cases"`
	Total int64      `json:"total"`
	// MeanShare is nil when no map has a positive best known score.
	MeanShare *float64 `json:"mean_share"`
	LastRun   string   `json:"last_run,omitempty"`

	counted int // cases in MeanShare
}

type scoreRow struct {
	results.Case
	BestKnown *int `json:"best_known"`
	Last      *int `json:"last"`
	// before is the best known score without this run, so a new record shows.
	before *int
}

func newScoreboard(run *results.Run, stored []*results.Run, file string) *scoreboard {
	others := slices.DeleteFunc(stored, func(other *results.Run) bool { return other.Name == run.Name })
	before, best := results.BestKnown(others), results.BestKnown(append(slices.Clip(others), run))
	board := &scoreboard{Header: run.Header, File: file, Total: run.Total(), Cases: []scoreRow{}}
	if mean, counted := best.MeanShare(run.Cases); counted > 0 {
		board.MeanShare, board.counted = &mean, counted
	}
	last := make(map[results.Key]int)
	if previous := lastComparable(run, others); previous != nil {
		board.LastRun, last = previous.Name, scores(previous)
	}
	for _, c := range run.Cases {
		row := scoreRow{Case: c, BestKnown: lookUp(best, c.Hash), before: lookUp(before, c.Hash), Last: lookUp(last, c.Key)}
		if row.Last == nil {
			row.Last = lookUp(last, byContent(c.Key))
		}
		board.Cases = append(board.Cases, row)
	}
	return board
}

func lookUp[K comparable](scores map[K]int, key K) *int {
	if score, ok := scores[key]; ok {
		return &score
	}
	return nil
}

func byContent(key results.Key) results.Key { return results.Key{Hash: key.Hash, Seed: key.Seed} }

// scores indexes a run by case, and by content alone for maps that were renamed.
func scores(run *results.Run) map[results.Key]int {
	all := make(map[results.Key]int)
	for _, c := range run.Cases {
		all[c.Key], all[byContent(c.Key)] = c.Score, c.Score
	}
	return all
}

// lastComparable returns the latest earlier run with the same time or node
// budget that has all of run's cases, or else the latest that has any.
func lastComparable(run *results.Run, others []*results.Run) *results.Run {
	var partial *results.Run
	for _, other := range slices.Backward(others) {
		a, b := other.Budget, run.Budget
		if other.Started.After(run.Started) || a.Nodes != b.Nodes || a.Nodes == 0 && a.Seconds != b.Seconds {
			continue
		}
		known, shared := scores(other), 0
		for _, c := range run.Cases {
			if _, ok := known[byContent(c.Key)]; ok {
				shared++
			}
		}
		if shared > 0 && shared == len(run.Cases) {
			return other
		}
		if shared > 0 && partial == nil {
			partial = other
		}
	}
	return partial
}

func (b *scoreboard) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return writeJSON(w, b)
	}
	b.write(w)
	return nil
}

func (b *scoreboard) write(w io.Writer) {
	t := cli.NewTable("map", ">seed", ">score", "outcome", ">to bound", ">vs best", ">vs last", ">time", ">memory")
	var vsBest, vsLast gap
	wins, proved := 0, 0
	for _, row := range b.Cases {
		bound := number(row.Bound - row.Score)
		if row.Optimal {
			bound = "proved"
			proved++
		}
		if row.Outcome == results.Win {
			wins++
		}
		memory := "-"
		if row.Memory > 0 {
			memory = humanize.Bytes(uint64(row.Memory))
		}
		t.Add(row.Map, strconv.Itoa(row.Seed), number(row.Score), string(row.Outcome), bound,
			vsBest.add(row.Score, row.before), vsLast.add(row.Score, row.Last), fmt.Sprintf("%.2fs", row.Seconds), memory)
	}
	t.Add("total", "", number(b.Total), "", "", vsBest.total(), vsLast.total())
	t.WriteText(w)

	fmt.Fprintf(w, "\n%s: %d won, %d proved optimal. Budget: %s.\n", count(len(b.Cases), "case"), wins, proved, b.Budget)
	switch {
	case b.MeanShare == nil:
		fmt.Fprintln(w, "Mean share of best known: none, since no map has a positive best known score.")
	case b.counted < len(b.Cases):
		fmt.Fprintf(w, "Mean share of best known: %s, without %s whose best known score is not positive.\n", percent(*b.MeanShare), count(len(b.Cases)-b.counted, "case"))
	default:
		fmt.Fprintf(w, "Mean share of best known: %s.\n", percent(*b.MeanShare))
	}
	if b.LastRun != "" {
		fmt.Fprintf(w, "Last comparable run: %s.\n", cli.Printable(b.LastRun))
	}
	fmt.Fprintf(w, "Saved as %s in %s\n", b.Name, b.File)
}

// gap sums a column of differences. A total is shown only if it covers every row.
type gap struct {
	sum     int64
	partial bool
}

func (g *gap) add(score int, reference *int) string {
	if reference == nil {
		g.partial = true
		return "-"
	}
	g.sum += int64(score - *reference)
	return signed(score - *reference)
}

func (g *gap) total() string {
	if g.partial {
		return "-"
	}
	return signed(g.sum)
}
