package bench

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// table is rows of text that can be written for a terminal or as Markdown.
type table struct {
	numeric []bool // columns to align right
	rows    [][]string
}

// newTable starts a table. A heading that starts with > is aligned right.
func newTable(headings ...string) *table {
	t := &table{numeric: make([]bool, len(headings))}
	for i := range headings {
		headings[i], t.numeric[i] = strings.CutPrefix(headings[i], ">")
	}
	t.add(headings...)
	return t
}

func (t *table) add(cells ...string) {
	row := make([]string, len(t.numeric))
	for i, cell := range cells {
		row[i] = printable(cell)
	}
	t.rows = append(t.rows, row)
}

// writeText aligns each column its own way, which text/tabwriter cannot.
func (t *table) writeText(w io.Writer) {
	widths := make([]int, len(t.numeric))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range t.rows {
		var line strings.Builder
		for i, cell := range row {
			switch {
			case t.numeric[i]:
				fmt.Fprintf(&line, "%*s  ", widths[i], cell)
			case i == len(row)-1:
				line.WriteString(cell)
			default:
				fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
			}
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
}

func (t *table) writeMarkdown(w io.Writer) {
	for r, row := range t.rows {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", escapeMarkdown(cell))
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

// writeCSV keeps a spreadsheet from taking a name for a formula.
func (t *table) writeCSV(w io.Writer) error {
	for _, row := range t.rows {
		for i, cell := range row {
			if !t.numeric[i] && strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				row[i] = "'" + cell
			}
		}
	}
	return csv.NewWriter(w).WriteAll(t.rows)
}

var escapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "~", `\~`, "<", "&lt;", ">", "&gt;", "&", "&amp;",
).Replace

// printable keeps names and bots' messages from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

func number[T int | int64](n T) string { return humanize.Comma(int64(n)) }

func signed[T int | int64](n T) string {
	if n > 0 {
		return "+" + number(n)
	}
	return number(n)
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// count returns "1 case" or "2 cases".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}
