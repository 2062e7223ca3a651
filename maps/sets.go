package maps

import (
	"fmt"
	"slices"
)

// recipe is the arguments of one call to Generate.
type recipe struct {
	family        Family
	width, height int
	seed          uint64
}

var (
	largeRecipes = []recipe{
		{Earth, 80, 80, 101}, {Earth, 1200, 800, 102},
		{Rocky, 120, 90, 103}, {Rocky, 360, 240, 104},
		{Maze, 121, 81, 105}, {Maze, 601, 401, 106},
		{Caves, 180, 120, 107}, {Caves, 640, 400, 108},
		{Flood, 100, 140, 109}, {Flood, 320, 200, 110},
		{Mixed, 140, 90, 111}, {Mixed, 900, 700, 112},
	}
	generatedRecipes = combine([]Family{Earth, Rocky, Maze, Caves, Flood, Mixed},
		[][2]int{{12, 12}, {19, 13}, {25, 17}, {21, 27}, {35, 23}, {45, 30}})
	raggedRecipes = combine([]Family{Ragged, RaggedBeard, RaggedFlood},
		[][2]int{{45, 40}, {80, 130}, {200, 140}, {300, 300}})
	winnableRecipes = combine([]Family{Winnable}, slices.Repeat([][2]int{{100, 100}}, 10))
)

// Large returns 12 generated maps from 80 x 80 to 1200 x 800, two of each
// family from Earth to Mixed.
func Large() []File { return generateAll(largeRecipes) }

// Generated returns 36 generated maps of the contest's usual sizes, six of each
// family from Earth to Mixed. They are meant for tuning.
func Generated() []File { return generateAll(generatedRecipes) }

// RaggedSet returns 12 maps from 45 x 40 to 300 x 300, four of each ragged family.
func RaggedSet() []File { return generateAll(raggedRecipes) }

// WinnableSet returns ten maps of the family Winnable, each 100 x 100.
func WinnableSet() []File { return generateAll(winnableRecipes) }

// Named returns the map of that name in any of this package's sets. It
// generates no other map.
func Named(name string) (File, bool) {
	for _, file := range slices.Concat(Embedded(), Puzzles()) {
		if file.Name == name {
			return file, true
		}
	}
	for _, r := range slices.Concat(generatedRecipes, largeRecipes, raggedRecipes, winnableRecipes) {
		if r.name() == name {
			return r.generate(), true
		}
	}
	return File{}, false
}

// NamesIn returns the names, for Named, of the maps in the set "embedded",
// "puzzles", "generated", "large", "ragged" or "winnable". It generates none of them.
func NamesIn(set string) []string {
	var names []string
	for _, file := range map[string][]File{"embedded": Embedded(), "puzzles": Puzzles()}[set] {
		names = append(names, file.Name)
	}
	for _, r := range map[string][]recipe{"generated": generatedRecipes, "large": largeRecipes, "ragged": raggedRecipes, "winnable": winnableRecipes}[set] {
		names = append(names, r.name())
	}
	return names
}

// combine returns each family in each size. The sizes take the seeds from 1 up.
func combine(families []Family, sizes [][2]int) []recipe {
	var recipes []recipe
	for _, family := range families {
		for i, size := range sizes {
			recipes = append(recipes, recipe{family, size[0], size[1], uint64(i + 1)})
		}
	}
	return recipes
}

func (r recipe) name() string {
	return fmt.Sprintf("%s-%dx%d-%d", r.family, r.width, r.height, r.seed)
}

func (r recipe) generate() File {
	text, err := Generate(r.family, r.width, r.height, r.seed)
	if err != nil {
		panic(err) // the recipes are constants
	}
	return File{Name: r.name(), Text: text}
}

func generateAll(recipes []recipe) []File {
	files := make([]File, len(recipes))
	for i, r := range recipes {
		files[i] = r.generate()
	}
	return files
}
