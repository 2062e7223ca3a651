package maps

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/sim"
)

// knownText spares drawing the maps of the sets for the scores of their routes.
//
//go:embed known.txt
var knownText string

// known is the score of the route that a generated map was made with.
type known struct {
	content string // see Official.Content
	score   int
}

var (
	knownInSets = sync.OnceValue(func() map[string]known {
		byName := map[string]known{}
		for line := range strings.Lines(knownText) {
			var name string
			var k known
			if _, err := fmt.Sscan(line, &name, &k.score, &k.content); err == nil { // the comment is no entry
				byName[name] = k
			}
		}
		return byName
	})
	knownByDrawing sync.Map // by name: a function that returns a known
)

// Records returns the scores that are known without any run, by the hash of a map's content:
// the records of the catalogue, and the scores of the routes that the maps of Sets were made with.
func Records() map[string]int {
	records := map[string]int{}
	for _, o := range slices.Concat(catalogue(), crowd(), wild()) {
		records[o.Content] = max(records[o.Content], o.Record)
	}
	for _, k := range knownInSets() {
		records[k.content] = k.score
	}
	return records
}

// KnownScore returns the score of the route that a generated map was made with, given its
// name and the hash of its content. For a map of no set, the first call draws the map,
// unless its family is Winnable, which takes too long.
func KnownScore(name, content string) (score int, ok bool) {
	k, ok := knownInSets()[name]
	if !ok {
		r, isRecipe := ParseRecipe(name)
		if !isRecipe || r.Family == Winnable || !styles[slices.Index(Families(), r.Family)].routed {
			return 0, false
		}
		drawn, _ := knownByDrawing.LoadOrStore(name, sync.OnceValue(r.known))
		k = drawn.(func() known)()
	}
	return k.score, k.content == content && content != ""
}

// known draws the recipe. One that cannot be drawn has no content.
func (r Recipe) known() known {
	mine, err := r.Draw()
	if err != nil {
		return known{}
	}
	m, _, err := sim.Parse(mine.Name, strings.NewReader(mine.Text))
	if err != nil {
		return known{}
	}
	return known{fmt.Sprintf("%x", sha256.Sum256([]byte(m.String()))), mine.Score}
}
