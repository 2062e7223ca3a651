package waffle

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/trustelem/zxcvbn/frequency"
	"golang.org/x/text/unicode/norm"
)

// A cost is minus the natural logarithm of a likelihood, so costs add up and
// the lowest is the best.
type cost = float64

// What a word costs, by the evidence that a puzzle might use it.
const (
	// A ranked word costs the logarithm of its rank plus rankOffset. Puzzles
	// favour common words far less than running text does.
	rankOffset = 3000
	// nameListCost is added for a rank among passwords or names. Those lists
	// also hold everyday words, which are then missing from the other two.
	nameListCost cost = 1.5
	// listedCost is for a word that is only in an added list.
	listedCost cost = 8
	// confirmedBonus is taken off a ranked word that is also in an added list.
	confirmedBonus cost = 4.5
	// properNounCost is for a Capitalised word that is only in an added list.
	properNounCost cost = 12
)

// proseLists are the built-in lists that were counted in English text.
var proseLists = []string{"english_wikipedia", "us_tv_and_film"}

type word struct {
	letters spelling
	cost    cost
}

// A spelling holds the letters of a word, and zeros after a short one.
type spelling [deluxeSize]letter

func spell(text string) (s spelling) {
	for i := range len(text) {
		s[i] = letter(text[i] - 'a')
	}
	return s
}

// A lexicon is the known words of one length.
type lexicon struct {
	words []word // cheapest first
	known map[spelling]cost
	// guesses is built on first use, since most puzzles need no guess.
	guesses func() *wordModel
}

// A Dictionary is the words that a solver knows. It is safe for concurrent use.
type Dictionary struct {
	lexicons map[int]func() *lexicon
}

// NewDictionary returns the built-in words, which are the ranked lists of
// github.com/trustelem/zxcvbn, together with those of each text in lists.
// Words in a text are separated by white space, commas or semicolons. Accents
// are dropped, a Capitalised word is taken for a name and ranks last, and a
// word with any other mark in it is skipped.
func NewDictionary(lists ...string) *Dictionary {
	lists = slices.Clone(lists)
	d := &Dictionary{lexicons: map[int]func() *lexicon{}}
	for _, size := range []int{dailySize, deluxeSize} {
		d.lexicons[size] = sync.OnceValue(func() *lexicon { return newLexicon(size, lists) })
	}
	return d
}

// Usable reports whether list, a text for NewDictionary, has any word that
// could be in a puzzle.
func Usable(list string) bool {
	for entry := range strings.FieldsFuncSeq(list, isSeparator) {
		if text, _ := normalise(entry); len(text) == dailySize || len(text) == deluxeSize {
			return true
		}
	}
	return false
}

func newLexicon(size int, lists []string) *lexicon {
	known := rankedWords(size)
	for letters, listed := range listedWords(size, lists) {
		if ranked, ok := known[letters]; !ok {
			known[letters] = listed
		} else if listed == listedCost {
			known[letters] = ranked - confirmedBonus
		}
	}
	lex := &lexicon{known: known, words: make([]word, 0, len(known))}
	for letters, c := range known {
		lex.words = append(lex.words, word{letters, c})
	}
	slices.SortFunc(lex.words, func(a, b word) int {
		if a.cost != b.cost {
			return cmp.Compare(a.cost, b.cost)
		}
		return slices.Compare(a.letters[:], b.letters[:])
	})
	lex.guesses = sync.OnceValue(func() *wordModel { return newWordModel(size) })
	return lex
}

func rankedWords(size int) map[spelling]cost {
	words := map[spelling]cost{}
	for _, name := range slices.Sorted(maps.Keys(frequency.FrequencyLists)) {
		extra := nameListCost
		if slices.Contains(proseLists, name) {
			extra = 0
		}
		for rank, text := range frequency.FrequencyLists[name] {
			if len(text) == size && isPlain(text) {
				keepCheaper(words, spell(text), math.Log(float64(rank+rankOffset))+extra)
			}
		}
	}
	return words
}

func listedWords(size int, lists []string) map[spelling]cost {
	words := map[spelling]cost{}
	for _, list := range lists {
		for entry := range strings.FieldsFuncSeq(list, isSeparator) {
			if text, c := normalise(entry); len(text) == size {
				keepCheaper(words, spell(text), c)
			}
		}
	}
	return words
}

func keepCheaper(words map[spelling]cost, letters spelling, c cost) {
	if old, ok := words[letters]; !ok || c < old {
		words[letters] = c
	}
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"'
}

// normalise returns an entry of an added list in plain letters, with its cost,
// or "" if it is not a word.
func normalise(entry string) (string, cost) {
	if isPlain(entry) {
		return entry, listedCost
	}
	entry = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(entry))
	text := strings.ToLower(entry)
	switch {
	case !isPlain(text):
		return "", 0
	case entry == text || entry == strings.ToUpper(entry):
		return text, listedCost
	}
	return text, properNounCost
}

func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < 'a' || text[i] > 'z' {
			return false
		}
	}
	return true
}
