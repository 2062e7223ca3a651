package results

// Pair is one map and seed in both runs, under its name in B.
type Pair struct {
	Key
	ScoreA   int     `json:"score_a"`
	ScoreB   int     `json:"score_b"`
	OutcomeA Outcome `json:"outcome_a"`
	OutcomeB Outcome `json:"outcome_b"`
	// LostRoute says that B ended without printing a move, where A's route scored.
	LostRoute bool `json:"lost_route,omitempty"`
	// Replays is B's, if it failed and the case was played again.
	Replays Replays `json:"replays,omitzero"`
	// Bound is the looser of the two cases' bounds.
	Bound int `json:"-"`
	// Relative is the difference divided by the map's scale; see Scales.
	Relative float64 `json:"-"`

	foundRoute bool // LostRoute, the other way round
	flakyA     bool // A failed, and then did not when the case was played again
}

// Difference returns B's score minus A's.
func (p Pair) Difference() int { return p.ScoreB - p.ScoreA }

// Changed reports whether the score or the outcome differs.
func (p Pair) Changed() bool { return p.ScoreA != p.ScoreB || p.OutcomeA != p.OutcomeB }

// Partners returns, for each case of b, the case of a on the same mine and seed, or
// nil. It uses each case at most once. Where a mine appears under several names,
// equal names are matched first.
func Partners(a, b *Run) []*Case {
	places := make(map[Key]int, len(b.Cases))
	for i := range b.Cases {
		places[b.Cases[i].Key] = i
	}
	partners := make([]*Case, len(b.Cases))
	renamed := make(map[Key][]*Case) // by hash and seed alone
	for i := range a.Cases {
		c := &a.Cases[i]
		if place, ok := places[c.Key]; ok {
			partners[place] = c
		} else {
			content := Key{Hash: c.Hash, Seed: c.Seed}
			renamed[content] = append(renamed[content], c)
		}
	}
	for i, c := range b.Cases {
		if content := (Key{Hash: c.Hash, Seed: c.Seed}); partners[i] == nil && len(renamed[content]) > 0 {
			partners[i], renamed[content] = renamed[content][0], renamed[content][1:]
		}
	}
	return partners
}

func pair(a, b *Run) (pairs []Pair) {
	for i, partner := range Partners(a, b) {
		if c := &b.Cases[i]; partner != nil {
			pairs = append(pairs, Pair{
				Key: c.Key, ScoreA: partner.Score, ScoreB: c.Score, OutcomeA: partner.Outcome, OutcomeB: c.Outcome,
				LostRoute: lostRoute(partner, c), foundRoute: lostRoute(c, partner), Replays: c.Replays, flakyA: partner.Replays.recovered(),
				Bound: max(partner.Bound, c.Bound),
			})
		}
	}
	return pairs
}

func lostRoute(before, after *Case) bool {
	return after.Route == "" && after.Score == 0 && !after.Outcome.Failed() && before.Route != "" && before.Score > 0
}

// groupByContent returns the pairs of each map.
func groupByContent(pairs []Pair) [][]*Pair {
	var groups [][]*Pair
	index := make(map[string]int)
	for i, p := range pairs {
		if _, ok := index[p.Hash]; !ok {
			index[p.Hash] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[p.Hash]] = append(groups[index[p.Hash]], &pairs[i])
	}
	return groups
}

// setRelative gives each pair its relative difference.
func setRelative(groups [][]*Pair) {
	maps := make([]Scores, len(groups))
	for i, group := range groups {
		m := &maps[i]
		for _, p := range group {
			m.Bound, m.A, m.B = max(m.Bound, p.Bound), append(m.A, float64(p.ScoreA)), append(m.B, float64(p.ScoreB))
		}
	}
	for i, scale := range Scales(maps) {
		for _, p := range groups[i] {
			p.Relative = float64(p.Difference()) / scale
		}
	}
}

// countRepeats returns how many pairs repeat an earlier pair's scores on their
// map, or 0 if either bot's score on any map has ever varied.
func countRepeats(groups [][]*Pair) (repeats int) {
	for _, group := range groups {
		for _, p := range group[1:] {
			if p.ScoreA != group[0].ScoreA || p.ScoreB != group[0].ScoreB {
				return 0
			}
			repeats++
		}
	}
	return repeats
}
