package waffle

import (
	"cmp"
	"math"
	"slices"
)

const (
	// maxGrids and maxGuesses limit how many grids are kept, of known words
	// and with guesses.
	maxGrids   = 100
	maxGuesses = 5
	// guessMargin is how much worse than the best a guess may be and be kept.
	guessMargin cost = 2
	// A grid that does not take the official number of swaps costs
	// unofficialCost, and swapCost for each swap that it does take.
	unofficialCost cost = 6
	swapCost       cost = 0.2
)

// A slotSet has one bit for each slot.
type slotSet uint8

func (s slotSet) has(slot int) bool     { return s>>slot&1 != 0 }
func (s slotSet) with(slot int) slotSet { return s | 1<<slot }

// A node is a partly filled grid.
type node struct {
	options options
	words   candidates
	// decided has the slots that hold a known word, and those in guessed,
	// which are to hold an unknown one.
	decided, guessed slotSet
	// toGuess is how many more slots must join guessed.
	toGuess int
	// cost is that of the known words placed.
	cost cost
}

type rankedGrid struct {
	Solution
	cost cost
}

// A searcher finds the cheapest grids by branch and bound. It first gives each
// slot a known word or sets it aside, the slot with the fewest words first, and
// then spells out the slots set aside from the letters left over. It belongs to
// one goroutine.
type searcher struct {
	puzzle  Puzzle
	clues   *clues
	lexicon *lexicon
	model   *wordModel // nil until guesses are allowed

	found  []rankedGrid // cheapest first
	keep   int          // the most grids in found
	margin cost         // the most that one may cost above the first
	// budget is the number of nodes that may still be visited.
	budget int
	// scratch is a stack for the candidates of the nodes on the current path.
	scratch []word
}

// cutoff returns the cost at which a grid is no longer wanted.
func (s *searcher) cutoff() cost {
	if len(s.found) == 0 {
		return math.Inf(1)
	}
	limit := s.found[0].cost + s.margin
	if len(s.found) == s.keep {
		limit = min(limit, s.found[s.keep-1].cost)
	}
	return limit
}

// spend counts a node, and reports false once the budget has run out.
func (s *searcher) spend() bool {
	s.budget--
	return s.budget >= 0
}

func (s *searcher) placeWords(n node) {
	if !s.spend() || !s.clues.narrow(&n.options) {
		return
	}
	mark := len(s.scratch)
	defer func() { s.scratch = s.scratch[:mark] }()

	next, undecided, empty := -1, 0, 0
	for i := range s.clues.shape.slots {
		if n.decided.has(i) {
			continue
		}
		undecided++
		if n.words[i] = s.allowed(&n, i); len(n.words[i]) == 0 {
			empty++
		}
		if next < 0 || len(n.words[i]) < len(n.words[next]) {
			next = i
		}
	}
	switch {
	case empty > n.toGuess || undecided < n.toGuess || s.bound(&n) >= s.cutoff():
		return
	case undecided == 0:
		s.placeLetters(&n)
		return
	}

	n.decided = n.decided.with(next)
	for i := range n.words[next] {
		child, w := n, &n.words[next][i]
		child.options.place(w, &s.clues.shape.slots[next])
		child.cost += w.cost
		s.placeWords(child)
	}
	if n.toGuess > 0 {
		n.toGuess--
		n.guessed = n.guessed.with(next)
		s.placeWords(n)
	}
}

// allowed returns the candidates of a slot that n's options still allow.
func (s *searcher) allowed(n *node, slot int) []word {
	start := len(s.scratch)
	for i := range n.words[slot] {
		if w := &n.words[slot][i]; n.options.allows(w, &s.clues.shape.slots[slot]) {
			s.scratch = append(s.scratch, *w)
		}
	}
	return s.scratch[start:]
}

// bound returns a cost that no grid of known words below n can beat. With
// guesses it is only a hopeful estimate.
func (s *searcher) bound(n *node) cost {
	var letters [maxCells]letter
	_, settled := n.options.census()
	if s.model != nil {
		letters = n.options.spell(settled)
	}
	total := n.cost
	for i := range s.clues.shape.slots {
		least := math.Inf(1)
		switch {
		case n.guessed.has(i), !n.decided.has(i) && n.toGuess > 0:
			least = s.model.estimate(&s.clues.shape.slots[i], &letters, settled)
		case n.decided.has(i):
			continue
		}
		if !n.decided.has(i) && len(n.words[i]) > 0 {
			least = min(least, n.words[i][0].cost)
		}
		total += least
	}
	return total
}

// placeLetters fills the cells that n, whose slots are all decided, leaves
// open: in reading order, and the likeliest letter first.
func (s *searcher) placeLetters(n *node) {
	_, settled := n.options.census()
	open := s.clues.shape.tiles &^ settled
	if open == 0 {
		s.accept(n)
		return
	}
	type choice struct {
		options options
		bound   cost
	}
	var choices []choice
	child := *n
	for l := range letter(alphabet) {
		if !n.options[l].has(open.first()) || !s.spend() {
			continue
		}
		child.options = n.options
		if child.options.settle(only(open.first()), l); s.clues.narrow(&child.options) {
			choices = append(choices, choice{child.options, s.bound(&child)})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(a.bound, b.bound) })
	for i := range choices {
		if choices[i].bound < s.cutoff() {
			child.options = choices[i].options
			s.placeLetters(&child)
		}
	}
}

// accept ranks the full grid of n among those found.
func (s *searcher) accept(n *node) {
	shape := s.clues.shape
	letters := n.options.spell(shape.tiles)
	cells := []byte(s.puzzle.tiles.cells)
	for cell := range shape.tiles.all() {
		cells[cell] = letters[cell].char()
	}
	grid := rankedGrid{Solution{Grid: Grid{string(cells)}}, s.bound(n)}
	if colours(s.puzzle.tiles, grid.Grid) != s.puzzle.colours {
		return
	}
	for i, text := range grid.Grid.Words() {
		if !n.guessed.has(i) {
			continue
		}
		if _, known := s.lexicon.known[spell(text)]; known {
			return // met already, with one guess fewer
		}
		grid.Guesses = append(grid.Guesses, text)
	}
	grid.Swaps = shortestSwaps(s.puzzle.tiles, grid.Grid)
	if len(grid.Swaps) != shape.officialSwaps {
		grid.cost += unofficialCost + swapCost*cost(len(grid.Swaps))
	}

	s.found = append(s.found, grid)
	slices.SortStableFunc(s.found, func(a, b rankedGrid) int { return cmp.Compare(a.cost, b.cost) })
	for len(s.found) > s.keep || s.found[len(s.found)-1].cost > s.found[0].cost+s.margin {
		s.found = s.found[:len(s.found)-1]
	}
}
