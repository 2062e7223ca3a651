package maps

import (
	"slices"
	"strings"
)

// generatedSets has the names of each generated set's recipes.
var generatedSets = map[string][]string{
	"generated": combine([]Family{Earth, Rocky, Maze, Caves, Flood, Mixed},
		[][2]int{{12, 12}, {19, 13}, {25, 17}, {21, 27}, {35, 23}, {45, 30}}),
	"large": strings.Fields(`
		earth-80x80-101 earth-1200x800-102 rocky-120x90-103 rocky-360x240-104 maze-121x81-105 maze-601x401-106
		caves-180x120-107 caves-640x400-108 flood-100x140-109 flood-320x200-110 mixed-140x90-111 mixed-900x700-112`),
	"ragged": combine([]Family{Ragged, RaggedBeard, RaggedFlood},
		[][2]int{{45, 40}, {80, 130}, {200, 140}, {300, 300}}),
	"winnable": combine([]Family{Winnable}, slices.Repeat([][2]int{{100, 100}}, 10)),
	"shapes": strings.Fields(`
		rooms-120x90-1 rooms-600x500-2 islands-210x40-1 islands-700x100-2 vaults-110x80-1 vaults-320x220-2
		dives-150x50-1 dives-420x110-2 sparse-161x121-3 sparse-801x601-2 tight-120x100-1 tight-600x600-2
		scatter-110x100-1 scatter-350x300-2`),
}

// Sets returns the names of the sets that need no files. The cheapest to make come first.
func Sets() []string {
	return []string{"embedded", "puzzles", "generated", "large", "ragged", "winnable", "shapes"}
}

// NamesIn returns the names, for Named, of the maps in one of Sets. It generates none of them.
func NamesIn(set string) []string {
	names := slices.Clone(generatedSets[set])
	for _, file := range embeddedIn(set) {
		names = append(names, file.Name)
	}
	return names
}

// Named returns the embedded map or the puzzle of that name, or else the map of
// the recipe with that name.
func Named(name string) (File, bool) {
	for _, file := range slices.Concat(embeddedIn("embedded"), embeddedIn("puzzles")) {
		if file.Name == name {
			return file, true
		}
	}
	r, ok := ParseRecipe(name)
	if !ok {
		return File{}, false
	}
	mine, err := r.Draw()
	return mine.File, err == nil
}

// combine returns each family in each size. The sizes take the seeds from 1 up.
func combine(families []Family, sizes [][2]int) (names []string) {
	for _, family := range families {
		for i, size := range sizes {
			names = append(names, Recipe{Family: family, Width: size[0], Height: size[1], Seed: uint64(i + 1)}.Name())
		}
	}
	return names
}
