package rps

import (
	"slices"
	"testing"
)

func mustPredictor(t *testing.T, rules *Rules, seed uint64) *Predictor {
	t.Helper()
	p, err := NewPredictor(rules, seed)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustOpponent(t *testing.T, name string, rules *Rules, seed uint64) Player {
	t.Helper()
	o, err := NewOpponent(name, rules, seed)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func netWins(tally Tally) int { return tally.Wins - tally.Losses }

func TestMeanNetWins(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 120 matches")
	}
	const matches = 20
	rules := mustRules(t, "classic")
	for name, want := range map[string]int{
		"always-rock": 990, "rotation": 990, "beat-last": 990, "beat-frequent": 980, "never-repeat": 450, "biased": 340,
	} {
		total := 0
		for seed := range uint64(matches) {
			total += netWins(rules.Match(mustPredictor(t, rules, seed), mustOpponent(t, name, rules, seed), 1000))
		}
		if t.Logf("%s: %d", name, total/matches); total < want*matches {
			t.Errorf("%s: want at least %d", name, want)
		}
	}
}

// scripted is a classic opponent given by a function of the history.
type scripted struct {
	next    func(history []throw) Move
	history []throw
}

func (s *scripted) Throw() Move {
	if len(s.history) == 0 {
		return 0
	}
	return s.next(s.history)
}

func (s *scripted) Observe(own, other Move) {
	s.history = append(s.history, throw{us: own, them: other})
}

func TestOpponentsThatAreNotBuiltIn(t *testing.T) {
	if testing.Short() {
		t.Skip("plays long matches")
	}
	for name, next := range map[string]func([]throw) Move{
		"a long cycle":      func(h []throw) Move { return Move("00121102220"[len(h)%11] - '0') },
		"copy":              func(h []throw) Move { return h[len(h)-1][them] },
		"sum of last throw": func(h []throw) Move { return (h[len(h)-1][us] + h[len(h)-1][them]) % 3 },
		"changes its habit": func(h []throw) Move { return (h[len(h)-1][them] + Move(len(h)/250)) % 3 },
	} {
		rules := mustRules(t, "classic")
		if got := netWins(rules.Match(mustPredictor(t, rules, 1), &scripted{next: next}, 1000)); got < 900 {
			t.Errorf("%s: %d net wins, want at least 900", name, got)
		}
	}
}

func TestOtherRulesAndLongMatches(t *testing.T) {
	if testing.Short() {
		t.Skip("plays long matches")
	}
	for _, text := range []string{"rpsls", well} {
		rules := mustRules(t, text)
		for _, name := range []string{"always-rock", "rotation", "beat-last"} {
			const throws = 2*window + 100
			if got := netWins(rules.Match(mustPredictor(t, rules, 1), mustOpponent(t, name, rules, 1), throws)); got < throws-20 {
				t.Errorf("%q, %s: %d net wins in %d", text, name, got, throws)
			}
		}
	}
}

func TestAnOpponentThatKnowsTheAdviceGainsLittle(t *testing.T) {
	rules := mustRules(t, "classic")
	p := mustPredictor(t, rules, 1)
	mindReader := &scripted{next: func([]throw) Move { return p.answers[p.advice] }}
	if got := netWins(rules.Match(p, mindReader, 1000)); got < -80 {
		t.Errorf("%d net wins, want no worse than chance allows", got)
	}
}

func TestOpponentsDoAsTheyAreNamed(t *testing.T) {
	rules := mustRules(t, "classic")
	// against returns n throws of an opponent that is shown moves in a cycle.
	against := func(name string, n int, shown ...Move) (moves []Move) {
		o := mustOpponent(t, name, rules, 1)
		for i := range n {
			moves = append(moves, o.Throw())
			o.Observe(moves[i], shown[i%len(shown)])
		}
		return moves
	}
	for name, want := range map[string][]Move{
		"always-rock": {0, 0, 0, 0}, "rotation": {1, 2, 0, 1}, "beat-last": {0, 0, 1, 2}, "beat-frequent": {0, 0, 0, 0},
	} {
		if got := against(name, 5, 2, 2, 0, 1)[1:]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if got := len(slices.Compact(against("never-repeat", 500, 0))); got != 500 {
		t.Errorf("never-repeat repeated %d times", 500-got)
	}
	var counts [3]int
	for _, move := range against("biased", 10_000, 0) {
		counts[move]++
	}
	for move, want := range []int{2000, 2000, 6000} {
		if counts[move] < want-200 || counts[move] > want+200 {
			t.Errorf("biased threw %v", counts)
		}
	}
}
