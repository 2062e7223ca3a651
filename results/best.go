package results

// Record is the best stored case on a map, and the run that first reached it.
type Record struct {
	Case
	Run string `json:"run"`
}

// Records returns the record of each map in runs, by content hash. Runs should
// be oldest first. A case in which the bot failed is no record, and nor is one
// that Audit doubts.
func Records(runs []*Run) map[string]Record {
	records, _ := Audit(runs)
	return records
}

// Best holds the best known score of each map, by content hash.
type Best map[string]int

// MeanShare returns the mean of score over best known score, and the number of
// cases that it covers: those whose best known score is positive.
func (b Best) MeanShare(cases []Case) (mean float64, counted int) {
	for _, c := range cases {
		if best := b[c.Hash]; best > 0 {
			mean += float64(c.Score) / float64(best)
			counted++
		}
	}
	return mean / float64(max(counted, 1)), counted
}
