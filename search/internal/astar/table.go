package astar

import "sync"

// claim is what the search has proved: any state with a certain key that agrees
// with this one on the reasons, and is reached at this step or later, scores at
// most bound, less a point for each step later.
type claim struct {
	reasons      facts
	steps, bound int
}

// table remembers claims, in shards by key so that provers seldom wait for each other.
type table struct{ shards []shard }

// shard has two generations. When the young one is full it takes the old one's
// place, and a claim found in the old one is copied to the young.
type shard struct {
	sync.Mutex
	young, old *generation
	limit      int // words in a generation
	turnovers  int // how often the young generation was full
}

func newTable(bytes int64, provers int) *table {
	const shardsPerProver, leastShardBytes, mostWords = 32, 2 << 20, 1 << 30
	t := &table{make([]shard, max(1, min(int64(provers-1)*shardsPerProver, bytes/leastShardBytes)))}
	for i := range t.shards {
		s := &t.shards[i]
		s.young, s.old, s.limit = newGeneration(), newGeneration(), int(min(bytes/int64(len(t.shards))/2/8, mostWords))
	}
	return t
}

func (t *table) shardOf(key uint64) *shard { return &t.shards[key>>32*uint64(len(t.shards))>>32] }

// turnovers returns how often the table has been filled. No prover may be running.
func (t *table) turnovers() int { return t.shards[0].turnovers }

// find looks for a claim that holds the state to at most target at c's step, and
// fills in c's bound and its reasons, which must be empty. It returns how many
// claims and forks it looked at.
func (t *table) find(key uint64, truth facts, target int, c *claim) (found bool, probes int) {
	s, q := t.shardOf(key), query{truth: truth, steps: c.steps, most: target + c.steps}
	s.Lock()
	defer s.Unlock()
	e, fromOld := s.young.find(s.young.root(key).branch, &q), false
	if e == nil && s.turnovers > 0 {
		e, fromOld = s.old.find(s.old.root(key).branch, &q), true
	}
	if e == nil {
		return false, q.probes
	}
	c.bound = e.value() - c.steps
	for i, pairs := e.firstWord(), e[headerWords:]; len(pairs) > 0; i, pairs = i+1, pairs[2:] {
		c.reasons[i] = pairs[0]
	}
	if fromOld {
		s.add(key, truth, claim{c.reasons, e.steps(), e.value() - e.steps()})
	}
	return true, q.probes
}

// add stores a claim made for the state with these true facts.
func (t *table) add(key uint64, truth facts, c claim) {
	s := t.shardOf(key)
	s.Lock()
	defer s.Unlock()
	s.add(key, truth, c)
}

func (s *shard) add(key uint64, truth facts, c claim) {
	if s.young.words()+blockWords > s.limit {
		s.young, s.old = s.old, s.young
		s.young.reset()
		s.turnovers++
	}
	s.young.add(key, truth, c)
}

// query is a state that looks for a claim.
type query struct {
	truth  facts
	steps  int
	most   int // the highest value that will do
	probes int
}

// entry is a stored claim: a header, and then for each word of the reasons, from
// the first to the last that has any, that word and which of its facts are true.
type entry []uint64

const (
	shapeWord = iota // the next entry of its list, its first word of reasons, and how many
	valueWord        // the step, and the value: the bound plus the step
	headerWords
)

func (e entry) next() link     { return link(e[shapeWord] >> 32) }
func (e entry) setNext(l link) { e[shapeWord] = uint64(l)<<32 | uint64(uint32(e[shapeWord])) }
func (e entry) firstWord() int { return int(uint16(e[shapeWord] >> 16)) }
func (e entry) steps() int     { return int(e[valueWord] >> 32) }
func (e entry) value() int     { return int(int32(e[valueWord])) }

// answers reports whether e applies to the state and is low enough.
func (e entry) answers(q *query) bool {
	if e.steps() > q.steps || e.value() > q.most {
		return false
	}
	truth := q.truth[e.firstWord():]
	for i, pairs := 0, e[headerWords:]; len(pairs) > 1; i, pairs = i+1, pairs[2:] {
		if truth[i]&pairs[0] != pairs[1] {
			return false
		}
	}
	return true
}

// side returns the branch of a fork on f in which e belongs.
func (e entry) side(f fact) int {
	no, yes := e.facts(int(f >> 6))
	if (no|yes)>>(f&63)&1 == 0 {
		return either
	}
	return int(yes >> (f & 63) & 1)
}

// facts returns which facts of word i of the reasons e needs false, and which true.
func (e entry) facts(i int) (no, yes uint64) {
	if i = headerWords + 2*(i-e.firstWord()); i < headerWords || i >= len(e) {
		return 0, 0
	}
	return e[i] &^ e[i+1], e[i+1]
}
