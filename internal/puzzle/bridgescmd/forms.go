package bridgescmd

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/search/bridges"
)

// A form is a way to write a puzzle's islands down, and the value of a --format
// flag. bridges.Parse reads every form.
type form struct {
	name    string
	oneLine bool // so a file can hold several puzzles
	write   func(*bridges.Puzzle) string
	tatham  bool // it is meant for Simon Tatham's program
}

const (
	tathamSite = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/bridges.html#"
	pzprSite   = "https://puzz.link/p?hashi/"
	// tathamMinSide is the least side that Simon Tatham's program takes.
	tathamMinSide = 3
)

// forms starts with the default.
var forms = []form{
	{name: "grid", write: (*bridges.Puzzle).String},
	{name: "table", write: writeTable},
	{name: "csv", write: func(p *bridges.Puzzle) string { return unambiguous(p, "", separated(p, "0", ",")) }},
	{name: "has", write: writeHas},
	{name: "id", oneLine: true, tatham: true, write: writeGameID},
	{name: "tatham", oneLine: true, tatham: true, write: func(p *bridges.Puzzle) string { return tathamSite + writeGameID(p) }},
	{name: "pzpr", oneLine: true, write: writePzpr},
}

func formNames() string {
	var names []string
	for _, f := range forms {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

func (f *form) register(cmd *cobra.Command) {
	*f = forms[0]
	cmd.Flags().Var(f, "format", "the `FORM` in which to write the puzzle: "+formNames())
}

func (f *form) String() string { return f.name }

func (f *form) Type() string { return "form" }

func (f *form) Set(text string) error {
	at := slices.IndexFunc(forms, func(known form) bool { return strings.EqualFold(known.name, strings.TrimSpace(text)) })
	if at < 0 {
		return fmt.Errorf("the forms are %s", formNames())
	}
	*f = forms[at]
	return nil
}

func writeTable(p *bridges.Puzzle) string {
	rows, cols := p.Size()
	return unambiguous(p, fmt.Sprintf("%d %d\n", rows, cols), separated(p, "-", " "))
}

func writeHas(p *bridges.Puzzle) string {
	rows, cols := p.Size()
	return fmt.Sprintf("%d %d %d\n%s", rows, cols, len(p.Islands()), separated(p, "0", " "))
}

func writeGameID(p *bridges.Puzzle) string {
	rows, cols := p.Size()
	return fmt.Sprintf("%dx%dm2:%s\n", cols, rows, runLengths(p, 'a'))
}

// tathamRefusal says why Simon Tatham's program would not open a puzzle, or returns "".
func tathamRefusal(p *bridges.Puzzle) string {
	if rows, cols := p.Size(); min(rows, cols) < tathamMinSide {
		return fmt.Sprintf("a side of the %dx%d grid is under %d", cols, rows, tathamMinSide)
	}
	islands := p.Islands()
	if len(islands) == 1 {
		return "it has a single island"
	}
	lastInColumn := make(map[int]bridges.Island)
	for _, is := range islands {
		if left, found := lastInColumn[is.Col-1]; found && left.Row == is.Row {
			return fmt.Sprintf("%v and %v are side by side", left, is)
		}
		if above, found := lastInColumn[is.Col]; found && above.Row == is.Row-1 {
			return fmt.Sprintf("%v and %v are side by side", above, is)
		}
		lastInColumn[is.Col] = is
	}
	return ""
}

func writePzpr(p *bridges.Puzzle) string {
	rows, cols := p.Size()
	return fmt.Sprintf("%s%d/%d/%s\n", pzprSite, cols, rows, runLengths(p, 'g'))
}

// unambiguous joins a header and a table. A first row can look like a header,
// and a header like a row; then it gives a size that can be nothing else.
func unambiguous(p *bridges.Puzzle, header, table string) string {
	if again, warnings, err := bridges.Parse("", header+table); err != nil || len(warnings) > 0 || again[0].String() != p.String() {
		rows, cols := p.Size()
		header = fmt.Sprintf("%dx%d\n", cols, rows)
	}
	return header + table
}

func separated(p *bridges.Puzzle, water, separator string) string {
	var table strings.Builder
	for row := range strings.FieldsSeq(strings.ReplaceAll(p.String(), ".", water)) {
		table.WriteString(strings.Join(strings.Split(row, ""), separator) + "\n")
	}
	return table.String()
}

// runLengths writes the cells on one line, with each run of water as a letter
// from one, which stands for one cell, to z.
func runLengths(p *bridges.Puzzle, one rune) string {
	water := regexp.MustCompile(fmt.Sprintf(`\.{1,%d}`, 'z'-one+1))
	return water.ReplaceAllStringFunc(strings.ReplaceAll(p.String(), "\n", ""), func(run string) string {
		return string(one + rune(len(run)-1))
	})
}
