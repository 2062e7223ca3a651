// Package treebeam is a beam search whose states are the leaves of a tree of moves.
//
// A layer holds the best states that are a given number of steps from the start.
// One game walks from each to the next by undo and step, and tries every useful
// move there. No mine is ever copied, so a state costs only what moves near the
// way between it and its neighbour. What counts as best is up to a Ranker.
//
// Like any beam it is blind beyond its rank: if all states of a layer have made a
// mistake that shows only later, it cannot go back. Limits on how many states may
// be alike make that rarer.
package treebeam

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/tree"
	"github.com/lambdalifter/lifter/sim"
)

// State is one leaf. A child begins as a copy of its parent.
type State[T any] struct {
	Node  tree.Node
	Robot sim.Pos
	Rank  int32  // lower is better
	Taken uint32 // stands for the set of lambdas taken; states that differ in it are never alike

	Notes T // the ranker's own

	layout uint32 // a hash of where rocks have moved and beards were cut
	hash   uint32 // of the whole game
	move   sim.Move
}

// Ranker judges states.
type Ranker[T any] interface {
	// Guess returns about the best rank that a child of parent could have with the
	// robot at p. The game is in the parent's state. After a full layer, a move is not
	// played if its guess is worse than all of that layer.
	Guess(parent *State[T], p sim.Pos) int32

	// Rank sets the rank of s, whose step the game has just played, or returns false to drop it.
	Rank(s *State[T]) bool
}

// Limits say how many states a layer holds, and how alike they may be.
type Limits struct {
	Width    int
	PerCell  int // states of a layer with the robot on one cell
	Variants int // of those, with the same lambdas
	Twins    int // of those, with the same rocks
	Revisits int // layers in which one cell, set of lambdas and layout of rocks may appear

	// A state is late if an earlier layer had one on its cell with its lambdas.
	Lateness     int // the most layers by which it may be
	LateVariants int // in place of Variants
}

// BytesPerState is the most memory that a Beam takes for each state of its width.
const BytesPerState int64 = int64(1+len(job.Moves))*48 + 2*(visitsPerState+alikePerState)*12 + 2*nodesPerState*(tree.NodeBytes+4)

// MaxWidth is the most states that a layer may hold.
const MaxWidth = 30_000

// nodesPerState is how large the tree may grow, by width, before dead branches are dropped.
const nodesPerState = 128

// Beam is the memory of a search. One goroutine owns it.
type Beam[T any] struct {
	game   *sim.Game
	meter  *job.Meter
	ranker Ranker[T]
	limits Limits
	salt   uint64 // breaks ties

	tree     tree.Tree
	walker   tree.Walker
	nextTrim int

	layer, children []State[T]
	leader          int
	cutoff          int32
	order           []uint64
	visits, alike   tally

	// Mark is a node that the owner wants to keep. It stays valid as the tree is trimmed.
	Mark tree.Node
	// Record is the state with the highest score so far.
	Record      tree.Node
	RecordScore int
}

// Begin starts a search from the state of g, which root describes to the ranker.
func (b *Beam[T]) Begin(g *sim.Game, meter *job.Meter, ranker Ranker[T], limits Limits, root State[T]) {
	b.game, b.meter, b.ranker, b.limits = g, meter, ranker, limits
	b.salt = meter.Worker.Rand.Uint64() | 1
	b.tree.Reset()
	b.walker.Begin(&b.tree, g)
	b.nextTrim = max(nodesPerState*limits.Width, 1<<16)
	root.Node, root.Robot = tree.Root, g.Robot()
	b.layer, b.leader, b.cutoff = append(b.layer[:0], root), 0, math.MaxInt32
	b.Mark, b.Record, b.RecordScore = tree.Root, tree.Root, g.Score()
	b.visits.entries.Reset(visitsPerState * limits.Width)
	b.alike.entries.Reset(alikePerState * limits.Width)
}

// End takes the game back to where the search began.
func (b *Beam[T]) End() { b.walker.GoTo(tree.Root) }

// Leader returns the best of the current states.
func (b *Beam[T]) Leader() *State[T] { return &b.layer[b.leader] }

// AppendRoute appends the moves that lead to a node.
func (b *Beam[T]) AppendRoute(route sim.Route, n tree.Node) sim.Route {
	return b.tree.AppendRoute(route, n)
}

// Advance makes the next layer. It returns false if that is empty or the work must stop.
func (b *Beam[T]) Advance() bool {
	if b.tree.Len() > b.nextTrim {
		b.trim()
	}
	for {
		b.children = b.children[:0]
		for i := len(b.layer) - 1; i >= 0; i-- { // so that the walk starts where the last one ended
			if b.expand(&b.layer[i]); !b.meter.Going() {
				return false
			}
		}
		unfiltered := b.cutoff == math.MaxInt32
		if found := b.choose(); found || unfiltered {
			return found
		}
	}
}

// expand adds the children of parent.
func (b *Beam[T]) expand(parent *State[T]) {
	g := b.game
	b.walker.GoTo(parent.Node)
	work := 2 + b.walker.Work()
	stride := g.Map().Stride()
	for i, offset := range [len(job.Moves)]sim.Pos{grid.Left: -1, grid.Right: 1, grid.Up: stride, grid.Down: -stride} {
		move, to := job.Moves[i], parent.Robot+offset
		switch c := g.At(to); {
		case g.Outcome() != sim.Playing:
			continue
		case move == sim.Wait:
			if len(g.Loose()) == 0 {
				continue
			}
		case c.IsOpen():
		case !g.Useful(move):
			continue
		case c.IsTrampoline():
			to = g.Map().Target(c)
		}
		if b.ranker.Guess(parent, to) > b.cutoff {
			continue
		}
		g.Step(move)
		work += 2 + len(g.Changes())
		if score := g.Score(); score > b.RecordScore {
			b.Record, b.RecordScore = b.tree.Add(parent.Node, move), score
		}
		if !g.Outcome().Dead() {
			b.addChild(parent, move)
		}
		g.Undo()
	}
	b.meter.Tick(work)
}

// addChild ranks the state that the game is in.
func (b *Beam[T]) addChild(parent *State[T], move sim.Move) {
	b.children = append(b.children, *parent)
	s := &b.children[len(b.children)-1]
	s.move, s.Robot, s.hash = move, b.game.Robot(), uint32(b.game.Hash()*b.salt>>32)
	for _, c := range b.game.Changes() {
		if c.Old.IsRock() != c.New.IsRock() || c.Old == sim.Beard {
			s.layout ^= grid.Scramble(uint32(c.Pos))
		}
	}
	if !b.ranker.Rank(s) {
		b.children = b.children[:len(b.children)-1]
	}
}

// choose makes a layer of the best children that the limits allow, in the order of
// the tree. If there is none it leaves the layer alone, and returns false.
func (b *Beam[T]) choose() bool {
	const taken = math.MaxUint32 // in place of a chosen child's hash
	indexBits := bits.Len(uint(len(b.children)))
	b.order = b.order[:0]
	for i := range b.children {
		s := &b.children[i]
		s.hash &^= 1
		b.order = append(b.order, uint64(uint32(s.Rank)^1<<31)<<32|uint64(s.hash>>indexBits<<indexBits)|uint64(i))
	}
	slices.Sort(b.order)
	b.meter.Tick(len(b.order) * (1 + indexBits/4))
	b.visits.layer++
	b.alike.layer++
	count, leader := 0, 0
	b.cutoff = math.MaxInt32
	for _, entry := range b.order {
		i := int(entry & (1<<indexBits - 1))
		s := &b.children[i]
		if !b.admit(s) {
			continue
		}
		s.hash = taken
		if count++; count == 1 {
			leader = i
		}
		if count == b.limits.Width {
			b.cutoff = s.Rank
			break
		}
	}
	if count == 0 {
		return false
	}
	b.layer = b.layer[:0]
	for i, s := range b.children {
		if s.hash == taken {
			if i == leader {
				b.leader = len(b.layer)
			}
			s.Node = b.tree.Add(s.Node, s.move)
			b.layer = append(b.layer, s)
		}
	}
	return true
}

// admit counts s against the limits on likeness, unless it would break one.
func (b *Beam[T]) admit(s *State[T]) bool {
	cell := grid.Scramble(uint32(s.Robot))
	lambdas := grid.Scramble(cell + s.Taken + 1)
	onCell := b.alike.find(cell)
	if int(onCell.count) >= b.limits.PerCell {
		return false
	}
	variants, most := b.visits.find(lambdas), b.limits.Variants
	if variants.layers == 0 {
		variants.layers, variants.note = 1, b.visits.layer
	} else if late := int(b.visits.layer - variants.note); late > b.limits.Lateness {
		return false
	} else if late > 0 {
		most = b.limits.LateVariants
	}
	if int(variants.count) >= most {
		return false
	}
	twins := b.visits.find(grid.Scramble(lambdas + s.layout))
	if int(twins.count) >= b.limits.Twins || twins.count > 0 && twins.note == uint16(s.hash>>16) {
		return false
	}
	if twins.count == 0 {
		if int(twins.layers) >= b.limits.Revisits {
			return false
		}
		twins.layers++
	}
	twins.note = uint16(s.hash >> 16)
	onCell.count++
	variants.count++
	twins.count++
	return true
}

// trim drops the branches that have died out.
func (b *Beam[T]) trim() {
	b.End()
	nodes := []*tree.Node{&b.Record, &b.Mark}
	for i := range b.layer {
		nodes = append(nodes, &b.layer[i].Node)
	}
	b.meter.Tick(b.tree.Len() / 8)
	b.tree.Keep(nodes)
	b.nextTrim = max(b.nextTrim, 2*b.tree.Len())
}
