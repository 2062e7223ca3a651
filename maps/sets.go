package maps

import "fmt"

// recipe is the arguments of one call to Generate.
type recipe struct {
	family        Family
	width, height int
	seed          uint64
}

// Large returns 12 generated maps from 80 x 80 to 1200 x 800, two of each family.
func Large() []File {
	return generateAll([]recipe{
		{Earth, 80, 80, 101}, {Earth, 1200, 800, 102},
		{Rocky, 120, 90, 103}, {Rocky, 360, 240, 104},
		{Maze, 121, 81, 105}, {Maze, 601, 401, 106},
		{Caves, 180, 120, 107}, {Caves, 640, 400, 108},
		{Flood, 100, 140, 109}, {Flood, 320, 200, 110},
		{Mixed, 140, 90, 111}, {Mixed, 900, 700, 112},
	})
}

// Generated returns 36 generated maps of the contest's usual sizes, six of each
// family. They are meant for tuning.
func Generated() []File {
	var recipes []recipe
	for _, family := range Families() {
		for i, size := range [][2]int{{12, 12}, {19, 13}, {25, 17}, {21, 27}, {35, 23}, {45, 30}} {
			recipes = append(recipes, recipe{family, size[0], size[1], uint64(i + 1)})
		}
	}
	return generateAll(recipes)
}

func generateAll(recipes []recipe) []File {
	files := make([]File, len(recipes))
	for i, r := range recipes {
		text, err := Generate(r.family, r.width, r.height, r.seed)
		if err != nil {
			panic(err) // the recipes are constants
		}
		files[i] = File{Name: fmt.Sprintf("%s-%dx%d-%d", r.family, r.width, r.height, r.seed), Text: text}
	}
	return files
}
