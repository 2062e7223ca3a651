// Package rps plays Rock-Paper-Scissors and every game like it.
//
// The rules are a table of what beats what, and by how much. From the table
// alone, linear programming gives the mix of moves that no opponent can exploit.
// That mix cannot exploit anyone either, so for repeated games a Predictor
// searches the history for patterns, and falls back on the mix when it is the
// one being read.
package rps

import (
	"fmt"
	"slices"
	"strings"
)

// A Move is an index into the moves of some Rules.
type Move int

// Rules are a symmetric zero-sum game. They do not change once made.
type Rules struct {
	names  []string
	payoff [][]float64 // to the player of the row
}

var builtIn = map[string]string{
	"classic": `
		moves: rock, paper, scissors
		rock beats scissors
		paper beats rock
		scissors beats paper`,
	"rpsls": `
		moves: rock, paper, scissors, lizard, Spock
		rock beats scissors and lizard
		paper beats rock and Spock
		scissors beats paper and lizard
		lizard beats Spock and paper
		Spock beats scissors and rock`,
}

// BuiltIn returns the rules called "classic" or "rpsls", in any letter case.
func BuiltIn(name string) (*Rules, bool) {
	rules, _, err := ParseRules(name, builtIn[strings.ToLower(name)])
	return rules, err == nil
}

// Moves returns the name of each Move.
func (r *Rules) Moves() []string { return slices.Clone(r.names) }

// Move returns the move of a name in any letter case. The error for an unknown
// name lists the known ones.
func (r *Rules) Move(name string) (Move, error) {
	if move, ok := r.find(strings.TrimSpace(name)); ok {
		return move, nil
	}
	return 0, fmt.Errorf("unknown move %.40q; the moves are %s", name, strings.Join(r.names, ", "))
}

func (r *Rules) find(name string) (Move, bool) {
	i := slices.IndexFunc(r.names, func(known string) bool { return strings.EqualFold(known, name) })
	return Move(i), i >= 0
}

// Payoff returns what a wins from b: negative if it loses, and 0 for a draw.
func (r *Rules) Payoff(a, b Move) float64 { return r.payoff[a][b] }

// answers returns the move that gains the most against each move.
func (r *Rules) answers() []Move {
	answers := make([]Move, len(r.names))
	for move, row := range r.payoff {
		answers[move] = Move(slices.Index(row, slices.Min(row)))
	}
	return answers
}

// bestResponse returns the move that gains the most against a mix of moves,
// and its mean gain.
func (r *Rules) bestResponse(mix []float64) (best Move, gain float64) {
	for move, row := range r.payoff {
		mean := 0.0
		for other, p := range mix {
			mean += p * row[other]
		}
		if move == 0 || mean > gain {
			best, gain = Move(move), mean
		}
	}
	return best, gain
}

// stake returns the largest payoff, or 1 if every throw is a draw.
func (r *Rules) stake() float64 {
	largest := 0.0
	for _, row := range r.payoff {
		largest = max(largest, slices.Max(row))
	}
	if largest == 0 {
		return 1
	}
	return largest
}
