package cli

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Table is rows of text that can be written for a terminal, as Markdown or as
// CSV. Its cells stay text in each: they cannot steer a terminal, become markup
// or run as a spreadsheet's formula.
type Table struct {
	numeric []bool     // columns to align right
	rows    [][]string // the first holds the headings
}

// NewTable starts a table. A heading that starts with > marks a column of
// numbers, which is aligned right. If every heading is empty, WriteText leaves
// their line out.
func NewTable(headings ...string) *Table {
	t := &Table{numeric: make([]bool, len(headings))}
	names := make([]string, len(headings))
	for i, heading := range headings {
		names[i], t.numeric[i] = strings.CutPrefix(heading, ">")
	}
	t.Add(names...)
	return t
}

// Add appends a row. Cells left out at its end are empty.
func (t *Table) Add(cells ...string) {
	row := make([]string, len(t.numeric))
	for i, cell := range cells {
		row[i] = Printable(cell)
	}
	t.rows = append(t.rows, row)
}

// WriteText aligns each column its own way, which text/tabwriter cannot.
func (t *Table) WriteText(w io.Writer) {
	rows := t.rows
	if strings.Join(rows[0], "") == "" {
		rows = rows[1:]
	}
	widths := make([]int, len(t.numeric))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(cell))
		}
	}
	out := bufio.NewWriter(w)
	for _, row := range rows {
		cells := slices.Clone(row)
		for i, cell := range row {
			switch gap := widths[i] - displayWidth(cell); {
			case t.numeric[i]:
				cells[i] = strings.Repeat(" ", gap) + cell
			case i < len(row)-1:
				cells[i] = cell + strings.Repeat(" ", gap)
			}
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	_ = out.Flush() // Run reports a failed write to standard output.
}

// displayWidth returns how many columns of a terminal the text fills.
func displayWidth(text string) int {
	if utf8.RuneCountInString(text) == len(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// WriteMarkdown writes the table as GitHub draws it.
func (t *Table) WriteMarkdown(w io.Writer) {
	for r, row := range t.rows {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", EscapeMarkdown(cell))
		}
		fmt.Fprintln(w, "|")
		if r == 0 {
			for _, numeric := range t.numeric {
				fmt.Fprint(w, map[bool]string{false: "| --- ", true: "| ---: "}[numeric])
			}
			fmt.Fprintln(w, "|")
		}
	}
}

// WriteCSV puts an apostrophe before text that a spreadsheet would take for a formula.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	for _, row := range t.rows {
		cells := slices.Clone(row)
		for i, cell := range row {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") != 0 {
				continue
			}
			if _, err := strconv.ParseFloat(cell, 64); err != nil || !t.numeric[i] {
				cells[i] = "'" + cell
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
