package bridges

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// waterMarks are the ways to spell a cell of water out.
	waterMarks = ".0-_"
	// delimiters end a cell even if it is empty, unlike a space.
	delimiters = ",;\t"
)

// quotedCell matches a cell in quotes, inside which spaces separate nothing.
var quotedCell = regexp.MustCompile(`" *([^" ,;\t]*) *"|' *([^' ,;\t]*) *'`)

func isSeparator(c rune) bool { return c == ' ' || c == ',' || c == ';' || c == '\t' }

// isTable reports whether the cells are separated, and not one to a character.
// Spaces are separators where the water is spelled out and every character
// stands alone. Otherwise they are water.
func (s source) isTable() bool {
	if s.hasAny(",;") {
		return true
	}
	var alone, joined int
	for _, l := range s.lines {
		text := strings.TrimSpace(l.text)
		if strings.Contains(text, "\t") {
			return true
		}
		if !strings.Contains(text, " ") {
			joined += max(len(text)-1, 0)
			continue
		}
		for field := range strings.FieldsSeq(text) {
			if strings.ContainsAny(field, `=|Hh"`) {
				return false
			}
			if len(field) == 1 {
				alone++
			} else if strings.ContainsAny(field, ".-_") {
				return false
			}
		}
	}
	return alone > joined && s.hasAny(waterMarks) && !s.omitsDots()
}

// omitsDots recognises a text grid with a space between its columns, in which
// some water is a dot and some is left blank.
func (s source) omitsDots() bool {
	if s.hasAny("0-_") {
		return false
	}
	width, ragged, gaps := len(strings.Fields(s.lines[s.first()].text)), false, false
	for _, l := range s.lines {
		if !l.blank() {
			ragged = ragged || len(strings.Fields(l.text)) != width
			gaps = gaps || strings.Contains(strings.TrimRight(l.text, " "), "  ")
		}
	}
	return ragged && gaps
}

// parseTable reads rows of separated cells. Blank lines are skipped.
func (s source) parseTable() (reading, error) {
	rows, split := s.tableRows()
	if len(rows) == 0 {
		return reading{}, s.errorf(s.lines[0], "the grid has no islands")
	}
	p, err := s.newPuzzle(rows[0], len(rows), len(split(rows[0].text)))
	if err != nil {
		return reading{}, err
	}
	for i, row := range rows {
		fields := split(row.text)
		for col, field := range fields {
			number, err := s.tableCell(row, field)
			if err != nil {
				return reading{}, err
			}
			if col < p.cols {
				p.cells[i*p.cols+col] = number
			}
		}
		if len(fields) != p.cols {
			return reading{}, s.errorf(row, "this row has %d cells, but the row on line %d has %d", len(fields), rows[0].number, p.cols)
		}
	}
	return reading{puzzle: p, warnings: s.gapWarning(rows, p.cols), isTable: true}, nil
}

// gapWarning suspects several puzzles in a table that blank lines cut into squares.
func (s source) gapWarning(rows []line, cols int) []string {
	if cols < minSquare || len(rows) == cols || len(rows)%cols != 0 {
		return nil
	}
	for i := 1; i < len(rows); i++ {
		if gap := rows[i].number > rows[i-1].number+1; gap != (i%cols == 0) {
			return nil
		}
	}
	return []string{s.sprintf(rows[cols], "this row has two readings, the start of another puzzle or more of the same, "+
		"and is read as more of the same; give each grid a file of its own")}
}

// parseLists reads a table whose rows are in square brackets, as programs print it.
func (s source) parseLists() (reading, error) {
	table := source{name: s.name}
	for _, l := range s.lines {
		for row := range strings.SplitSeq(l.text, "]") {
			if row = strings.Trim(row, "[, \t"); row != "" {
				table.lines = append(table.lines, line{l.number, row})
			}
		}
	}
	if len(table.lines) == 0 {
		return reading{}, s.errorf(s.lines[s.first()], "the grid has no islands")
	}
	if slices.ContainsFunc(s.lines, func(l line) bool {
		return !strings.Contains(l.text, "]") && strings.Trim(l.text, "[ \t") != ""
	}) {
		return reading{}, s.errorf(s.lines[s.first()], "expected each row in square brackets on one line, such as [[2,0,3],[0,0,1]]")
	}
	return table.parseTable()
}

// tableRows returns the lines that are rows, and how to split one. An empty cell
// is water, as spreadsheets leave it. But in a table that spells its water out,
// empty cells around the rows, and rows of nothing else, are only padding.
func (s source) tableRows() (rows []line, split func(string) []string) {
	isEmpty := func(l line) bool { return strings.Trim(l.text, " "+delimiters) == "" }
	rows = slices.Clone(s.lines)
	delimiter, found := s.emptyCellDelimiter()
	if !found {
		return slices.DeleteFunc(rows, isEmpty), splitAtSeparators
	}
	rows = slices.DeleteFunc(rows, func(l line) bool { return l.blank() && !strings.Contains(l.text, delimiter) })
	return rows, func(text string) []string { return strings.Split(text, delimiter) }
}

func splitAtSeparators(text string) []string {
	if strings.ContainsAny(text, `"'`) {
		text = quotedCell.ReplaceAllString(text, `"$1$2"`)
	}
	return strings.FieldsFunc(text, isSeparator)
}

// emptyCellDelimiter returns the delimiter of a table whose empty cells are water.
func (s source) emptyCellDelimiter() (delimiter string, found bool) {
	for delimiter := range strings.SplitSeq(delimiters, "") {
		gapInside := func(l line) bool {
			text := strings.ReplaceAll(l.text, " ", "")
			return strings.Contains(strings.Trim(text, delimiter), delimiter+delimiter)
		}
		if s.hasAny(delimiter) {
			return delimiter, !s.hasAny(waterMarks) || slices.ContainsFunc(s.lines, gapInside) || s.hasUnevenMargins(delimiter)
		}
	}
	return "", false
}

// hasUnevenMargins reports whether the rows are equally long, but differ in the
// empty cells at their ends. Those cannot be padding.
func (s source) hasUnevenMargins(delimiter string) bool {
	widths, margins := make(map[int]bool), make(map[[2]int]bool)
	for _, l := range s.lines {
		text := strings.ReplaceAll(l.text, " ", "")
		if fromFirst := strings.TrimLeft(text, delimiter); fromFirst != "" {
			widths[strings.Count(text, delimiter)] = true
			margins[[2]int{len(text) - len(fromFirst), len(text) - len(strings.TrimRight(text, delimiter))}] = true
		}
	}
	return len(widths) == 1 && len(margins) > 1
}

// tableCell is parseCell for a number that an island may have.
func (s source) tableCell(at line, field string) (uint8, error) {
	number, ok := parseCell(field)
	switch {
	case !ok:
		return 0, s.errorf(at, "%.20q is not a number from 0 to %d, or water written as . - or _", field, maxNumber)
	case number > maxNumber:
		return 0, s.errorf(at, "%s", tooManyBridges(number))
	}
	return uint8(number), nil
}

// parseCell returns the number in a cell of a table, or 0 for water.
func parseCell(field string) (number int, ok bool) {
	switch field = strings.Trim(field, " \t\"'"); field {
	case "", ".", "-", "_", "-1", "null", "None":
		return 0, true
	}
	n, err := strconv.ParseFloat(field, 64) // some programs write 2 as 2.0
	return int(n), err == nil && n == float64(uint16(n)) && !strings.ContainsAny(field, "xX")
}
