package report

import (
	"fmt"

	"github.com/lambdalifter/lifter/internal/bench/replay"
)

// mostSeedLinks is how many seeds a replay links to. Were it all of them, a site
// would grow with the square of the seeds, so more are listed on a page of their own.
const mostSeedLinks = 7

var backToReport = replay.Link{Text: "← Report", URL: "../index.html"}

// seedLinks returns the navigation of the page of the cell's case at an index.
func (c *cell) seedLinks(at int) []replay.Link {
	links := []replay.Link{backToReport}
	if len(c.Cases) == 1 {
		return links
	}
	from := max(min(at-mostSeedLinks/2, len(c.Cases)-mostSeedLinks), 0)
	for i := from; i < min(from+mostSeedLinks, len(c.Cases)); i++ {
		played := c.Cases[i]
		link := replay.Link{Text: fmt.Sprintf("seed %d: %s", played.Seed, whole(played.Score))}
		if i != at {
			link.URL = c.CasePage(played.Seed)
		}
		links = append(links, link)
	}
	if c.needsSeedList() {
		links = append(links, replay.Link{Text: "all " + plural(len(c.Cases), "seed"), URL: c.pageName("seeds")})
	}
	return links
}

func (c *cell) needsSeedList() bool { return len(c.Cases) > mostSeedLinks }
