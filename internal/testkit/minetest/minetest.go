// Package minetest supplies mines to tests: written out, random, and official.
package minetest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/sim"
)

// Parse returns the map that the lines spell.
func Parse(t testing.TB, lines ...string) *sim.Map {
	t.Helper()
	m, _, err := sim.Parse("test.map", strings.NewReader(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Shared returns a catalogued map, such as "sample/contest10".
func Shared(t testing.TB, name string) *sim.Map {
	t.Helper()
	text, err := os.ReadFile(testenv.Map(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return Parse(t, string(text))
}

// Random returns a small mine in which every rule may occur, often with no
// outer wall, and sometimes with no lift or an open one.
func Random(t testing.TB, rng *rand.Rand, maxWidth, maxHeight int) *sim.Map {
	t.Helper()
	width, height := 2+rng.IntN(maxWidth-1), 2+rng.IntN(maxHeight-1)
	palette := `    ...\\*`
	for _, extra := range []string{"#", "###", "**", "@@", "W!", "    ", "....", "AB"} {
		if rng.IntN(2) == 0 {
			palette += extra
		}
	}
	cells := make([]byte, width*height)
	for i := range cells {
		cells[i] = palette[rng.IntN(len(palette))]
	}
	unique := []byte{'R', "LLLLLLO "[rng.IntN(8)]}
	if strings.Contains(palette, "A") {
		unique = append(unique, '1', '2')
	}
	for i, p := range rng.Perm(len(cells))[:len(unique)] {
		cells[p] = unique[i]
	}

	var lines []string
	for y := range height {
		lines = append(lines, string(cells[y*width:][:width]))
	}
	lines = append(lines, "", "Trampoline A targets 1",
		fmt.Sprint("Trampoline B targets ", 1+rng.IntN(2)),
		fmt.Sprint("Growth ", rng.IntN(7)), fmt.Sprint("Razors ", rng.IntN(3)/2))
	if rng.IntN(3) == 0 {
		lines = append(lines, fmt.Sprint("Water ", rng.IntN(3)),
			fmt.Sprint("Flooding ", rng.IntN(8)), fmt.Sprint("Waterproof ", rng.IntN(6)))
	}
	return Parse(t, lines...)
}

// Moves are the commands that take a step.
var Moves = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down, sim.Wait, sim.Shave}

// Optimum returns the best score that any route reaches from g, by trying
// every move in every state. It leaves g as it was.
func Optimum(g *sim.Game) int { return NewExhaustive().Optimum(g) }

// Exhaustive remembers the optimum of the states of one map. It tells them
// apart by their full text, so it does not trust the game's hash.
type Exhaustive map[string]int

// NewExhaustive returns an empty memory.
func NewExhaustive() Exhaustive { return Exhaustive{} }

// Optimum is as the function of that name.
func (e Exhaustive) Optimum(g *sim.Game) int {
	best := g.Score()
	if g.Outcome() != sim.Playing {
		return best
	}
	key := fmt.Sprint(g.Board(), g.Steps(), g.Collected(), g.Razors(), g.Air())
	if known, ok := e[key]; ok {
		return known
	}
	for _, move := range Moves {
		g.Step(move)
		best = max(best, e.Optimum(g))
		g.Undo()
	}
	e[key] = best
	return best
}

// Rocky returns a mine of this size that is thick with earth and rocks of both
// kinds, with a few beards, razors and trampolines, and with these further settings.
func Rocky(t testing.TB, rng *rand.Rand, width, height int, settings ...string) *sim.Map {
	t.Helper()
	palette := `     ........****\\`
	for _, extra := range []string{"#", "@@", "W!", "......", "AB"} {
		if rng.IntN(3) == 0 {
			palette += extra
		}
	}
	cells := make([]byte, width*height)
	for i := range cells {
		cells[i] = palette[rng.IntN(len(palette))]
	}
	unique := "RL"
	if strings.Contains(palette, "A") {
		unique += "12"
	}
	for i, p := range rng.Perm(len(cells))[:len(unique)] {
		cells[p] = unique[i]
	}
	var lines []string
	for y := range height {
		lines = append(lines, string(cells[y*width:][:width]))
	}
	lines = append(lines, "", "Trampoline A targets 1", "Trampoline B targets 2", fmt.Sprint("Growth ", 2+rng.IntN(6)))
	return Parse(t, append(lines, settings...)...)
}
