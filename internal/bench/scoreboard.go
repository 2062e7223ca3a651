package bench

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// scoreboard is a run set against the best known scores and the run before.
// It is also the form of "bench run --json".
type scoreboard struct {
	results.Header
	File  string     `json:"file"`
	Cases []scoreRow `json:"cases"`
	Total int64      `json:"total"`
	// Outcomes counts the cases of each outcome.
	Outcomes map[results.Outcome]int `json:"outcomes"`
	// MeanShare is nil when no map has a positive best known score to measure by.
	MeanShare *float64 `json:"mean_share"`
	LastRun   string   `json:"last_run,omitempty"`
	// NewFailures and LostWins are since LastRun.
	NewFailures []results.Pair `json:"new_failures,omitempty"`
	LostWins    []results.Pair `json:"lost_wins,omitempty"`

	counted   int // cases in MeanShare
	sinceLast *results.Comparison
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
	before, best := results.BestKnown(others), stats.BestKnown(append(slices.Clip(others), run))
	board := &scoreboard{Header: run.Header, File: file, Total: run.Total(), Cases: []scoreRow{}, Outcomes: make(map[results.Outcome]int)}
	if mean, counted := best.MeanShare(run.Cases); counted > 0 {
		board.MeanShare, board.counted = &mean, counted
	}
	last := make(map[results.Key]int)
	if previous := stats.Before(run, others); previous != nil {
		if c, err := results.Compare(previous, run); err == nil {
			board.LastRun, board.NewFailures, board.LostWins, board.sinceLast = previous.Name, c.NewFailures, c.LostWins, c
			for _, pair := range c.Pairs {
				last[pair.Key] = pair.ScoreA
			}
		}
	}
	for _, c := range run.Cases {
		board.Outcomes[c.Outcome]++
		board.Cases = append(board.Cases, scoreRow{Case: c, BestKnown: lookUp(best, c.Hash), before: lookUp(before, c.Hash), Last: lookUp(last, c.Key)})
	}
	return board
}

func lookUp[K comparable](scores map[K]int, key K) *int {
	if score, ok := scores[key]; ok {
		return &score
	}
	return nil
}

func (b *scoreboard) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return writeJSON(w, b)
	}
	b.table().WriteText(w)
	fmt.Fprintln(w)
	for _, line := range b.summary() {
		fmt.Fprintln(w, cli.Printable(line))
	}
	return nil
}

func (b *scoreboard) table() *cli.Table {
	t := cli.NewTable("map", ">seed", ">score", "outcome", ">to bound", ">vs best", ">vs last", ">time", ">memory")
	var vsBest, vsLast gap
	for _, row := range b.Cases {
		bound := number(row.Bound - row.Score)
		if row.Optimal {
			bound = "proved"
		}
		memory := "-"
		if row.Memory > 0 {
			memory = humanize.Bytes(uint64(row.Memory))
		}
		t.Add(row.Map, strconv.Itoa(row.Seed), number(row.Score), describeOutcome(row.Case), bound,
			vsBest.add(row.Score, row.before), vsLast.add(row.Score, row.Last), fmt.Sprintf("%.2fs", row.Seconds), memory)
	}
	t.Add("total", "", number(b.Total), "", "", vsBest.total(), vsLast.total())
	return t
}

// describeOutcome adds what the outcome alone would hide.
func describeOutcome(c results.Case) string {
	var remark string
	switch {
	case c.Outcome == results.Killed || c.Outcome == results.OverMemory:
	case c.Outcome == results.Crashed || c.Route != "":
		remark = c.Exit
	case c.TimedOut:
		remark = "no route in time"
	default:
		remark = "no route"
	}
	if remark == "" {
		return string(c.Outcome)
	}
	return fmt.Sprintf("%s (%s)", c.Outcome, remark)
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
