// Package tree holds the states of a search as a tree of moves. A state costs
// eight bytes in any size of mine, since it is only its parent and one move. To
// look at a state, a Walker takes one game there by undoing and stepping.
//
// That is quick while successive states are near each other in the tree, so a
// search should visit siblings together.
package tree

import "github.com/lambdalifter/lifter/sim"

// Node names one state of a Tree.
type Node uint32

// Root is the state from which a search starts.
const Root Node = 0

// NodeBytes is the memory that one node takes.
const NodeBytes = 8

// blockSize is how many nodes are allocated at a time. A tree grows without copying.
const blockSize = 1 << 12

// link leads from a node to its parent.
type link struct {
	parent Node
	step   uint32 // the depth in the upper 24 bits, and the move in the lower 8
}

func (l link) depth() int     { return int(l.step >> 8) }
func (l link) move() sim.Move { return sim.Move(l.step) }

// Tree is a tree of moves. Call Reset before the first use. Any number of
// walkers may read it while nobody changes it.
type Tree struct {
	blocks  []*[blockSize]link
	size    int
	renamed []Node // scratch for Keep
}

// Reset leaves only the root, and keeps the memory.
func (t *Tree) Reset() {
	t.size = 0
	t.push(link{})
}

// Len returns the number of nodes. They are numbered in the order of adding.
func (t *Tree) Len() int { return t.size }

// Add returns a new child of parent.
func (t *Tree) Add(parent Node, move sim.Move) Node {
	return t.push(link{parent, uint32(t.Depth(parent)+1)<<8 | uint32(move)})
}

func (t *Tree) push(l link) Node {
	if t.size == len(t.blocks)*blockSize {
		t.blocks = append(t.blocks, new([blockSize]link))
	}
	n := Node(t.size)
	*t.at(n) = l
	t.size++
	return n
}

func (t *Tree) at(n Node) *link { return &t.blocks[n/blockSize][n%blockSize] }

// Parent returns the node before n. The root is its own parent.
func (t *Tree) Parent(n Node) Node { return t.at(n).parent }

// Depth returns the number of moves that lead to n.
func (t *Tree) Depth(n Node) int { return t.at(n).depth() }

// AppendRoute appends the moves that lead to n.
func (t *Tree) AppendRoute(route sim.Route, n Node) sim.Route {
	start := len(route)
	route = append(route, make(sim.Route, t.Depth(n))...)
	for ; n != Root; n = t.Parent(n) {
		route[start+t.Depth(n)-1] = t.at(n).move()
	}
	return route
}

// Keep drops every node that leads to none of those given, and puts their new
// names in their places. Walkers must be at the root.
func (t *Tree) Keep(nodes []*Node) {
	const dropped, kept Node = 0, 1
	t.renamed = append(t.renamed[:0], make([]Node, t.size)...)
	for _, leaf := range nodes {
		for n := *leaf; n != Root && t.renamed[n] == dropped; n = t.Parent(n) {
			t.renamed[n] = kept
		}
	}
	t.size = 1
	for n, mark := range t.renamed {
		if mark == kept {
			l := *t.at(Node(n))
			t.renamed[n] = t.push(link{t.renamed[l.parent], l.step})
		}
	}
	for _, leaf := range nodes {
		*leaf = t.renamed[*leaf]
	}
}
