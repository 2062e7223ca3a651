package runs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/results"
)

// History is the stored runs and each map's record. It is also the form of "bench history --json".
type History struct {
	Runs    []PastRun        `json:"runs"`
	Records []results.Record `json:"records"`
}

// PastRun sums up one run.
type PastRun struct {
	Name      string         `json:"name"`
	Started   time.Time      `json:"started"`
	Note      string         `json:"note,omitempty"`
	Bot       results.Bot    `json:"bot"`
	Commit    string         `json:"commit,omitempty"`
	Budget    results.Budget `json:"budget"`
	Maps      int            `json:"maps"`
	Cases     int            `json:"cases"`
	Planned   int            `json:"planned"`
	Total     int64          `json:"total"`
	MeanShare *float64       `json:"mean_share"`
	// ShareCases counts the cases in MeanShare.
	ShareCases int `json:"share_cases"`
	// Before is the run that Verdict sets this one against.
	Before  string          `json:"before,omitempty"`
	Verdict results.Verdict `json:"verdict,omitempty"`
}

// NewHistory keeps only the records of the maps that fit one of names, if there are any.
func NewHistory(loaded []*results.Run, names []string, warn func(string)) (*History, error) {
	h := &History{Runs: []PastRun{}, Records: []results.Record{}}
	best := results.NewKnown(loaded...).Independent()
	named := make(map[string]bool) // by content, since one mine may have several names
	unknown := slices.Clone(names)
	for _, run := range loaded {
		past := PastRun{
			Name: run.Name, Started: run.Started, Note: run.Note, Bot: run.Bot, Commit: run.Commit, Budget: run.Budget,
			Maps: len(run.Maps), Cases: len(run.Cases), Planned: len(run.Plan()), Total: run.Total(),
		}
		if mean, counted := best.MeanShare(run.Cases); counted > 0 {
			past.MeanShare, past.ShareCases = &mean, counted
		}
		if before := stats.Before(run, loaded); before != nil {
			c, err := results.Compare(before, run)
			if err != nil {
				return nil, err
			}
			past.Before, past.Verdict = before.Name, c.Verdict
		}
		h.Runs = append(h.Runs, past)
		for _, m := range run.Maps {
			fits := func(name string) bool { return name == m.Name || mapset.Match(name, m.Name) }
			if slices.ContainsFunc(names, fits) {
				named[m.Hash] = true
				unknown = slices.DeleteFunc(unknown, fits)
			}
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("no stored run has a map named %q", unknown[0])
	}
	records, doubts := results.Audit(loaded)
	for _, doubt := range doubts {
		warn(doubt.Error())
	}
	for _, record := range records {
		if len(names) == 0 || named[record.Hash] {
			h.Records = append(h.Records, record)
		}
	}
	order := mapset.NaturalOrder()
	slices.SortFunc(h.Records, func(a, b results.Record) int {
		return cmp.Or(order(a.Map, b.Map), cmp.Compare(a.Hash, b.Hash))
	})
	return h, nil
}
