package bridges

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// pzprFile is how a game saved by pzpr starts.
	pzprFile = "pzprv3"
	// How pzpr, and Pencilbox and its Kanpen links, write an island with no number.
	pzprUnnumbered, pencilboxUnnumbered = "-", "9"
)

// parsePzprFile reads a game that pzpr saved. The version and the kind of
// puzzle have a line each, above a sized grid.
func (s source) parsePzprFile() (reading, error) {
	lines := s.filled()
	if len(lines) < 2 {
		return reading{}, s.errorf(lines[0], "the saved game ends before its grid")
	}
	if kind := strings.ToLower(strings.Trim(lines[1].text, " "+delimiters)); !slices.Contains(pzprNames, kind) {
		return reading{}, s.otherGame(lines[1], kind)
	}
	return s.parseSized(lines[0], lines[2:], pzprUnnumbered)
}

// filled returns the lines that are not blank.
func (s source) filled() []line { return slices.DeleteFunc(slices.Clone(s.lines), line.blank) }

// unfolded returns the text of a file that has been put on one line, with a slash for each line end.
func (s source) unfolded(at line, text string) source {
	file := source{name: s.name}
	for row := range strings.SplitSeq(text, "/") {
		file.lines = append(file.lines, line{at.number, row})
	}
	return file
}

// isPencilbox reports whether the text is a sized grid with a grid of answers
// below it. Nothing else marks the form, but an island's answer is always 0,
// while the water above is dots.
func (s source) isPencilbox() bool {
	lines := s.filled()
	if len(lines) <= oblongSize {
		return false
	}
	rows, cols, body := loneNumber(lines[0]), loneNumber(lines[1]), lines[oblongSize:]
	if rows < 1 || cols < 1 || rows >= len(body) {
		return false
	}
	grid, answers := source{lines: body[:rows]}, source{lines: body[rows:]}
	if !answers.hasAny("0") || answers.hasAny(".-_") {
		return false
	}
	dotted, whole := grid.hasAny("."), len(answers.lines) == rows
	if cols == 1 { // it could be a grid of one column
		return dotted && whole
	}
	return len(splitAtSeparators(head(body[0].text))) > 1 && (dotted || whole)
}

// parsePencilbox reads a text file of Pencilbox, which pzpr also writes.
func (s source) parsePencilbox() (reading, error) {
	lines := s.filled()
	return s.parseSized(lines[0], lines, pencilboxUnnumbered)
}

// loneNumber returns the number that is all of a line, or 0.
func loneNumber(l line) int { return parseSide(strings.Trim(l.text, ` "`+delimiters)) }

// parseSized reads a sized grid: the numbers of rows and of columns on a line
// each, the rows, and perhaps the player's moves. The game starts at start.
func (s source) parseSized(start line, lines []line, unnumbered string) (reading, error) {
	if len(lines) <= oblongSize {
		return reading{}, s.errorf(start, "the saved game ends before its grid")
	}
	rows, cols, body := loneNumber(lines[0]), loneNumber(lines[1]), lines[oblongSize:]
	if rows < 1 || rows > len(body) {
		return reading{}, s.errorf(lines[0], "expected the number of rows, which is at most the %d below the size", len(body))
	}
	if cols < 1 {
		return reading{}, s.errorf(lines[1], "expected the number of columns")
	}
	p, err := s.newPuzzle(lines[0], rows, cols)
	if err != nil {
		return reading{}, err
	}
	for row, l := range body[:rows] {
		fields := splitAtSeparators(l.text)
		if len(fields) != cols {
			return reading{}, s.errorf(l, "the size promises %d columns, but row %d of %d has %d", cols, row+1, rows, len(fields))
		}
		for col, field := range fields {
			if p.cells[row*cols+col], err = s.savedCell(l, field, unnumbered); err != nil {
				return reading{}, err
			}
		}
	}
	warnings, err := s.skipMoves(body[rows:], rows)
	return reading{puzzle: p, warnings: warnings}, err
}

// savedCell returns the number in a cell of a saved game, or 0 for water.
func (s source) savedCell(at line, field, unnumbered string) (uint8, error) {
	if field == unnumbered {
		return 0, s.errorf(at, "'%s' in a saved game is an island with no number, which is not supported", field)
	}
	return s.tableCell(at, field)
}

// skipMoves warns of any move in the lines below a grid of some rows. The moves
// end where words begin, which are the author's notes or the history of edits.
func (s source) skipMoves(below []line, rows int) (warnings []string, err error) {
	for _, l := range below {
		switch {
		case strings.ContainsFunc(l.text, unicode.IsLetter):
			return nil, nil
		case l == below[0] && strings.Contains(l.text, "."):
			return nil, s.errorf(l, "the size promises %d rows, but there are more", rows)
		case strings.ContainsAny(l.text, "123456789"):
			return []string{s.sprintf(l, movesLeftOut)}, nil
		}
	}
	return nil, nil
}
