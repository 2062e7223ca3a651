package astar

import "math/bits"

// generation holds claims by key. One key can have thousands, so they hang in a
// decision tree: a fork asks for one fact, and has a branch for the claims that
// need it false, for those that need it true, and for those that allow either.
// A leaf is a short list. Everything lies in blocks of words without pointers.
type generation struct {
	roots  []root // by key, with open addressing
	keys   int
	blocks []*[blockWords]uint64
	used   int     // words of the blocks
	forks  []fork  // the first is unused
	listed []entry // scratch: the list that was added to
}

// blockWords is room for the longest entry of a mine of maxCells.
const blockWords = 1 << 14

// link names a list by the place of its first entry, or a fork by its negated index; 0 is an empty list.
type link int32

// branch is a link to some claims, with the least of their values, so that a query for less passes them by.
type branch struct {
	link
	least int32
}

type root struct {
	key uint64
	branch
}

type fork struct {
	fact     fact
	branches [3]branch
}

const (
	either      = 2 // the branch after those for false and true
	longestList = 4 // a list is split at this length, or if it cannot be, at twice that
)

func newGeneration() *generation {
	g := new(generation)
	g.reset()
	return g
}

func (g *generation) reset() {
	const firstRoots = 256
	g.roots = make([]root, firstRoots)
	g.keys, g.used, g.forks = 0, 1, append(g.forks[:0], fork{})
}

// words returns the memory in use, with room for the roots and forks to grow.
func (g *generation) words() int {
	const rootWords, forkWords = 2, 4
	return g.used + 2*(rootWords*len(g.roots)+forkWords*len(g.forks))
}

// root returns the place of a key, which is free if its link is 0.
func (g *generation) root(key uint64) *root {
	mask := uint64(len(g.roots) - 1)
	for i := key; ; i++ {
		if r := &g.roots[i&mask]; r.link == 0 || r.key == key {
			return r
		}
	}
}

func (g *generation) entry(at link) entry {
	e := g.blocks[at/blockWords][at%blockWords:]
	return e[:headerWords+2*int(uint16(e[shapeWord]))]
}

// find returns an entry of a branch that answers q, or nil. It tries the more general claims first.
func (g *generation) find(b branch, q *query) entry {
	for b.link < 0 && int(b.least) <= q.most {
		f := &g.forks[-b.link]
		q.probes++
		if e := g.find(f.branches[either], q); e != nil {
			return e
		}
		b = f.branches[q.truth[f.fact>>6]>>(f.fact&63)&1]
	}
	for at := b.link; at > 0 && int(b.least) <= q.most; {
		e := g.entry(at)
		if q.probes++; e.answers(q) {
			return e
		}
		at = e.next()
	}
	return nil
}

// admit notes that a claim of this value goes into the branch.
func (b *branch) admit(value int) {
	if b.link == 0 || int32(value) < b.least {
		b.least = int32(value)
	}
}

// push puts the entry at a link at the front of the branch's list.
func (b *branch) push(at link, e entry) {
	b.admit(e.value())
	e.setNext(b.link)
	b.link = at
}

func (g *generation) add(key uint64, truth facts, c claim) {
	if 2*g.keys >= len(g.roots) {
		g.growRoots()
	}
	r := g.root(key)
	if r.link == 0 {
		r.key = key
		g.keys++
	}
	at := g.store(truth, c)
	e, list := g.entry(at), &r.branch
	for list.link < 0 {
		list.admit(e.value())
		f := &g.forks[-list.link]
		list = &f.branches[e.side(f.fact)]
	}
	list.push(at, e)
	for g.listed = g.listed[:0]; at != 0; at = e.next() {
		e = g.entry(at)
		g.listed = append(g.listed, e)
	}
	if n := len(g.listed); n >= longestList && n&(n-1) == 0 {
		if f, found := g.bestFact(len(truth)); found {
			g.split(list, f)
		}
	}
}

func (g *generation) growRoots() {
	old := g.roots
	g.roots = make([]root, 2*len(old))
	for _, r := range old {
		if r.link != 0 {
			*g.root(r.key) = r
		}
	}
}

// store writes a claim into the blocks.
func (g *generation) store(truth facts, c claim) link {
	first, end := 0, len(c.reasons)
	for end > 0 && c.reasons[end-1] == 0 {
		end--
	}
	for first < end && c.reasons[first] == 0 {
		first++
	}
	size := headerWords + 2*(end-first)
	if free := blockWords - g.used%blockWords; size > free {
		g.used += free
	}
	if g.used/blockWords == len(g.blocks) {
		g.blocks = append(g.blocks, new([blockWords]uint64))
	}
	at := link(g.used)
	g.used += size
	e := g.blocks[at/blockWords][at%blockWords:]
	e[shapeWord], e[valueWord] = uint64(first<<16|(end-first)), uint64(c.steps)<<32|uint64(uint32(c.bound+c.steps))
	for i, word := range c.reasons[first:end] {
		e[headerWords+2*i], e[headerWords+2*i+1] = word, word&truth[first+i]
	}
	return at
}

// bestFact returns the fact that most pairs of the listed claims differ on, if any do.
func (g *generation) bestFact(words int) (best fact, found bool) {
	most := 0
	for i := range words {
		var anyNo, anyYes uint64
		for _, e := range g.listed {
			no, yes := e.facts(i)
			anyNo, anyYes = anyNo|no, anyYes|yes
		}
		for parting := anyNo & anyYes; parting != 0; parting &= parting - 1 {
			f := fact(i*64 + bits.TrailingZeros64(parting))
			var count [3]int
			for _, e := range g.listed {
				count[e.side(f)]++
			}
			if pairs := count[0] * count[1]; pairs > most {
				best, most = f, pairs
			}
		}
	}
	return best, most > 0
}

// split replaces a list by a fork on a fact.
func (g *generation) split(list *branch, on fact) {
	f := fork{fact: on}
	for at := list.link; at != 0; {
		e := g.entry(at)
		next := e.next()
		f.branches[e.side(on)].push(at, e)
		at = next
	}
	list.link = link(-len(g.forks)) // before the forks move, since the list may hang from one
	g.forks = append(g.forks, f)
}
