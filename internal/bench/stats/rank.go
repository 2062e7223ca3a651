package stats

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/results"
)

// Ranking orders runs on the cases that they all have.
type Ranking struct {
	Maps      int        `json:"maps"`
	Cases     int        `json:"cases"`
	Standings []Standing `json:"runs"` // highest total first
	Warnings  []string   `json:"warnings"`
}

// Standing is one run in a ranking.
type Standing struct {
	// Place counts from 1, and is shared by equal totals.
	Place int `json:"place"`
	Summary
	// MeanRank is the mean of the run's places on the maps, each judged by its
	// total over the seeds. Runs that tie on a map divide their places.
	MeanRank float64 `json:"mean_rank"`
	// MapsWon counts the maps on which it scored more than every other run.
	MapsWon int `json:"maps_won"`
}

// Rank ranks one or more runs. It fails if they have no case in common.
func Rank(runs []*results.Run, best results.Best) (*Ranking, error) {
	rows, err := commonRows(runs)
	if err != nil {
		return nil, err
	}
	byMap := groupByMap(rows)
	standings := make([]Standing, len(runs))
	totals := make([]int64, len(runs))
	for _, rows := range byMap {
		for i := range totals {
			totals[i] = totalOf(rows, i)
		}
		for i, total := range totals {
			ahead, level := aheadAndLevel(total, totals)
			standings[i].MeanRank += float64(ahead) + float64(1+level)/2
			if ahead == 0 && level == 1 {
				standings[i].MapsWon++
			}
		}
	}
	for i, run := range runs {
		standings[i].Summary = summarize(run.Name, i, byMap, best)
		standings[i].MeanRank /= float64(len(byMap))
		totals[i] = standings[i].Total
	}
	for i, total := range totals {
		ahead, _ := aheadAndLevel(total, totals)
		standings[i].Place = ahead + 1
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.MeanRank, b.MeanRank))
	})
	return &Ranking{Maps: len(byMap), Cases: len(rows), Standings: standings, Warnings: setupWarnings(runs, len(rows))}, nil
}

// aheadAndLevel counts the totals that exceed own, and those that equal it.
func aheadAndLevel(own int64, totals []int64) (ahead, level int) {
	for _, total := range totals {
		if total > own {
			ahead++
		} else if total == own {
			level++
		}
	}
	return ahead, level
}
