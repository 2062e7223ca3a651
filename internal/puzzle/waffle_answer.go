package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/search/waffle"
)

// A waffleAnswer is all that is shown about one puzzle.
type waffleAnswer struct {
	puzzle waffle.Puzzle
	result waffle.Result
	stages []waffle.Stage
	err    error // why there is no solution
}

func (a *waffleAnswer) solve(dictionary *waffle.Dictionary, explain bool) {
	if explain {
		a.stages = dictionary.Explain(a.puzzle)
	}
	switch a.result = dictionary.Solve(a.puzzle); {
	case len(a.result.Solutions) > 0:
	case a.result.Partial:
		a.err = errors.New("no solution found before the search reached its limit; check the colours")
	default:
		a.err = errors.New("no solution: no arrangement of these letters gives these colours")
	}
}

type gridReport struct {
	Solution *string       `json:"solution"`
	Swaps    []waffle.Swap `json:"swaps"`
	Guesses  []string      `json:"guesses,omitempty"`
}

type stageReport struct {
	Stage   string   `json:"stage"`
	Letters []string `json:"letters"`
}

// waffleReport is the JSON form of an answer.
type waffleReport struct {
	gridReport
	Alternatives []gridReport  `json:"alternatives,omitempty"`
	Partial      bool          `json:"partial,omitempty"`
	Stages       []stageReport `json:"stages,omitempty"`
	Error        string        `json:"error,omitempty"`
}

func (a *waffleAnswer) report() waffleReport {
	report := waffleReport{Partial: a.result.Partial}
	for i, s := range a.result.Solutions {
		if grid := (gridReport{new(s.Grid.String()), s.Swaps, s.Guesses}); i == 0 {
			report.gridReport = grid
		} else {
			report.Alternatives = append(report.Alternatives, grid)
		}
	}
	for _, stage := range a.stages {
		report.Stages = append(report.Stages, stageReport{stage.Name, stage.Letters})
	}
	if a.err != nil {
		report.Error = a.err.Error()
	}
	return report
}

func (a *waffleAnswer) print(out *output, separate, colour bool) {
	if separate {
		out.printf("\n")
	}
	out.printf("Puzzle: %v\n", a.puzzle)
	for _, stage := range a.stages {
		printStage(out, stage, a.puzzle.Tiles().Size())
	}
	for i, solution := range a.result.Solutions {
		if len(a.result.Solutions) > 1 {
			out.printf("\nGrid %d of %d, best first:\n", i+1, len(a.result.Solutions))
		}
		out.printf("\n")
		printGrids(out, a.puzzle, solution.Grid, colour)
		printWords(out, solution)
		printSwaps(out, a.puzzle.Tiles(), solution.Swaps)
	}
	if a.result.Partial && a.err == nil {
		out.printf("\nThe search reached its limit, so other grids may fit.\n")
	}
}

var stageTitles = map[string]string{
	"colours": "the colours",
	"letters": "the letters not yet placed",
	"words":   "the words that still fit",
}

func printStage(out *output, stage waffle.Stage, size int) {
	out.printf("\nAfter %s:\n", stageTitles[stage.Name])
	switch {
	case stage.Letters != nil:
		table := cli.NewTable(make([]string, 1+size)...)
		for cells := range slices.Chunk(stage.Letters, size) {
			row := []string{""} // indents the grid
			for _, letters := range cells {
				row = append(row, abbreviate(letters))
			}
			table.Add(row...)
		}
		table.WriteText(out)
	case stage.Name == "words":
		out.printf("  no grid of known words fits, so unknown words are allowed\n")
	default:
		out.printf("  a contradiction\n")
	}
}

// abbreviate writes most of the alphabet by the letters that it lacks.
func abbreviate(letters string) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	if len(letters) <= len(alphabet)/2 {
		return letters
	}
	lacking := slices.DeleteFunc([]rune(alphabet), func(r rune) bool { return strings.ContainsRune(letters, r) })
	return "not " + string(lacking)
}

// tileStyles are the terminal's codes for black on each colour.
var tileStyles = map[byte]string{'g': "\x1b[30;42m", 'y': "\x1b[30;43m", 'w': "\x1b[30;47m"}

const plainStyle = "\x1b[0m"

// printGrids shows the tiles as they lie, and the solution beside them.
func printGrids(out *output, puzzle waffle.Puzzle, solution waffle.Grid, colour bool) {
	size := solution.Size()
	row := func(grid waffle.Grid, index int, painted bool) string {
		var tiles []string
		for cell := index * size; cell < (index+1)*size; cell++ {
			tile := strings.ToUpper(grid.String()[cell : cell+1])
			if tile == "." {
				tile = " "
			} else if painted {
				tile = tileStyles[puzzle.Colours()[cell]] + tile + plainStyle
			}
			tiles = append(tiles, tile)
		}
		return strings.Join(tiles, " ")
	}
	for i := range size {
		arrow := ""
		if i == size/2 {
			arrow = "->"
		}
		out.printf("  %s  %2s  %s\n", row(puzzle.Tiles(), i, colour), arrow, row(solution, i, false))
	}
}

func printWords(out *output, solution waffle.Solution) {
	words := solution.Grid.Words()
	for i, word := range words {
		if slices.Contains(solution.Guesses, word) {
			words[i] += " (guess)"
		}
	}
	half := len(words) / 2
	out.printf("\nAcross: %s\nDown:   %s\n", strings.Join(words[:half], ", "), strings.Join(words[half:], ", "))
}

func printSwaps(out *output, tiles waffle.Grid, swaps []waffle.Swap) {
	if len(swaps) == 0 {
		out.printf("Already solved.\n")
		return
	}
	out.printf("%s, with (row,column) counted from 1:\n", count(len(swaps), "swap"))
	cells, size := []byte(strings.ToUpper(tiles.String())), tiles.Size()
	tile := func(cell int) string { return fmt.Sprintf("%c (%d,%d)", cells[cell], cell/size+1, cell%size+1) }
	for i, swap := range swaps {
		out.printf("%4d. %s with %s\n", i+1, tile(swap[0]), tile(swap[1]))
		cells[swap[0]], cells[swap[1]] = cells[swap[1]], cells[swap[0]]
	}
}
