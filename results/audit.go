package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// Audit returns what Records does, and an error for each case that would have
// been a record if its score could be believed. A score is believed when the
// case's route replays to it, on the map kept beside the run's file. Without
// that map, it need only agree with the case's other numbers.
func Audit(runs []*Run) (records map[string]Record, doubts []error) {
	claims := make(map[string][]claim)
	for _, run := range runs {
		for i := range run.Cases {
			if c := &run.Cases[i]; !c.Outcome.Failed() {
				claims[c.Hash] = append(claims[c.Hash], claim{c, run})
			}
		}
	}
	records = make(map[string]Record, len(claims))
	for hash, rivals := range claims {
		record, rejected := bestBelieved(rivals)
		if doubts = append(doubts, rejected...); record != nil {
			records[hash] = *record
		}
	}
	slices.SortFunc(doubts, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	return records, doubts
}

// claim is a stored case that may be its map's record.
type claim struct {
	*Case
	run *Run
}

// bestBelieved returns the first of the best sound claims on one map, or nil. A
// later claim of the same score adds its proof.
func bestBelieved(claims []claim) (record *Record, doubts []error) {
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.Score, a.Score) })
	mine := keptMine(claims)
	for _, c := range claims {
		if record != nil && (c.Score < record.Score || record.Optimal || !c.Optimal) {
			continue
		}
		switch err := c.verify(mine); {
		case err != nil:
			doubts = append(doubts, fmt.Errorf("run %q: the score %d on %s with seed %d is no record: %w", c.run.Name, c.Score, c.Map, c.Seed, err))
		case record == nil:
			record = &Record{Case: *c.Case, Run: c.run.Name}
		default:
			record.Optimal, record.Bound = true, c.Bound
		}
	}
	return record, doubts
}

// keptMine returns the map of the claims, or nil if none of their stores has it.
func keptMine(claims []claim) *sim.Map {
	tried := map[Store]bool{{}: true}
	for _, c := range claims {
		if tried[c.run.kept] {
			continue
		}
		tried[c.run.kept] = true
		if text, err := c.run.kept.MapText(c.Hash); err == nil {
			mine, _, _ := sim.Parse(c.Map, strings.NewReader(text))
			return mine
		}
	}
	return nil
}

// Flaws warns of missing cases, and of the first case whose score does not agree
// with its other numbers.
func (r *Run) Flaws() (warnings []string) {
	if missing := len(r.Missing()); missing > 0 {
		warnings = append(warnings, fmt.Sprintf("%s is unfinished: it lacks %d of its cases", r.Name, missing))
	}
	for i := range r.Cases {
		c := &r.Cases[i]
		if err := c.verify(nil); err != nil && !c.Outcome.Failed() {
			return append(warnings, fmt.Sprintf("%s is damaged: the score %d on %s with seed %d is wrong: %v", r.Name, c.Score, c.Map, c.Seed, err))
		}
	}
	return warnings
}

var lambdaPoints = map[Outcome]int{Win: sim.WinPoints, Abort: sim.AbortPoints, Crushed: sim.DeathPoints, Drowned: sim.DeathPoints}

// verify says why the score cannot be right. The mine may be nil, and a bound or
// a count of lambdas that the case leaves out is not held against it.
func (c *Case) verify(mine *sim.Map) error {
	if c.Bound != 0 && c.Score > c.Bound {
		return fmt.Errorf("it is above its own bound of %d", c.Bound)
	}
	if mine != nil {
		route, _ := sim.ParseRoute(c.Route)
		if score := sim.Play(mine, route).Score(); score != c.Score {
			return fmt.Errorf("its route scores %d", score)
		}
	} else if score := c.Lambdas*lambdaPoints[c.Outcome] - c.Moves; c.Lambdas != 0 && score != c.Score {
		return fmt.Errorf("its lambdas and moves make %d", score)
	}
	return nil
}
