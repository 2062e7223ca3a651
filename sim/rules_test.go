package sim_test

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// In these cases | ends a line.
var ruleCases = []struct {
	name, mine, route, board string
	outcome                  sim.Outcome
	score                    int
}{
	{"a win", `R\L|###`, "RR", `  O|###`, sim.Win, 73},
	{"a closed lift is a wall", `\RL|###`, "R", `\RL|###`, sim.Abort, -1},
	{"no update follows a win", `*# |R\L`, "RR", ` # |* O`, sim.Win, 73},
	{"aborting is free and final", `R\\|###`, "RAR", ` R\|###`, sim.Abort, 49},
	{"other characters are skipped", `R\\|###`, "r x\nR?", ` R\|###`, sim.Abort, 49},
	{"the step limit ends the game", `R\L`, "WWRR", ` RO`, sim.Abort, 47},
	{"the last step may win", `R\L`, "WRR", `  O`, sim.Win, 72},
	{"a rock follows a step down", `*|R|\`, "D", ` |*|R`, sim.Crushed, 24},
	{"a resting rock is harmless", `*|R|#`, "W", `*|R|#`, sim.Abort, -1},
	{"a breaking rock crushes", `@| |R`, "W", ` |\|R`, sim.Crushed, -1},
	{"a rock slides right first", ` * R| * #`, "W", `   R| **#`, sim.Abort, -1},
	{"and otherwise left", ` *#R| *##`, "W", `  #R|**##`, sim.Abort, -1},
	{"never left off a lambda", ` *#R| \##`, "W", ` *#R| \##`, sim.Abort, -1},
	{"never off a razor", ` * R| ! #`, "W", ` * R| ! #`, sim.Abort, -1},
	{"the right rock wins a merge", `@ *R|* *#`, "W", `   R|***#`, sim.Abort, -1},
	{"a lambda may win a merge", `* @R|* *#`, "W", `   R|*\*#`, sim.Abort, -1},
	{"a lambda lost in a merge keeps the lift shut", `@ *R\L|* *###`, "RR", `    RL|***###`, sim.Abort, 48},
	{"a pushed rock stays whole", `R@ |###`, "R", ` R@|###`, sim.Abort, -1},
	{"a rock breaks only as it lands", `@R| #| #`, "W", ` R|@#| #`, sim.Abort, -1},
	{"two rocks cannot be pushed", `R** |####`, "R", `R** |####`, sim.Abort, -1},
	{"a later beard overwrites a rock", `*WR| ##||Growth 1`, "W", ` WR|W##`, sim.Abort, -1},
	{"a later rock overwrites a beard", `W*R|# #||Growth 1`, "W", `W R|#*#`, sim.Abort, -1},
	{"a beard saves the robot", `*W| #|R#||Growth 1`, "W", ` W|W#|R#`, sim.Abort, -1},
	{"beards grow on their step", `W  R||Growth 2`, "WWW", `WW R`, sim.Abort, -3},
	{"growth 0 is never", `W  R||Growth 0`, "WWW", `W  R`, sim.Abort, -3},
	{"shaving clears all around", `WWW|WRW|WWW||Razors 1`, "S", `   | R |   `, sim.Abort, -1},
	{"shaving nothing spends the razor", `R W||Razors 1`, "SRS", ` RW`, sim.Abort, -3},
	{"a razor can be picked up", `R!W`, "RS", ` R `, sim.Abort, -2},
	{"a jump removes its trampolines", `RA1BAC2||Trampoline A targets 1|Trampoline B targets 1|Trampoline C targets 2`,
		"R", `  R  C2`, sim.Abort, -1},
	{"a target is a wall", `R1A||Trampoline A targets 1`, "R", `R1A`, sim.Abort, -1},
	{"air lasts Waterproof steps", `R###||Water 1|Waterproof 2`, "WW", `R###`, sim.Abort, -2},
	{"and no longer", `R###||Water 1|Waterproof 2`, "WWW", `R###`, sim.Drowned, -3},
	{"surfacing restores the air", ` ##|R##||Water 1|Waterproof 1`, "WUDU", `R##| ##`, sim.Abort, -4},
	{"water rises after the check", `R###||Flooding 2|Waterproof 0`, "WWWW", `R###`, sim.Drowned, -3},
}

func TestRules(t *testing.T) {
	for _, c := range ruleCases {
		m := minetest.Parse(t, strings.Split(c.mine, "|")...)
		for name, g := range playBoth(m, c.route) {
			board := strings.ReplaceAll(strings.TrimSuffix(g.Board(), "\n"), "\n", "|")
			if board != c.board || g.Outcome() != c.outcome || g.Score() != c.score {
				t.Errorf("%s, %s engine: got %q %v %d, want %q %v %d",
					c.name, name, board, g.Outcome(), g.Score(), c.board, c.outcome, c.score)
			}
		}
	}
}

func TestHashCoversWhatShapesTheFuture(t *testing.T) {
	for _, c := range []struct {
		name, mine, a, b string
		equal            bool
	}{
		{"time alone", `R  ###`, "R", "RRL", true},
		{"growth without beards", `R  ###||Growth 5`, "W", "WW", true},
		{"the beards' phase", `R#W###||Growth 3`, "W", "WW", false},
		{"a whole period of growth", `R#W###||Growth 3`, "W", "WWWW", true},
		{"the water's phase", `R##|###||Flooding 5`, "W", "WW", false},
		{"the water's level", `R##|###|###||Flooding 1`, "W", "WW", false},
		{"the breath held", `R###||Water 1`, "W", "WW", false},
		{"razors", `R###||Razors 1`, "W", "S", false},
	} {
		hash := func(text string) uint64 {
			route, _ := sim.ParseRoute(text)
			return sim.Play(minetest.Parse(t, strings.Split(c.mine, "|")...), route).Hash()
		}
		if equal := hash(c.a) == hash(c.b); equal != c.equal {
			t.Errorf("%s: equal hashes is %v, want %v", c.name, equal, c.equal)
		}
	}
}

func TestParseRouteCountsVisibleSkips(t *testing.T) {
	if route, skipped := sim.ParseRoute("\uFEFFLr U\r\né"); route.String() != "LU" || skipped != 2 {
		t.Errorf("got %q with %d skipped, want LU with 2", route, skipped)
	}
}

func TestSimplifiedDropsWhatCannotMatter(t *testing.T) {
	m := minetest.Parse(t, `#####  W`, `#R..#   `, `#.*.#   `, `#####   `)
	if got, want := m.Simplified().String(), "R  \n.*.\n###\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
