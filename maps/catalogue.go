package maps

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Official describes one of the 46 maps of the ICFP Programming Contest 2012.
type Official struct {
	Name string
	// Set is "sample" for a map published with the task, or "judged".
	Set string
	// URL is a public copy at a fixed commit.
	URL string
	// SHA256 is the checksum of that file.
	SHA256 string
	// Content is the SHA-256 of the map's canonical text, by which runs know it.
	Content string
	// Record is the best published score.
	Record int
}

//go:embed catalogue.txt
var catalogueText string

// Catalogue returns the official maps.
func Catalogue() []Official { return slices.Clone(catalogue()) }

var catalogue = sync.OnceValue(func() []Official {
	var all []Official
	for line := range strings.Lines(catalogueText) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var o Official
		if _, err := fmt.Sscan(line, &o.Name, &o.Set, &o.Record, &o.URL, &o.SHA256, &o.Content); err != nil {
			panic(err) // the text is a constant
		}
		all = append(all, o)
	}
	return all
})
