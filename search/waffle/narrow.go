package waffle

// options records, for each letter, the cells that may still hold it.
type options [alphabet]cellSet

// census returns the cells that have any letter left, and those with just one.
func (o *options) census() (alive, settled cellSet) {
	var several cellSet
	for _, cells := range o {
		several |= alive & cells
		alive |= cells
	}
	return alive, alive &^ several
}

// settle leaves l as the only letter of cells.
func (o *options) settle(cells cellSet, l letter) {
	kept := o[l]
	for other := range o {
		o[other] &^= cells
	}
	o[l] = kept
}

// place writes a word, which must be allowed, into a slot.
func (o *options) place(w *word, s *slot) {
	for l := range o {
		o[l] &^= s.set
	}
	for i, cell := range s.cells {
		o[w.letters[i]] |= only(cell)
	}
}

func (o *options) allows(w *word, s *slot) bool {
	for i, cell := range s.cells {
		if !o[w.letters[i]].has(cell) {
			return false
		}
	}
	return true
}

// keepOnly removes from a slot each letter that none of words has there.
func (o *options) keepOnly(words []word, s *slot) {
	var used options
	for w := range words {
		for i, cell := range s.cells {
			used[words[w].letters[i]] |= only(cell)
		}
	}
	for l := range o {
		o[l] &= used[l] | ^s.set
	}
}

// letters returns the possible letters of each of n cells.
func (o *options) letters(n int) []string {
	letters := make([]string, n)
	for l, cells := range o {
		for cell := range cells.all() {
			letters[cell] += string(letter(l).char())
		}
	}
	return letters
}

// spell returns the letter of each of the given settled cells.
func (o *options) spell(settled cellSet) (letters [maxCells]letter) {
	for l, cells := range o {
		for cell := range (cells & settled).all() {
			letters[cell] = letter(l)
		}
	}
	return letters
}

// A quota says that a letter fills from least to most of some cells.
type quota struct {
	cells       cellSet
	letter      letter
	least, most int
}

func (q *quota) reachable(o *options) bool {
	return (o[q.letter] & q.cells).count() >= q.least
}

// enforce narrows o by the quota, and reports false if it cannot be met.
// settled may be out of date, which only delays a deduction.
func (q *quota) enforce(o *options, settled cellSet) bool {
	possible := o[q.letter] & q.cells
	open := possible &^ settled
	may, does := possible.count(), (possible & settled).count()
	switch {
	case may < q.least || does > q.most:
		return false
	case open == 0:
	case may == q.least:
		o.settle(open, q.letter)
	case does == q.most:
		o[q.letter] &^= open
	}
	return true
}

// clues are a puzzle's colours and tiles restated as quotas. A word makes its
// nth non-green tile of a letter yellow exactly when the solution has n or more
// of that letter on the word's non-green cells, so a grid that starts from
// start and meets every quota has exactly the puzzle's colours.
type clues struct {
	shape *shape
	// start has the green tiles settled, and no other tile where it lies.
	start options
	// colours has a quota for each white tile, and each yellow one in a single word.
	colours []quota
	// crossings has two quotas for each yellow crossing tile. One must be met.
	crossings [][2]quota
	// supply has a quota for each letter: the tiles that are not yet placed.
	supply []quota
}

func newClues(p Puzzle) *clues {
	c := &clues{shape: p.tiles.shape()}
	var loose cellSet
	var supply [alphabet]int
	for cell := range c.shape.tiles.all() {
		if p.colours[cell] != green {
			loose |= only(cell)
			supply[p.tiles.letter(cell)]++
		}
	}
	for l, n := range supply {
		c.start[l] = loose
		c.supply = append(c.supply, quota{loose, letter(l), n, n})
	}
	for cell := range c.shape.tiles.all() {
		c.start[p.tiles.letter(cell)] ^= only(cell)
	}

	var yellows [maxCells][]quota
	for _, slot := range c.shape.slots {
		cells := slot.set & loose
		var seen [alphabet]int
		for cell := range cells.all() {
			l := p.tiles.letter(cell)
			if seen[l]++; p.colours[cell] == white {
				c.colours = append(c.colours, quota{cells, l, 0, seen[l] - 1})
			} else {
				yellows[cell] = append(yellows[cell], quota{cells, l, seen[l], maxCells})
			}
		}
	}
	for _, quotas := range yellows {
		if len(quotas) == 2 {
			c.crossings = append(c.crossings, [2]quota(quotas))
		} else {
			c.colours = append(c.colours, quotas...)
		}
	}
	return c
}

// narrow applies the colours and the supply of letters until nothing changes,
// and reports false on a contradiction.
func (c *clues) narrow(o *options) bool { return c.narrowWith(o, c.supply) }

func (c *clues) narrowWith(o *options, supply []quota) bool {
	for {
		before := *o
		alive, settled := o.census()
		if alive != c.shape.tiles || !enforceAll(supply, o, settled) || !enforceAll(c.colours, o, settled) {
			return false
		}
		for i := range c.crossings {
			across, down := &c.crossings[i][0], &c.crossings[i][1]
			if !across.reachable(o) && !down.enforce(o, settled) || !down.reachable(o) && !across.enforce(o, settled) {
				return false
			}
		}
		if *o == before {
			return true
		}
	}
}

func enforceAll(quotas []quota, o *options, settled cellSet) bool {
	for i := range quotas {
		if !quotas[i].enforce(o, settled) {
			return false
		}
	}
	return true
}

// fitting returns, in order, the words that can go in a slot without a
// contradiction.
func (c *clues) fitting(words []word, s *slot, o *options) []word {
	var fit []word
	for i := range words {
		if w := &words[i]; o.allows(w, s) {
			trial := *o
			if trial.place(w, s); c.narrow(&trial) {
				fit = append(fit, *w)
			}
		}
	}
	return fit
}

// candidates holds the known words that may go in each slot, likeliest first.
type candidates [maxSlots][]word

// narrowByWords narrows o and words by each other until nothing changes,
// supposing that every word is known. It reports false if that cannot be.
func (c *clues) narrowByWords(o *options, words *candidates) bool {
	for {
		before := *o
		for i := range c.shape.slots {
			s := &c.shape.slots[i]
			words[i] = c.fitting(words[i], s, o)
			if o.keepOnly(words[i], s); !c.narrow(o) {
				return false
			}
		}
		if *o == before {
			return true
		}
	}
}
