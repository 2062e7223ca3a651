package stats

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/lambdalifter/lifter/results"
)

// Field is the runs that are worth ranking together, and those that are not.
type Field struct {
	Runs    []*results.Run // oldest first
	Cases   int            // that they all have
	LeftOut []Outsider     // newest first
}

// Outsider is a run that lacks some of a field's cases.
type Outsider struct {
	Run string `json:"run"`
	Has int    `json:"has"` // of those cases
}

// Rivals chooses the runs to rank. A ranking counts only the cases that all its
// runs have, so each further run may cost it cases. Rivals seeks the choice of
// most worth, which is the geometric mean of its maps and cases, times the
// logarithm of its runs. So neither a crowd of small trials nor a pair of runs
// with many seeds displaces the rest. Age only breaks ties.
//
// The search is greedy: it starts from each run's cases in turn, and adds the
// other runs in order of how many of those they have.
func Rivals(runs []*results.Run) Field {
	runs = slices.SortedStableFunc(slices.Values(runs), results.ByAge)
	cohorts, cohortOf, mapOf := findCohorts(runs)
	var best []int
	mostWorth := -1.0
	for _, start := range cohorts {
		overlap := make(map[*cohort]int)
		for _, other := range cohorts {
			overlap[other] = len(other.keep(start.cases))
		}
		common, ranked := start.cases, 0
		for _, other := range slices.SortedStableFunc(slices.Values(cohorts), func(a, b *cohort) int { return cmp.Compare(overlap[b], overlap[a]) }) {
			kept := other.keep(common)
			if len(kept) == 0 {
				continue
			}
			common, ranked = kept, ranked+other.runs
			maps := make(map[string]bool)
			for _, id := range common {
				maps[mapOf[id]] = true
			}
			if worth := math.Sqrt(float64(len(maps))*float64(len(common))) * math.Log(float64(ranked)); worth > mostWorth {
				best, mostWorth = common, worth
			}
		}
	}
	field := Field{Cases: len(best)}
	for i, run := range runs {
		if has := len(cohortOf[i].keep(best)); has == len(best) {
			field.Runs = append(field.Runs, run)
		} else {
			field.LeftOut = slices.Insert(field.LeftOut, 0, Outsider{run.Name, has})
		}
	}
	return field
}

// cohort is the runs that have exactly the same cases, which are known by number.
type cohort struct {
	runs  int
	cases []int
	bits  big.Int
}

// keep returns those of some cases that the cohort has.
func (c *cohort) keep(cases []int) []int {
	return slices.DeleteFunc(slices.Clone(cases), func(id int) bool { return c.bits.Bit(id) == 0 })
}

// findCohorts returns the cohorts from the newest, that of each run, and the hash
// of each case's map.
func findCohorts(runs []*results.Run) (cohorts, cohortOf []*cohort, mapOf []string) {
	ids := make(map[content]int)
	cohortOf = make([]*cohort, len(runs))
	for i, run := range slices.Backward(runs) {
		own := new(cohort)
		for _, c := range run.Cases {
			id, known := ids[contentOf(c.Key)]
			if !known {
				id, ids[contentOf(c.Key)], mapOf = len(mapOf), len(mapOf), append(mapOf, c.Hash)
			}
			if own.bits.Bit(id) == 0 {
				own.cases = append(own.cases, id)
				own.bits.SetBit(&own.bits, id, 1)
			}
		}
		at := slices.IndexFunc(cohorts, func(other *cohort) bool { return other.bits.Cmp(&own.bits) == 0 })
		if at < 0 {
			at, cohorts = len(cohorts), append(cohorts, own)
		}
		cohortOf[i] = cohorts[at]
		cohorts[at].runs++
	}
	return cohorts, cohortOf, mapOf
}

// Omission names the runs that are left out, or is empty if there are none.
func (f Field) Omission() string {
	if len(f.LeftOut) == 0 {
		return ""
	}
	var names []string
	for _, o := range f.LeftOut {
		names = append(names, fmt.Sprintf("%s (has %d)", o.Run, o.Has))
	}
	return fmt.Sprintf("left out for lack of some of the %s: %s", plural(f.Cases, "ranked case"), list(names))
}

// OnCommonCases returns copies of the runs with only the cases that they all have.
func OnCommonCases(runs []*results.Run) []*results.Run {
	rows, _ := commonRows(runs) // It fails only if there are none.
	copies := make([]*results.Run, len(runs))
	for place, run := range runs {
		copies[place] = &results.Run{Header: run.Header, Cases: make([]results.Case, len(rows))}
		for i, r := range rows {
			copies[place].Cases[i] = *r[place]
		}
	}
	return copies
}
