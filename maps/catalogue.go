package maps

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Official describes a published map: one of the 46 of the ICFP Programming
// Contest 2012, or one of Crowd or Wild.
type Official struct {
	Name string
	// Set is "sample" for a map published with the task, "judged", "crowd" or "wild".
	Set string
	// URL is a public copy at a fixed commit.
	URL string
	// SHA256 is the checksum of that file.
	SHA256 string
	// Content is the SHA-256 of the map's canonical text, by which runs know it.
	Content string
	// Record is the best published score, or for a crowd or wild mine the best known.
	Record int
}

var (
	//go:embed catalogue.txt
	catalogueText string
	//go:embed catalogue_crowd.txt
	crowdText string
	//go:embed catalogue_wild.txt
	wildText string

	catalogue = sync.OnceValue(func() []Official { return parseCatalogue(catalogueText) })
	crowd     = sync.OnceValue(func() []Official { return parseCatalogue(crowdText) })
	wild      = sync.OnceValue(func() []Official { return parseCatalogue(wildText) })
)

// Catalogue returns the official maps.
func Catalogue() []Official { return slices.Clone(catalogue()) }

// Crowd returns 30 mines that were collected after the contest as "crowdsourced",
// from 8 x 18 to 572 x 464: ten plain, ten bearded and ten flooded. Their maker is
// not known, except that map1002 is the organisers' horock3.
func Crowd() []Official { return slices.Clone(crowd()) }

// Wild returns 19 mines that teams of the contest made for themselves, from 26 x 15
// to 1915 x 1822. Each is named after the owner of its repository.
func Wild() []Official { return slices.Clone(wild()) }

func parseCatalogue(text string) []Official {
	var all []Official
	for line := range strings.Lines(text) {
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
}
