package bingo

import (
	"math/big"
	"slices"
	"strconv"
)

const (
	// wordDigits is how many decimal digits always fit below firstHuge.
	wordDigits = 18
	// firstHuge is the least number that is kept as a big.Int.
	firstHuge = 1e18
	maxDigits = 10_000
	// leastGrowth spares a short list many small allocations.
	leastGrowth = 128
)

// numbers is a list of non-negative integers of any size, which needs no
// allocation for each ordinary one.
type numbers struct {
	// words has each number below firstHuge as itself, and any other as
	// firstHuge plus its index in huge.
	words []uint64
	huge  []*big.Int
}

func (n *numbers) reset() { n.words, n.huge = n.words[:0], n.huge[:0] }

// add appends the number written by a run of digits of any length.
func (n *numbers) add(digits []byte) {
	word, err := strconv.ParseUint(string(digits), 10, 64)
	if err != nil || word >= firstHuge {
		value, _ := new(big.Int).SetString(string(digits), 10)
		word = firstHuge + uint64(len(n.huge))
		n.huge = append(n.huge, value)
	}
	n.words = append(slices.Grow(n.words, leastGrowth), word)
}

// at sets z to the number at index i, and returns z.
func (n *numbers) at(i int, z *big.Int) *big.Int {
	if word := n.words[i]; word >= firstHuge {
		return z.Set(n.huge[word-firstHuge])
	}
	return z.SetUint64(n.words[i])
}

// A board is size × size numbers in reading order.
type board struct {
	numbers
	index int // counted from 1
	size  int
}

func (b *board) copyFrom(other *board) {
	b.index, b.size = other.index, other.size
	b.words = append(b.words[:0], other.words...)
	b.huge = append(b.huge[:0], other.huge...)
}
