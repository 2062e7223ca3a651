package rps

import "slices"

const (
	// window is how many throws back a pattern is looked for.
	window = 1000
	// longestPattern is the length beyond which the more recent match is preferred.
	longestPattern = 20
)

// A throw is both sides' moves, indexed by side.
type throw [2]Move

const (
	us = iota
	them
)

// A cue reads the history as it grows, and names a move on which the
// opponent's next one may depend.
type cue func(history []throw) Move

// newCues returns a fresh set of cues for a game of the given number of moves.
// Each is read for both sides, since the opponent may be following a habit of
// its own or one of ours.
func newCues(moves int) []cue {
	cues := []cue{func([]throw) Move { return 0 }}
	for _, side := range []int{us, them} {
		cues = append(cues,
			movesAgo(side, 1),
			movesAgo(side, 2),
			sequel(side, func(a, b throw) bool { return a[side] == b[side] }),
			sequel(side, func(a, b throw) bool { return a == b }),
		)
		for _, prefer := range tieBreaks {
			cues = append(cues, mostFrequent(side, moves, prefer))
		}
	}
	return cues
}

func movesAgo(side, n int) cue {
	return func(history []throw) Move { return history[max(len(history)-n, 0)][side] }
}

// tieBreaks say whether a move takes the lead on drawing level with the
// leader. Beating an opponent that counts our moves keeps those counts close,
// so its way of breaking ties decides many throws.
var tieBreaks = []func(move, leader Move) bool{
	func(move, leader Move) bool { return move < leader },
	func(move, leader Move) bool { return move > leader },
	func(_, _ Move) bool { return true },
	func(_, _ Move) bool { return false },
}

func mostFrequent(side, moves int, prefer func(move, leader Move) bool) cue {
	counts, leader := make([]int, moves), Move(0)
	return func(history []throw) Move {
		move := history[len(history)-1][side]
		if counts[move]++; counts[move] > counts[leader] || counts[move] == counts[leader] && prefer(move, leader) {
			leader = move
		}
		return leader
	}
}

// sequel finds the earlier stretch of history that is most like the latest
// throws, and names what the side did next.
func sequel(side int, alike func(a, b throw) bool) cue {
	// matched[d] is for how long the throws have been like those d+1 before them.
	var matched []int
	return func(history []throw) Move {
		last := len(history) - 1
		if last == 0 {
			return history[0][side]
		}
		if len(matched) < window {
			matched = append(matched, 0)
		}
		for d := range matched {
			if matched[d] = min(matched[d]+1, longestPattern); !alike(history[last], history[last-d-1]) {
				matched[d] = 0
			}
		}
		return history[last-slices.Index(matched, slices.Max(matched))][side]
	}
}
