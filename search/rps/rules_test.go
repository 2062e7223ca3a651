package rps

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

const well = "rock beats scissors\npaper beats rock and well\nscissors beats paper\nwell beats rock and scissors\n"

// mustRules returns the rules of a built-in name or a text.
func mustRules(t testing.TB, text string) *Rules {
	t.Helper()
	if rules, ok := BuiltIn(text); ok {
		return rules
	}
	rules, _, err := ParseRules("in", text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestBuiltInRules(t *testing.T) {
	// Rows and columns: rock, paper, scissors, lizard, Spock.
	want := [][]float64{{0, -1, 1, 1, -1}, {1, 0, -1, -1, 1}, {-1, 1, 0, 1, -1}, {-1, 1, -1, 0, 1}, {1, -1, 1, -1, 0}}
	for name, moves := range map[string]int{"classic": 3, "RPSLS": 5} {
		got := mustRules(t, name).payoff
		if !slices.EqualFunc(got, want[:moves], func(a, b []float64) bool { return slices.Equal(a, b[:moves]) }) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if _, ok := BuiltIn("chess"); ok {
		t.Error("chess is built in")
	}
}

func TestUntidyRules(t *testing.T) {
	rules, warnings, err := ParseRules("in", "# mine\r\n\r\n  a\tBEATS b 2.5, and c \rA beats B 2.5\nb ties c # even")
	if err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	if got, want := fmt.Sprint(*rules), "{[a b c] [[0 2.5 1] [-2.5 0 0] [-1 0 0]]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadRules(t *testing.T) {
	var tooMany strings.Builder
	for i := range maxMoves {
		fmt.Fprintf(&tooMany, "a beats m%d\n", i)
	}
	for text, want := range map[string]string{
		"":                       "in:1: no rules",
		"a b":                    "in:1: expected 'MOVE beats",
		"a beats A":              "in:1: a cannot beat itself",
		"a beats b\r\nB beats a": "in:2: 'b beats a' contradicts 'a beats b' on line 1",
		"a beats b\na beats b 2": "in:2: 'a beats b 2' contradicts 'a beats b' on line 1",
		"a beats b\nb ties a":    "in:2: 'b ties a' contradicts",
		"a beats b 0":            `in:1: the payoff "0" is not a number from 0.001 to 1000`,
		"a beats b 0x1p4":        `in:1: the payoff "0x1p4"`,
		"a beats b -1":           `in:1: the payoff "-1"`,
		"a beats b +Inf":         `in:1: the payoff "+Inf"`,
		"a beats b 1,5":          `in:1: expected a move, found "5"`,
		"a beats b, b beats c":   `in:1: expected a move, found "beats"`,
		"a beats \x1b[2J":        `in:1: expected a move, found "\x1b[2J"`,
		"moves: a b\na beats c":  `in:2: unknown move "c"; the moves are a, b`,
		"moves: a A":             "in:1: A is listed twice",
		"a beats b\nmoves: a, b": "in:2: 'moves:' must come once",
		tooMany.String():         "in:128: more than the limit of 128 moves",
	} {
		if _, _, err := ParseRules("in", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestEquilibrium(t *testing.T) {
	for text, want := range map[string][]float64{
		"classic":   {1. / 3, 1. / 3, 1. / 3},
		"rpsls":     {.2, .2, .2, .2, .2},
		well:        {0, 1. / 3, 1. / 3, 1. / 3},
		"a beats b": {1, 0},
		"rock beats scissors 2\nscissors beats paper\npaper beats rock": {.25, .25, .5},
	} {
		got, err := mustRules(t, text).Equilibrium()
		if err != nil || !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

// randomRules relates each pair of moves by one of the payoffs, where 0 is a draw.
func randomRules(random *rand.Rand, moves int, payoffs []float64) string {
	var text strings.Builder
	for a := range moves {
		for b := range a {
			pair := []any{a, b}
			if random.IntN(2) == 0 {
				slices.Reverse(pair)
			}
			if payoff := payoffs[random.IntN(len(payoffs))]; payoff == 0 {
				fmt.Fprintf(&text, "m%d ties m%d\n", pair...)
			} else {
				fmt.Fprintf(&text, "m%d beats m%d %v\n", append(pair, payoff)...)
			}
		}
	}
	return text.String()
}

func TestNoMoveGainsAgainstTheEquilibrium(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	kinds := [][]float64{{1}, {0, 1}, {0, 0, 0, 0, 1}, {1, 2, 3.5}, {0, 1, 100}, {minPayoff, 1, maxPayoff}}
	tables := 300
	if testing.Short() {
		tables = 30
	}
	for i := range tables {
		text := randomRules(random, 2+random.IntN(20), kinds[i%len(kinds)])
		rules := mustRules(t, text)
		mix, err := rules.Equilibrium()
		if err != nil || slices.Min(mix) < 0 || math.Abs(floats.Sum(mix)-1) > 1e-12 {
			t.Fatalf("got %v, %v for\n%s", mix, err, text)
		}
		for move, row := range rules.payoff {
			if gain := floats.Dot(row, mix); gain > 1e-8*rules.stake() {
				t.Fatalf("move %d gains %v against %v in\n%s", move, gain, mix, text)
			}
		}
	}
}

func FuzzParseRules(f *testing.F) {
	f.Add(well)
	f.Add("moves: a, b, c\na beats b 2.5 and c\nb ties c")
	f.Fuzz(func(t *testing.T, text string) {
		rules, _, err := ParseRules("in", text)
		if err != nil {
			return
		}
		for a, row := range rules.payoff {
			for b, payoff := range row {
				if payoff != -rules.payoff[b][a] {
					t.Fatalf("not zero-sum: %v", rules.payoff)
				}
			}
		}
	})
}
