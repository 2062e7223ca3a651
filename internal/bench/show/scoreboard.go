package show

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/results"
)

// Scoreboard is a run set against the best known scores and the run before.
// It is also the form of "bench run --json".
type Scoreboard struct {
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

// NewScoreboard sets a run, which is stored in file, against all the stored ones.
func NewScoreboard(run *results.Run, stored []*results.Run, file string) *Scoreboard {
	others := slices.DeleteFunc(slices.Clone(stored), func(other *results.Run) bool { return other.Name == run.Name })
	known := results.NewKnown(others...)
	before := known.Highest()
	known.Add(run)
	best := known.Independent()
	board := &Scoreboard{Header: run.Header, File: file, Total: run.Total(), Cases: []scoreRow{}, Outcomes: make(map[results.Outcome]int)}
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
		board.Cases = append(board.Cases, scoreRow{Case: c, BestKnown: LookUp(best, c.Hash), before: LookUp(before, c.Hash), Last: LookUp(last, c.Key)})
	}
	return board
}

// LookUp returns nil for a score that is not known, which JSON shows as null.
func LookUp[K comparable](scores map[K]int, key K) *int {
	if score, ok := scores[key]; ok {
		return &score
	}
	return nil
}

// Write prints a row for each case, or for each map if there are several seeds, and a summary.
func (b *Scoreboard) Write(w io.Writer) {
	if b.Seeds > 1 {
		b.mapTable().WriteText(w)
	} else {
		b.caseTable().WriteText(w)
	}
	fmt.Fprintln(w)
	b.WriteSummary(w)
}

// WriteSummary prints only the lines under the table.
func (b *Scoreboard) WriteSummary(w io.Writer) { Lines(w, b.summary()) }

// mapTable sets each map's mean against the best known score and the last run's mean.
func (b *Scoreboard) mapTable() *cli.Table {
	t := cli.NewTable("map", ">seeds", ">mean", ">worst", ">best", ">wins", ">vs best", ">vs last", "losses")
	var means, worsts, bests int64
	var vsBest, vsLast gap
	for rows := b.Cases; len(rows) > 0; {
		n := 1
		for n < len(rows) && rows[n].Map == rows[0].Map {
			n++
		}
		var scores, lasts []int
		outcomes := make(map[results.Outcome]int)
		for _, row := range rows[:n] {
			scores = append(scores, row.Score)
			outcomes[row.Outcome]++
			if row.Last != nil {
				lasts = append(lasts, *row.Last)
			}
		}
		var last *int
		if len(lasts) == n {
			last = new(meanOf(lasts))
		}
		mean, worst, best := meanOf(scores), slices.Min(scores), slices.Max(scores)
		means, worsts, bests = means+int64(mean), worsts+int64(worst), bests+int64(best)
		t.Add(rows[0].Map, Number(n), Number(mean), Number(worst), Number(best), Number(outcomes[results.Win]),
			vsBest.add(mean, rows[0].before), vsLast.add(mean, last), strings.Join(losses(outcomes), ", "))
		rows = rows[n:]
	}
	t.Add("total", "", Number(means), Number(worsts), Number(bests), Number(b.Outcomes[results.Win]), vsBest.total(), vsLast.total())
	return t
}

func meanOf(scores []int) int {
	var sum float64
	for _, score := range scores {
		sum += float64(score)
	}
	return int(math.Round(sum / float64(len(scores))))
}

func (b *Scoreboard) caseTable() *cli.Table {
	t := cli.NewTable("map", ">seed", ">score", "outcome", ">to bound", ">vs best", ">vs last", ">time", ">memory")
	var vsBest, vsLast gap
	for _, row := range b.Cases {
		bound := Number(row.Bound - row.Score)
		if row.Optimal {
			bound = "proved"
		}
		memory := "-"
		if row.Memory > 0 {
			memory = humanize.Bytes(uint64(row.Memory))
		}
		t.Add(row.Map, strconv.Itoa(row.Seed), Number(row.Score), describeOutcome(row.Case), bound,
			vsBest.add(row.Score, row.before), vsLast.add(row.Score, row.Last), fmt.Sprintf("%.2fs", row.Seconds), memory)
	}
	t.Add("total", "", Number(b.Total), "", "", vsBest.total(), vsLast.total())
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
	return Signed(score - *reference)
}

func (g *gap) total() string {
	if g.partial {
		return "-"
	}
	return Signed(g.sum)
}
