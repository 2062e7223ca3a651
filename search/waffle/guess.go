package waffle

import (
	"math"
	"strings"

	"github.com/trustelem/zxcvbn/frequency"
)

const (
	// edge stands before the first letter of a word and after its last.
	edge    letter = alphabet
	symbols        = alphabet + 1

	// smoothing is how many observations a more general estimate is worth.
	smoothing = 12
	// unknownCost is added to the cost of an unknown word's trigrams.
	unknownCost cost = 3
	// derivedBonus is taken off an unknown word that is a built-in one with an
	// ending added or removed.
	derivedBonus cost = 2
	// openTrigramCost stands for a trigram whose letters are not all settled.
	// It is well under the mean of real words. The least possible cost would
	// make the search exact, but prunes almost nothing.
	openTrigramCost cost = 1.3
	// shortestStem keeps abbreviations from passing for stems.
	shortestStem = 4
)

var endings = []string{"s", "es", "ed", "er", "est", "ing", "ly", "y"}

// A wordModel says how much an unknown word of one length looks like English,
// judging by the built-in words.
type wordModel struct {
	// next is the cost of a symbol at a place in the word, after two others.
	next    [deluxeSize + 1][symbols][symbols][symbols]float32
	derived map[spelling]bool
}

// A tally counts the symbols that follow each pair of symbols.
type tally [symbols][symbols][symbols]float64

// eachTrigram visits the trigram that ends at each place of text and at its edge.
func eachTrigram(text string, visit func(place int, a, b, c letter)) {
	a, b := edge, edge
	for place := range len(text) {
		c := letter(text[place] - 'a')
		visit(place, a, b, c)
		a, b = b, c
	}
	visit(len(text), a, b, edge)
}

// newWordModel estimates each trigram from words of the given length at the
// same place, leaning on all words where those are few, and then on bigrams.
func newWordModel(size int) *wordModel {
	m := &wordModel{derived: map[spelling]bool{}}
	var pairs [symbols][symbols]float64
	anywhere, byPlace := new(tally), make([]tally, size+1)
	for _, name := range proseLists {
		for _, text := range frequency.FrequencyLists[name] {
			if len(text) < shortestStem || !isPlain(text) {
				continue
			}
			eachTrigram(text, func(place int, a, b, c letter) {
				pairs[b][c]++
				anywhere[a][b][c]++
				if len(text) == size {
					byPlace[place][a][b][c]++
				}
			})
			m.derive(text, size)
		}
	}

	var uniform [symbols]float64
	for c := range uniform {
		uniform[c] = 1.0 / symbols
	}
	for b := range symbols {
		bigram := smooth(pairs[b], uniform)
		for a := range symbols {
			trigram := smooth(anywhere[a][b], bigram)
			for place := range byPlace {
				for c, p := range smooth(byPlace[place][a][b], trigram) {
					m.next[place][a][b][c] = float32(-math.Log(p))
				}
			}
		}
	}
	return m
}

// smooth turns counts into probabilities that lean on prior where counts are few.
func smooth(counts, prior [symbols]float64) (p [symbols]float64) {
	total := 0.0
	for _, n := range counts {
		total += n
	}
	for c, n := range counts {
		p[c] = (n + smoothing*prior[c]) / (total + smoothing)
	}
	return p
}

// derive records the forms of text that have the given length.
func (m *wordModel) derive(text string, size int) {
	add := func(stem, ending string) {
		if len(stem)+len(ending) == size {
			m.derived[spell(stem+ending)] = true
		}
	}
	for _, ending := range endings {
		dropsE := strings.ContainsRune("eiy", rune(ending[0]))
		if dropsE {
			add(strings.TrimSuffix(text, "e"), ending)
		} else {
			add(text, ending)
		}
		if stem, found := strings.CutSuffix(text, ending); found {
			add(stem, "")
			if dropsE {
				add(stem, "e")
			}
		}
	}
}

// estimate returns the cost of an unknown word in a slot, which is exact once
// all its cells are settled.
func (m *wordModel) estimate(s *slot, letters *[maxCells]letter, settled cellSet) cost {
	var word spelling
	total := unknownCost
	a, b, run := edge, edge, 2
	for place := range len(s.cells) + 1 {
		c := edge
		if run++; place < len(s.cells) {
			c = letters[s.cells[place]]
			if word[place] = c; !settled.has(s.cells[place]) {
				run = 0
			}
		}
		if run >= 3 {
			total += cost(m.next[place][a][b][c])
		} else {
			total += openTrigramCost
		}
		a, b = b, c
	}
	if s.set&^settled == 0 && m.derived[word] {
		total -= derivedBonus
	}
	return total
}
