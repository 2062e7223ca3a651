package heuristic_test

import (
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// cellKinds returns the symbol of each kind of cell, with one trampoline and one target.
func cellKinds() (symbols string) {
	defer func() { _ = recover() }() // past the last kind
	for c := sim.Empty; ; c++ {
		if (!c.IsTrampoline() || c.Symbol() == 'A') && (!c.IsTarget() || c.Symbol() == '1') {
			symbols += string(c.Symbol())
		}
	}
}

// The tests that hold bounds and proofs against exhaustive search play these mines,
// and so fail on a rule that one of them misses.
func TestRandomMinesHaveEveryCellAndSetting(t *testing.T) {
	rng, boards, varied := rand.New(rand.NewPCG(1, 2)), "", make(map[string]bool)
	for range 100 {
		m := minetest.Random(t, rng, 5, 4)
		boards += sim.NewGame(m).Board()
		for field, value := range reflect.ValueOf(m.Settings()).Fields() {
			varied[field.Name] = varied[field.Name] || !value.Equal(reflect.ValueOf(sim.DefaultSettings()).FieldByName(field.Name))
		}
	}
	for _, symbol := range cellKinds() {
		if !strings.ContainsRune(boards, symbol) {
			t.Errorf("minetest.Random draws no %q", symbol)
		}
	}
	for name, seen := range varied {
		if !seen {
			t.Errorf("minetest.Random never sets %s", name)
		}
	}
}

func TestTheManualListsWhereTheRulesAreKnown(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Adding a rule")
	section, _, _ = strings.Cut(section, "\n## ")
	rules := []string{strings.TrimSpace(cellKinds())}
	for field := range reflect.TypeFor[sim.Settings]().Fields() {
		rules = append(rules, field.Name)
	}
	for _, rule := range rules {
		if !strings.Contains(section, "`"+rule+"`") {
			t.Errorf("make each place under \"Adding a rule\" in docs/architecture.md allow for %s, and then name it there", rule)
		}
	}
	places := regexp.MustCompile("`(\\w+/[\\w/.]*)`").FindAllStringSubmatch(section, -1)
	for _, place := range places {
		if _, err := os.Stat("../" + place[1]); err != nil {
			t.Error(err)
		}
	}
	if len(places) == 0 {
		t.Error("the page lists no place")
	}
}
