package rps

import (
	"encoding/binary"
	"math/rand/v2"
)

// A Player takes part in one match, and belongs to one goroutine.
type Player interface {
	// Throw chooses the next move.
	Throw() Move
	// Observe tells the player what both sides threw.
	Observe(own, other Move)
}

// A Tally is the result of some throws for one side.
type Tally struct {
	Wins, Losses, Draws int
	Payoff              float64
}

// Add counts one throw with the given payoff.
func (t *Tally) Add(payoff float64) {
	t.Payoff += payoff
	switch {
	case payoff > 0:
		t.Wins++
	case payoff < 0:
		t.Losses++
	default:
		t.Draws++
	}
}

// Match plays a number of throws, and returns the result for a.
func (r *Rules) Match(a, b Player, throws int) Tally {
	var tally Tally
	for range throws {
		moveA, moveB := a.Throw(), b.Throw()
		a.Observe(moveA, moveB)
		b.Observe(moveB, moveA)
		tally.Add(r.Payoff(moveA, moveB))
	}
	return tally
}

// newRandom returns a generator for one side, so that two sides with the same
// seed have unrelated luck.
func newRandom(seed uint64, side string) *rand.Rand {
	var key [32]byte
	copy(key[binary.PutUvarint(key[:], seed):], side)
	return rand.New(rand.NewChaCha8(key))
}
