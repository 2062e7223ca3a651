package bridges

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// A hasHeader is the first line of a .has file.
type hasHeader struct{ rows, cols, islands int }

// parseHasOrGrid reads a .has file if the header agrees with the rows, and
// otherwise a text grid. As a damaged .has file is often a legal grid, one that
// looks damaged gets a warning, or an error if its name leaves no doubt.
func (s *source) parseHasOrGrid() (*Puzzle, error) {
	header, ok := s.header()
	if !ok {
		return s.parseGrid()
	}
	p, disagreement := s.parseHas(header)
	if disagreement == nil {
		return p, nil
	}
	if strings.EqualFold(filepath.Ext(s.name), ".has") {
		return nil, disagreement
	}
	p, err := s.parseGrid()
	if !s.resemblesHas(header) {
		return p, err
	}
	if err != nil {
		return nil, disagreement
	}
	s.warnings = []string{fmt.Sprintf("%v; read as a text grid, not as a .has file", disagreement)}
	return p, nil
}

func (s *source) header() (h hasHeader, ok bool) {
	fields := strings.Fields(s.lines[s.first()])
	if len(fields) != 3 {
		return h, false
	}
	for i, into := range []*int{&h.rows, &h.cols, &h.islands} {
		n, err := strconv.ParseUint(fields[i], 10, 31)
		if err != nil {
			return h, false
		}
		*into = int(n)
	}
	return h, h.rows > 0 && h.cols > 0
}

// resemblesHas reports whether the rows are all numbers, with the header's height or width.
func (s *source) resemblesHas(h hasHeader) bool {
	rows, fits := 0, false
	for _, line := range s.lines[s.first()+1:] {
		if strings.ContainsAny(line, ".-=|Hh\"") {
			return false
		}
		if !blank(line) {
			rows++
			fits = fits || len(strings.Fields(line)) == h.cols
		}
	}
	// A drawing of a grid with three columns has the same shape, but no zeros.
	hasWater := strings.Contains(strings.Join(s.lines, ""), "0")
	return hasWater && (fits || rows == h.rows)
}

func (s *source) parseHas(h hasHeader) (*Puzzle, error) {
	top := s.first()
	p, err := s.newPuzzle(top, h.rows, h.cols)
	if err != nil {
		return nil, err
	}
	rows, islands := 0, 0
	for line := top + 1; line < len(s.lines); line++ {
		fields := strings.Fields(s.lines[line])
		switch {
		case len(fields) == 0:
			continue
		case rows == h.rows:
			return nil, s.errorf(line, "the header promises %d rows, but there are more", h.rows)
		case len(fields) != h.cols:
			return nil, s.errorf(line, "the header promises %d columns, but this row has %d", h.cols, len(fields))
		}
		for col, field := range fields {
			number, err := strconv.ParseUint(field, 10, 8)
			if err != nil || number > maxNumber {
				return nil, s.errorf(line, "%.20q is not a number from 0 to %d", field, maxNumber)
			}
			if number != 0 {
				p.cells[rows*h.cols+col] = uint8(number)
				islands++
			}
		}
		rows++
	}
	if rows != h.rows {
		return nil, s.errorf(top, "the header promises %d rows, but there are %d", h.rows, rows)
	}
	if islands != h.islands {
		return nil, s.errorf(top, "the header promises %d islands, but there are %d", h.islands, islands)
	}
	return p, nil
}
