package report

import (
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// mostContests keeps the page quick. Beyond it, only the first runs of the
// ranking can be chosen to measure the others against.
const mostContests = 400

// longestBot is how many characters of a bot's name stand under that of its run.
const longestBot = 60

// ranking is the runs that "bench rank" would choose. It has no Ranking if no two
// runs have a case in common.
type ranking struct {
	*stats.Ranking
	Omission string
	// Players says by run name which bot played, and with what budget if the runs differ in that.
	Players map[string]string
	// Kinds are the groups of maps that each of Yardsticks has a figure for.
	Kinds      []stats.Group
	Yardsticks []yardstick
}

// yardstick is a ranked run with each of the others set against it.
type yardstick struct {
	Run      string
	Contests []contest
}

// contest is one run against a yardstick, on each kind of map.
type contest struct {
	Run    string
	Groups []stats.Group
}

// newRanking returns nil if there are fewer than two runs.
func newRanking(columns []*column, features stats.FeatureFinder, best results.Best) *ranking {
	if len(columns) < 2 {
		return nil
	}
	field := stats.Rivals(runsOf(columns))
	if len(field.Runs) < 2 || field.Cases == 0 {
		return new(ranking)
	}
	found := &ranking{Omission: field.Omission(), Players: players(columns)}
	found.Ranking, _ = stats.Rank(field.Runs, best) // It fails only if no case is common.
	byName := make(map[string]*results.Run)
	for _, run := range stats.OnCommonCases(field.Runs) {
		byName[run.Name] = run
	}
	for _, chosen := range found.Standings[:min(len(byName), max(mostContests/len(byName), 1))] {
		y := yardstick{Run: chosen.Run}
		for _, other := range found.Standings {
			if other.Run != chosen.Run {
				found.Kinds = byKind(byName[chosen.Run], byName[other.Run], features, best)
				y.Contests = append(y.Contests, contest{other.Run, found.Kinds})
			}
		}
		found.Yardsticks = append(found.Yardsticks, y)
	}
	return found
}

func players(columns []*column) map[string]string {
	budgetsDiffer := slices.ContainsFunc(columns, func(c *column) bool { return budgetOf(c) != budgetOf(columns[0]) })
	players := make(map[string]string)
	for _, c := range columns {
		if players[c.Name] = shorten(c.BotName, longestBot); budgetsDiffer {
			players[c.Name] += " · " + budgetOf(c)
		}
	}
	return players
}

// byKind sets b against a on all their cases, and then by size and by feature.
func byKind(a, b *results.Run, features stats.FeatureFinder, best results.Best) []stats.Group {
	// Neither call fails for runs with a case in common.
	sample, _ := stats.NewSample([]*results.Run{a, b}, best, features)
	groups := []stats.Group{sample.All()}
	for _, split := range []string{"size", "feature"} {
		tables, _ := sample.By(split)
		for _, g := range tables[0].Groups {
			if !slices.ContainsFunc(groups, func(other stats.Group) bool { return other.Name == g.Name }) {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// Shade returns the class of a relative difference's colour.
func (contest) Shade(c *stats.Change) string {
	const slight, large, huge = 0.01, 0.1, 0.25
	switch mean := c.Relative.Mean; {
	case mean <= -huge:
		return "grade5"
	case mean <= -large:
		return "grade4"
	case mean <= -slight:
		return "grade3"
	case mean >= large:
		return "grade0"
	case mean >= slight:
		return "grade1"
	}
	return ""
}
