package deduce

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

const samples = 2000

// forEachSample ends at the first sample of which check finds a fault. It fails
// too if some case is never met, since the test would say nothing of that.
func forEachSample(t *testing.T, cases []string, check func(s sample, met map[string]bool) (fault string)) {
	t.Helper()
	met := map[string]bool{}
	for seed := range uint64(samples) {
		s := newSample(seed)
		if fault := check(s, met); fault != "" {
			t.Fatalf("seed %d, islands %v: %s", seed, s.g.Islands, fault)
		}
	}
	for _, c := range cases {
		if !met[c] {
			t.Errorf("no sample met the case %q", c)
		}
	}
}

// sharedByOptions returns, by link, the most bridges that every way to complete
// one of its islands gives it.
func sharedByOptions(g *graph.Graph, drawn []int8) []int8 {
	shared, room := slices.Clone(drawn), g.Room(drawn)
	for _, is := range g.Islands {
		links := slices.DeleteFunc(slices.Clone(is.Links[:]), func(link int32) bool { return link == graph.None })
		least, counts := slices.Repeat([]int8{graph.Most}, len(links)), make([]int8, len(links))
		var try func(at, left int)
		try = func(at, left int) {
			if at < len(links) {
				for counts[at] = room[links[at]].Min; counts[at] <= room[links[at]].Max; counts[at]++ {
					try(at+1, left-int(counts[at]))
				}
			} else if left == 0 {
				for i := range least {
					least[i] = min(least[i], counts[i])
				}
			}
		}
		try(0, is.Need)
		for i, link := range links {
			shared[link] = max(shared[link], least[i])
		}
	}
	return shared
}

// judgeMove says what is wrong with a move, given the solutions that include what is drawn.
func judgeMove(g *graph.Graph, drawn []int8, open [][]int8, move *Move) string {
	anyForced := false
	for link, count := range drawn {
		anyForced = anyForced || len(having(open, int32(link), count+1)) == len(open)
	}
	shared, left := sharedByOptions(g, drawn), having(open, move.Link, move.Count)
	switch {
	case move.Count <= drawn[move.Link] || len(left) == 0:
		return "the move leads to no solution"
	case (move.Kind == Choice) == anyForced:
		return "a choice is offered if and only if nothing is forced"
	case move.Kind != Choice && len(left) < len(open):
		return "a solution lacks the move"
	case move.Kind == Common && shared[move.Link] != move.Count:
		return "the move is not what an island's options have in common"
	case move.Kind != Common && !slices.Equal(shared, drawn):
		return "there is an easier move"
	case !strings.Contains(move.Text, between(g, move.Link)):
		return "the text does not name the move"
	}
	return ""
}

func TestMovesAreForcedEasiestFirstAndEndInASolution(t *testing.T) {
	forEachSample(t, []string{Common, Isolation, Refutation, Choice}, func(s sample, met map[string]bool) string {
		drawn := make([]int8, len(s.g.Links))
		for game := NewGame(s.g, slices.Clone(drawn)); ; {
			move, err := game.Next(t.Context())
			switch {
			case errors.Is(err, ErrUnsolvable) != (len(s.solutions) == 0):
				return "it is wrong about whether there is a solution"
			case err != nil:
				return ""
			case move == nil && slices.ContainsFunc(s.solutions, func(w []int8) bool { return slices.Equal(w, drawn) }):
				return ""
			case move == nil:
				return "the moves end short of a solution"
			}
			if fault := judgeMove(s.g, drawn, including(s.solutions, drawn), move); fault != "" {
				return fault + ": " + move.Text
			}
			met[move.Kind], drawn[move.Link] = true, move.Count
		}
	})
}

func TestAMistakeIsABridgeThatCannotStay(t *testing.T) {
	forEachSample(t, []string{"alone", "together"}, func(s sample, met map[string]bool) string {
		if len(s.solutions) == 0 || len(s.g.Links) == 0 {
			return ""
		}
		drawn, anyHopeless := make([]int8, len(s.g.Links)), false
		for range 3 {
			drawn[s.random.IntN(len(drawn))] = int8(1 + s.random.IntN(graph.Most))
		}
		hopeless := func(link int32) bool { return len(having(s.solutions, link, drawn[link])) == 0 }
		for link := range drawn {
			anyHopeless = anyHopeless || hopeless(int32(link))
		}
		move, err := NewGame(s.g, slices.Clone(drawn)).Next(t.Context())
		isMistake := move != nil && move.Kind == Mistake
		switch {
		case err != nil || isMistake != (len(including(s.solutions, drawn)) == 0):
			return "a mistake is reported if and only if no solution is left"
		case !isMistake:
			return ""
		case move.Count == 0 || move.Count != drawn[move.Link]:
			return "the mistake is not drawn"
		case hopeless(move.Link) != anyHopeless || strings.Contains(move.Text, "together with") == anyHopeless:
			return "a bridge that is wrong by itself comes first, and is called so: " + move.Text
		}
		met["alone"], met["together"] = met["alone"] || anyHopeless, met["together"] || !anyHopeless
		return ""
	})
}

func TestATrialRulesOutNoSolutionAndIsUndone(t *testing.T) {
	forEachSample(t, []string{"refuted"}, func(s sample, met map[string]bool) string {
		trial := newTrial(s.g, s.g.Ranges(nil))
		for link := range int32(len(s.g.Links)) {
			count := int8(s.random.IntN(graph.Most + 1))
			trial.narrow(link, graph.Range{Min: count, Max: count})
			end := trial.follow()
			for _, solution := range s.solutions {
				if solution[link] == count && (end != nil || !allows(trial.ranges, solution)) {
					return "a supposition rules out a solution that has it"
				}
			}
			met["refuted"] = met["refuted"] || end != nil
			if trial.undo(); !slices.Equal(trial.ranges, s.g.Ranges(nil)) {
				return "undo leaves a range narrowed"
			}
		}
		end := trial.force(t.Context(), true)
		if slices.ContainsFunc(s.solutions, func(w []int8) bool { return end != nil || !allows(trial.ranges, w) }) {
			return "the forced bridges rule out a solution"
		}
		return ""
	})
}

func allows(ranges []graph.Range, solution []int8) bool {
	for link, r := range ranges {
		if solution[link] < r.Min || solution[link] > r.Max {
			return false
		}
	}
	return true
}

func TestAnImpasseCanBeSeenWithItsForcedBridgesDrawn(t *testing.T) {
	const short, apart, tooFew, cutOff = "can take only", "No bridge can join", "could not get enough", "would be cut off"
	forEachSample(t, []string{short, apart, tooFew, cutOff}, func(s sample, met map[string]bool) string {
		if len(s.solutions) > 0 {
			return ""
		}
		found := FindImpasse(t.Context(), s.g)
		if len(found.Islands) == 0 || !slices.IsSorted(found.Islands) || (found.Forced != nil) != strings.Contains(found.Reason, "forced bridge") {
			return "the islands or the bridges do not go with: " + found.Reason
		}
		if strings.Contains(found.Reason, "none that leads to a contradiction") { // it says that it rests on more
			return ""
		}
		most := make([]int8, len(s.g.Links))
		drawn := append(found.Forced, most...)[:len(most)]
		for link, r := range s.g.Room(drawn) {
			most[link] = r.Max
		}
		isShort := slices.ContainsFunc(found.Islands, func(i int32) bool { return has(s.g, most, int(i)) < s.g.Islands[i].Need })
		for phrase, seen := range map[string]bool{short: isShort, tooFew: isShort, apart: !connected(s.g, most), cutOff: !connected(s.g, most)} {
			if !strings.Contains(found.Reason, phrase) {
				continue
			}
			if met[phrase] = true; !seen {
				return "the board does not show that: " + found.Reason
			}
		}
		return ""
	})
}

func TestAnEndedContextStopsAGame(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if move, err := NewGame(graph.New(2, []uint8{1, 1}), []int8{0}).Next(ctx); move != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", move, err)
	}
}
