// Package arena evaluates cases: it has a bot play a map, here or on another
// machine, and scores the route with sim.
//
// Every case goes to a fresh "bench worker" process, which referees it. Locally
// that gives the bot a guardian that outlives even a kill -9 of the bench; with
// a launcher, the same exchange simply runs behind srun or ssh.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// Case is one game to be played.
type Case struct {
	Map  *mapset.Map
	Seed int
	// Weights, if set, replace the arena's for the built-in bot.
	Weights *heuristic.Weights
	// Values fill further placeholders of a bot's command: "depth" fills {depth}.
	Values map[string]string
	// Stderr, if set, is given the bot's whole standard error when the case ends.
	Stderr io.Writer
}

// Arena plays the cases of one bot under one budget.
type Arena struct {
	// Jobs is how many cases the caller should evaluate at once.
	Jobs int
	// Bot, Budget and Machine describe the arena for a stored run.
	Bot     results.Bot
	Budget  results.Budget
	Machine results.Machine
	// Commit is what the bot is known to have been built from, as in results.Header.
	Commit string
	// Weights are the built-in bot's, unless a case has its own.
	Weights heuristic.Weights
	// Warn hears of retried jobs and unreadable metrics. It is called concurrently, and may be replaced.
	Warn func(message string)

	command    *shell.Command // nil for the built-in bot
	source     source
	limits     referee.Match
	dir        string
	host       results.Host // the bench's own
	launcher   launcher
	files      *botFiles
	remoteBots sync.Map // hashes of the bot by host name
	badMetric  sync.Once
	bounds     sync.Map // upper bounds by map hash
}

// Evaluate plays a case, and may be called concurrently. An error means that there
// is no score: the bot cannot start, the job was lost, or ctx ended. A bot that
// fails in play is a result, not an error.
func (a *Arena) Evaluate(ctx context.Context, c Case) (results.Case, error) {
	j, err := a.job(c)
	if err != nil {
		return results.Case{}, err
	}
	reply, err := a.play(ctx, j, func(cause any) {
		a.Warn(fmt.Sprintf("%s, seed %d: %v; trying again", c.Map.Name, c.Seed, cause))
	})
	if err == nil && c.Stderr != nil {
		_, err = c.Stderr.Write(reply.WholeStderr)
	}
	if err != nil {
		return results.Case{}, err
	}
	if reply.BadMetric != "" {
		a.badMetric.Do(func() {
			a.Warn(fmt.Sprintf("%s, seed %d: cannot keep %.80q; the form is 'metric NAME=NUMBER ...', with up to %d names in a case",
				c.Map.Name, c.Seed, reply.BadMetric, referee.MaxMetrics))
		})
	}
	result := a.score(c, reply.Report)
	result.Host = cmp.Or(reply.Host, a.host)
	result.Metrics, err = results.NewMetrics(reply.Metrics)
	return result, err
}

func (a *Arena) job(c Case) (j job, err error) {
	j = job{Match: a.limits, Dir: a.dir, NeedsDir: a.Bot.Revision != "", Command: a.Bot.Command}
	j.Map, j.KeepStderr = c.Map.Text, c.Stderr != nil
	j.MaxMoves = c.Map.Mine.StepLimit()
	if a.command != nil {
		j.Argv, err = a.command.Argv(a.values(c))
		return j, err
	}
	j.BuiltIn = &a.Weights
	if c.Weights != nil {
		j.BuiltIn = c.Weights
	}
	j.Argv = []string{"-v", "--seed", strconv.Itoa(c.Seed), "--strategy", a.Bot.Strategy, "--memory", strconv.FormatInt(j.Memory, 10)}
	if a.Budget.Nodes > 0 {
		j.Argv = append(j.Argv, "--nodes", strconv.FormatInt(a.Budget.Nodes, 10))
	} else {
		j.Argv = append(j.Argv, "--time", ownTime(j.Match).String())
	}
	if a.Bot.Workers > 0 {
		j.Argv = append(j.Argv, "--workers", strconv.Itoa(a.Bot.Workers))
	}
	return j, nil
}

// ownTime is the built-in bot's clock: the limit, or less if the grace is too
// short for it to answer in.
func ownTime(m referee.Match) time.Duration {
	const answerTime = 250 * time.Millisecond
	return max(m.Time-max(answerTime-m.Grace, 0), (m.Time+1)/2)
}

// WarnOfPlaceholders names each {word} of the bot's command that is neither one
// of the arena's own nor among names, the keys of Case.Values.
func (a *Arena) WarnOfPlaceholders(names ...string) {
	if a.command == nil {
		return
	}
	names = slices.Concat(slices.Sorted(maps.Keys(a.values(Case{}))), names)
	for _, unknown := range a.command.Unfilled(names) {
		a.Warn(fmt.Sprintf("%s is not a placeholder, and goes to the bot as it is; the placeholders are {%s}", unknown, strings.Join(names, "}, {")))
	}
}

func (a *Arena) values(c Case) map[string]string {
	values := map[string]string{
		"seed":  strconv.Itoa(c.Seed),
		"time":  strconv.FormatFloat(a.Budget.Seconds, 'f', -1, 64),
		"nodes": strconv.FormatInt(a.Budget.Nodes, 10),
	}
	maps.Copy(values, c.Values)
	return values
}

var failures = map[referee.Ending]results.Outcome{
	referee.Killed:     results.Killed,
	referee.Crashed:    results.Crashed,
	referee.OverMemory: results.OverMemory,
}

func (a *Arena) score(c Case, report referee.Report) results.Case {
	route, _ := sim.ParseRoute(report.Route)
	game := sim.Play(c.Map.Mine, route)
	played := game.Steps()
	if played < len(report.Route) && report.Route[played] == 'A' {
		played++
	}
	result := results.Case{
		Key:         results.Key{Map: c.Map.Name, Hash: c.Map.Hash, Seed: c.Seed},
		Outcome:     failures[report.Ending],
		Seconds:     math.Round(report.Elapsed.Seconds()*1000) / 1000,
		Memory:      report.Memory,
		Route:       report.Route[:min(played, len(report.Route))],
		Exit:        report.Exit,
		TimedOut:    report.TimedOut,
		Skipped:     report.Skipped,
		SkippedText: report.SkippedText,
		Stderr:      report.Stderr,
	}
	if report.Ending == referee.Answered {
		result.Outcome = results.Outcome(game.Outcome().String())
		result.Score, result.Moves, result.Lambdas = game.Score(), game.Steps(), game.Collected()
	}
	// Only our own bot's proof is believed, and only for the score that we found.
	if summary, ok := bot.ParseSummary(report.Stderr); ok && a.command == nil && !result.Outcome.Failed() && summary.Score == result.Score {
		result.Bound, result.Optimal, result.Nodes = summary.Bound, summary.Optimal, summary.Nodes
		result.Played = summary.Strategies()
		return result
	}
	result.Bound = a.upperBound(c.Map)
	result.Optimal = !result.Outcome.Failed() && result.Score == result.Bound
	return result
}

func (a *Arena) upperBound(m *mapset.Map) int {
	once, _ := a.bounds.LoadOrStore(m.Hash, sync.OnceValue(func() int { return heuristic.UpperBound(m.Mine) }))
	return once.(func() int)()
}

// CutShort reports whether the clock, not the node budget, ended a case, whose
// score then depends on the machine.
func (a *Arena) CutShort(c results.Case) bool {
	return a.Budget.Nodes > 0 && c.Seconds >= (a.limits.Time-time.Millisecond).Seconds()
}
