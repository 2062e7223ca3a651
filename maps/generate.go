package maps

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// Family is a style of generated map.
type Family string

// The families that a Recipe draws.
const (
	Earth Family = "earth" // open earth with scattered lambdas
	Rocky Family = "rocky" // nearly a rock in five cells
	Maze  Family = "maze"  // corridors one cell wide, with a few loops
	Caves Family = "caves" // hollows, walls and seams of lambdas in clumps
	Flood Family = "flood" // rising water
	Mixed Family = "mixed" // every rule at once

	Winnable    Family = "winnable"     // falling rocks, and a route that wins
	Ragged      Family = "ragged"       // falling rocks inside a ragged wall
	RaggedBeard Family = "ragged-beard" // Ragged with beards, higher-order rocks and trampolines
	RaggedFlood Family = "ragged-flood" // RaggedBeard with rising water

	Rooms   Family = "rooms"   // small mines along streets
	Islands Family = "islands" // mines joined by one-way jumps, some of which skip ahead
	Vaults  Family = "vaults"  // rooms behind beards, and too few razors
	Dives   Family = "dives"   // still water, and air for a round trip to any lambda
	Sparse  Family = "sparse"  // a maze without loops, and with few lambdas
	Tight   Family = "tight"   // barely room to pass, with beards
	Scatter Family = "scatter" // a random MakeUp
)

const (
	minSide = 5

	// maxWalkedCells limits the families whose route takes a search for each lambda.
	maxWalkedCells = 1 << 22
)

// style is how a family is drawn.
type style struct {
	family    Family
	mostCells int
	routed    bool // draw returns a route
	draw      func(*canvas) (sim.Route, error)
}

// styles has every family. Its index seeds a family's maps, so new ones go last.
var styles = []style{
	unrouted(Earth, (*canvas).drawWalled), unrouted(Rocky, (*canvas).drawWalled), unrouted(Maze, (*canvas).drawWalled),
	unrouted(Caves, (*canvas).drawWalled), unrouted(Flood, (*canvas).drawWalled), unrouted(Mixed, (*canvas).drawWalled),
	{Winnable, maxWinnableCells, true, (*canvas).drawWinnable},
	unrouted(Ragged, (*canvas).drawRagged), unrouted(RaggedBeard, (*canvas).drawRagged), unrouted(RaggedFlood, (*canvas).drawRagged),
	routed(Rooms, sim.MaxCells, (*canvas).drawRooms),
	routed(Islands, maxWalkedCells, (*canvas).drawIslands),
	routed(Vaults, maxWalkedCells, (*canvas).drawVaults),
	routed(Dives, maxWalkedCells, (*canvas).drawDives),
	routed(Sparse, sim.MaxCells, (*canvas).drawSparse),
	unrouted(Tight, func(c *canvas, _ Family) { c.drawTight() }),
	unrouted(Scatter, func(c *canvas, _ Family) { c.drawMakeUp(c.randomMakeUp()) }),
}

func unrouted(family Family, draw func(*canvas, Family)) style {
	return style{family, sim.MaxCells, false, func(c *canvas) (sim.Route, error) { draw(c, family); return nil, nil }}
}

func routed(family Family, mostCells int, draw func(*canvas) sim.Route) style {
	return style{family, mostCells, true, func(c *canvas) (sim.Route, error) { return draw(c), nil }}
}

// Families returns every family.
func Families() []Family {
	families := make([]Family, len(styles))
	for i, s := range styles {
		families[i] = s.family
	}
	return families
}

// Recipe describes one generated map.
type Recipe struct {
	Family        Family
	Width, Height int
	Seed          uint64
	// MakeUp, if set, takes the place of the one that the family Scatter would draw from the seed.
	MakeUp *MakeUp
}

// Mine is a generated map.
type Mine struct {
	File
	// Route is a good route that is known from the way the mine was made, and Score
	// is what it scores. It is nil in a family that has none. No bot may see it.
	Route sim.Route
	Score int
}

// Name returns FAMILY-WIDTHxHEIGHT-SEED.
func (r Recipe) Name() string {
	return fmt.Sprintf("%s-%dx%d-%d", r.Family, r.Width, r.Height, r.Seed)
}

var recipeName = regexp.MustCompile(`^([a-z-]+)-(\d+)x(\d+)-(\d+)$`)

// ParseRecipe is the inverse of Name, for a known family.
func ParseRecipe(name string) (r Recipe, ok bool) {
	_, err := fmt.Sscan(recipeName.ReplaceAllString(name, "$1 $2 $3 $4"), &r.Family, &r.Width, &r.Height, &r.Seed)
	return r, err == nil && r.Name() == name && slices.Contains(Families(), r.Family)
}

// Draw returns a walled map of exactly the recipe's size, with at least one lambda.
// The same recipe gives the same text on every platform. Like the contest's maps,
// a generated one need not be winnable.
func (r Recipe) Draw() (Mine, error) {
	index := slices.Index(Families(), r.Family)
	switch {
	case index < 0:
		return Mine{}, fmt.Errorf("unknown family %q; the families are %s", r.Family, strings.Trim(fmt.Sprint(Families()), "[]"))
	case r.Width < minSide || r.Height < minSide:
		return Mine{}, fmt.Errorf("a map of %d x %d is too small; the least is %d x %d", r.Width, r.Height, minSide, minSide)
	case r.Width > styles[index].mostCells/r.Height:
		return Mine{}, fmt.Errorf("a map of %d x %d has more than %d cells, the most for the family %s", r.Width, r.Height, styles[index].mostCells, r.Family)
	case r.MakeUp != nil && r.Family != Scatter:
		return Mine{}, fmt.Errorf("only the family %s takes a make-up", Scatter)
	}
	c, draw := newCanvas(r.Width, r.Height, r.Seed, uint64(index)), styles[index].draw
	if r.MakeUp != nil {
		draw = r.MakeUp.draw
	}
	route, err := draw(c)
	if err != nil {
		return Mine{}, err
	}
	mine := Mine{File: File{Name: r.Name(), Text: c.String()}}
	if styles[index].routed {
		m, err := c.parse()
		if err != nil {
			return Mine{}, err
		}
		mine.Route = route[:min(len(route), m.StepLimit())]
		if mine.Score = sim.Play(m, mine.Route).Score(); mine.Score <= 0 {
			mine.Route, mine.Score = sim.Route{sim.Stop}, 0
		}
	}
	return mine, nil
}

// Generate returns the text of the map that Recipe.Draw draws.
func Generate(family Family, width, height int, seed uint64) (string, error) {
	mine, err := Recipe{Family: family, Width: width, Height: height, Seed: seed}.Draw()
	return mine.Text, err
}
