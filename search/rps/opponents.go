package rps

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// opponents are the simple strategies, written so as to suit any rules.
var opponents = []struct {
	name  string
	throw func(o *opponent) Move
}{
	{"always-rock", func(o *opponent) Move {
		rock, _ := o.rules.find("rock")
		return max(rock, 0)
	}},
	{"rotation", func(o *opponent) Move { return Move(o.throws % len(o.seen)) }},
	{"beat-last", func(o *opponent) Move {
		if o.throws == 0 {
			return o.any()
		}
		return o.answers[o.other]
	}},
	{"beat-frequent", func(o *opponent) Move {
		if o.throws == 0 {
			return o.any()
		}
		return o.answers[slices.Index(o.seen, slices.Max(o.seen))]
	}},
	{"never-repeat", func(o *opponent) Move {
		for {
			if move := o.any(); o.throws == 0 || move != o.own {
				return move
			}
		}
	}},
	// The last move is three times as likely as each other: 20-20-60 with three.
	{"biased", func(o *opponent) Move { return Move(min(o.random.IntN(len(o.seen)+2), len(o.seen)-1)) }},
	{"random", (*opponent).any},
}

// Opponents returns the names that NewOpponent knows.
func Opponents() []string {
	var names []string
	for _, o := range opponents {
		names = append(names, o.name)
	}
	return names
}

// NewOpponent returns a player with one of the simple strategies.
func NewOpponent(name string, rules *Rules, seed uint64) (Player, error) {
	for _, o := range opponents {
		if strings.EqualFold(o.name, name) {
			return &opponent{
				throw:   o.throw,
				rules:   rules,
				answers: rules.answers(),
				random:  newRandom(seed, "opponent"),
				seen:    make([]int, len(rules.names)),
			}, nil
		}
	}
	return nil, fmt.Errorf("unknown opponent %q; the opponents are %s", name, strings.Join(Opponents(), ", "))
}

type opponent struct {
	throw   func(*opponent) Move
	rules   *Rules
	answers []Move
	random  *rand.Rand

	throws     int
	own, other Move  // the last throw
	seen       []int // how often the other side has thrown each move
}

func (o *opponent) any() Move { return Move(o.random.IntN(len(o.seen))) }

func (o *opponent) Throw() Move { return o.throw(o) }

func (o *opponent) Observe(own, other Move) {
	o.throws++
	o.own, o.other = own, other
	o.seen[other]++
}
