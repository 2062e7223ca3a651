package results

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat/distuv"
)

// mishapP is the p-value below which a rise in failures or deaths is believed.
// Six new ones against none are just enough.
const mishapP = 0.016

// Mishaps is the evidence that B fails, or that its robot dies, more than A's.
type Mishaps struct {
	// Kind is "failure" or "death".
	Kind string
	// New are the pairs in which only B had one, and Gone counts those in which only A had.
	New  []Pair
	Gone int
	// Always is a map on which B had one in every try, and A in none, if there is
	// such a map. AlwaysP is the chance of that, were the mishaps of both bots dealt
	// at random among all the games.
	Always  string
	AlwaysP float64
	tries   int // on Always
}

func failed(p *Pair) (a, b bool) {
	return p.OutcomeA.Failed() || p.foundRoute, p.OutcomeB.Failed() || p.LostRoute
}

// died leaves out a pair in which either bot failed, since its robot had no chance to die.
func died(p *Pair) (a, b bool) {
	failedA, failedB := failed(p)
	return p.OutcomeA.died() && !failedB, p.OutcomeB.died() && !failedA
}

func findMishaps(kind string, groups [][]*Pair, had func(*Pair) (a, b bool)) Mishaps {
	m := Mishaps{Kind: kind, New: []Pair{}, AlwaysP: 1}
	games, mishaps := 0, 0
	for _, group := range groups {
		inA, inB, tries := 0, 0, len(group)
		for _, p := range group {
			a, b := had(p)
			if a {
				inA++
			}
			if b {
				inB, tries = inB+1+p.Replays.Failed, tries+p.Replays.Played
			}
			if b && !a {
				m.New = append(m.New, *p)
			} else if a && !b {
				m.Gone++
			}
		}
		if inA < len(group) || inB < tries { // a map that defeats both says nothing of luck
			games, mishaps = games+len(group)+tries, mishaps+inA+inB
		}
		if inA == 0 && inB == tries && tries > m.tries {
			m.Always, m.tries = group[0].Map, tries
		}
	}
	if m.tries > 0 {
		chance := float64(len(groups))
		for i := range m.tries {
			chance *= float64(mishaps-i) / float64(games-i)
		}
		m.AlwaysP = min(chance, 1)
	}
	return m
}

// believed reports whether the mishaps are too lopsided, or too regular, for chance.
func (m Mishaps) believed() bool {
	if len(m.New) == 0 {
		return false
	}
	signTest := distuv.Binomial{N: float64(len(m.New) + m.Gone), P: 0.5}.CDF(float64(m.Gone))
	return min(signTest, m.AlwaysP) < mishapP
}

// String is the reason for a verdict that rests on the mishaps.
func (m Mishaps) String() string {
	text := english.Plural(len(m.New), "new "+m.Kind, "")
	if m.Gone > 0 {
		text += fmt.Sprintf(" against %d gone", m.Gone)
	}
	if m.AlwaysP < mishapP {
		text += fmt.Sprintf("; on %s in all %d tries", m.Always, m.tries)
	}
	return text
}
