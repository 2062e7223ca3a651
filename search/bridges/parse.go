package bridges

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/lambdalifter/lifter/internal/textio"
)

const (
	// MaxText is the length in bytes of the longest text that Parse reads.
	MaxText = 16 << 20
	// maxCells bounds the cells of all the puzzles in one text, and so the memory that solving takes.
	maxCells = 1 << 22
	// maxLines bounds the lines of a text, and the rows of a table in brackets.
	maxLines = 1 << 18
)

// Parse reads a text grid, a table of separated cells, a .has file, or a game
// ID, link or saved game of pzpr, Pencilbox or Simon Tatham's collection, and
// recognises which by itself. Links are decoded, never fetched. It returns at
// least one puzzle: only the forms of one line, one to a line, give more. A text
// with two readings is refused, or gets a warning that names both.
//
// Errors, and warnings about text that may not mean what was intended, start
// with name and a line number.
func Parse(name, text string) (puzzles []*Puzzle, warnings []string, err error) {
	decoded, err := textio.ReadAll(strings.NewReader(text), MaxText)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if text = string(decoded); xmlStart.MatchString(text) {
		r, err := parseXML(name, text)
		if err != nil {
			return nil, nil, err
		}
		return []*Puzzle{r.puzzle}, r.warnings, nil
	}
	text = plain.Replace(text)
	if max(strings.Count(text, "\n"), strings.Count(text, "]")) > maxLines {
		return nil, nil, fmt.Errorf("%s: longer than the limit of %d lines", name, maxLines)
	}
	src := newSource(name, text)
	if len(src.lines) == 0 {
		return nil, nil, fmt.Errorf("%s: is empty; expected a grid, a game ID or a link", name)
	}
	parse := src.parseRows
	switch first := strings.ToLower(head(trimCode(src.lines[src.first()].text))); {
	case isCode(first):
		return src.parseCodes()
	case strings.HasPrefix(first, "["):
		parse = src.parseLists
	case strings.HasPrefix(first, pzprFile):
		parse = src.parsePzprFile
	case strings.HasPrefix(first, tathamFile):
		parse = src.parseTathamFile
	case src.isPencilbox():
		parse = src.parsePencilbox
	}
	r, err := parse()
	if err != nil {
		return nil, nil, err
	}
	if r.puzzle.countIslands() == 0 {
		return nil, nil, src.errorf(src.lines[src.first()], "the grid has no islands")
	}
	return []*Puzzle{r.puzzle}, r.warnings, nil
}

func (p *Puzzle) countIslands() (n int) {
	for _, number := range p.cells {
		if number != 0 {
			n++
		}
	}
	return n
}

// A line is one line of text, without its end or its comment.
type line struct {
	number int // from 1
	text   string
}

func (l line) blank() bool { return strings.TrimSpace(l.text) == "" }

// A source is a text being parsed, or the part of it below a header.
type source struct {
	name  string
	lines []line // the last is not blank
	tail  []line // the blank lines after it, which a header may count as water
}

// A reading is one way to take a text.
type reading struct {
	puzzle   *Puzzle
	warnings []string
	isTable  bool
}

// plain undoes what editors and word processors do to typed text.
var plain = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "",
	"\u00a0", " ", "“", `"`, "”", `"`, "–", "-", "−", "-", "…", "...", "·", ".")

// newSource leaves out comments.
func newSource(name, text string) source {
	var lines []line
	number, end := 0, 0
	for row := range strings.SplitSeq(text, "\n") {
		number++
		row, commented := cutComment(row)
		if l := (line{number, row}); !l.blank() {
			lines = append(lines, l)
			end = len(lines)
		} else if !commented {
			lines = append(lines, l)
		}
	}
	return source{name, lines[:end], lines[end:]}
}

var (
	// remark matches other lines to skip: a comment after a semicolon, the fence of
	// a block in Markdown, and a spreadsheet's note of its separator.
	remark = regexp.MustCompile("^(?:; .*\\pL|```|sep=)")
	// spreadsheetError matches a cell such as #REF!, which starts no comment.
	spreadsheetError = regexp.MustCompile(`^#(?:N/A|[A-Z/0]+[!?])[,;\t]`)
)

// cutComment removes a comment. One that shares a line must follow a space and
// have a letter, so that no part of a link or a row is taken for one.
func cutComment(text string) (before string, found bool) {
	start := len(text) - len(strings.TrimLeft(text, " \t"))
	if remark.MatchString(head(text[start:])) {
		return "", true
	}
	if spreadsheetError.MatchString(head(text[start:])) {
		return text, false
	}
	for i := start; i < len(text); i++ {
		isMark := text[i] == '#' || text[i] == '%' || text[i] == '/' && strings.HasPrefix(text[i:], "//")
		if isMark && (i == start || text[i-1] == ' ' || text[i-1] == '\t') {
			if i == start || strings.ContainsFunc(text[i:], unicode.IsLetter) {
				return text[:i], true
			}
			break
		}
	}
	return text, false
}

// first returns the index of the first line that is not blank.
func (s source) first() int {
	return slices.IndexFunc(s.lines, func(l line) bool { return !l.blank() })
}

// hasAny reports whether any of chars is in the text.
func (s source) hasAny(chars string) bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return strings.ContainsAny(l.text, chars) })
}

func (s source) sprintf(at line, format string, args ...any) string {
	return s.errorf(at, format, args...).Error()
}

func (s source) errorf(at line, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.name, at.number, fmt.Sprintf(format, args...))
}

// newPuzzle returns a grid of water, if it is within the limit.
func (s source) newPuzzle(at line, rows, cols int) (*Puzzle, error) {
	if rows > maxCells || cols > maxCells || rows*cols > maxCells {
		return nil, s.errorf(at, "%d rows of %d cells are more than the limit of %d cells", rows, cols, maxCells)
	}
	return &Puzzle{rows: rows, cols: cols, cells: make([]uint8, rows*cols)}, nil
}

// tooManyBridges words the refusal of an island above maxNumber.
func tooManyBridges(number int) string {
	return fmt.Sprintf("an island of %d needs more than two bridges between a pair of islands, which is not supported", number)
}
