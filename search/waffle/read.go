package waffle

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

const (
	// maxLine is the length in bytes of the longest line that Read takes.
	maxLine = 4096
	// maxSkipped bounds the bytes of blank lines and comments in a row.
	maxSkipped = 1 << 20
	// maxBad is the number of bad puzzles in a row after which Read gives up.
	maxBad = 1000
)

// An Entry is a puzzle and the line, counted from 1, on which it starts.
type Entry struct {
	Puzzle Puzzle
	Line   int
}

// Read yields each puzzle of r as soon as it is complete. A puzzle is one line
// "letters/colours", each half as for ParseGrid, or a line of letters above its
// colours, or two grids with a row on each line, one under the other or side by
// side. Green is g, 2 or 🟩, yellow is y, 1 or 🟨, and white is w, n, b, k, x,
// 0, -, _, ⬜ or ⬛. Commas, semicolons, colons, bars and quotes count as spaces.
// Blank lines and comments from '#' are skipped.
//
// A bad puzzle yields an error that gives name and line, and reading goes on
// with the next. The sequence ends with an error after a read error, a line of
// more than 4 KiB, 1 MiB of skipped lines, or 1,000 bad puzzles in a row.
func Read(name string, r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		in := &reader{name: name, lines: bufio.NewScanner(r)}
		in.lines.Buffer(nil, maxLine)
		in.lines.Split(splitLines())
		for bad := 0; in.advance(); {
			entry := Entry{Line: in.line}
			var err error
			if entry.Puzzle, err = in.puzzle(); !yield(entry, err) {
				return
			}
			if bad++; err == nil {
				bad = 0
			} else if bad == maxBad {
				in.err = fmt.Errorf("stopped at the limit of %d bad puzzles in a row", maxBad)
			}
		}
		if in.err != nil {
			yield(Entry{Line: in.line + 1}, in.at(in.line+1, in.err))
		}
	}
}

type reader struct {
	name   string
	lines  *bufio.Scanner
	line   int
	text   string
	unread bool  // text is to be given again
	err    error // that ended the input
}

// A row is one line of one grid.
type row struct {
	text string
	line int
}

func (in *reader) at(line int, err error) error {
	return fmt.Errorf("%s:%d: %w", in.name, line, err)
}

// plainLine removes the punctuation of tables, and spells holes as dots.
var plainLine = strings.NewReplacer(",", " ", ";", " ", ":", " ", "|", " ", `"`, " ", "*", ".")

// advance moves to the next line that says something.
func (in *reader) advance() bool {
	if in.unread && in.err == nil {
		in.unread = false
		return true
	}
	for skipped := 0; in.err == nil; skipped += len(in.lines.Bytes()) + 1 {
		if skipped > maxSkipped {
			in.err = fmt.Errorf("the blank lines and comments are longer than the limit of %d MiB", maxSkipped>>20)
			break
		}
		if !in.lines.Scan() {
			if in.err = in.lines.Err(); errors.Is(in.err, bufio.ErrTooLong) {
				in.err = fmt.Errorf("the line is longer than the limit of %d bytes", maxLine)
			}
			break
		}
		in.line++
		text, _, _ := strings.Cut(in.lines.Text(), "#")
		if in.text = strings.TrimSpace(plainLine.Replace(text)); in.text != "" && in.text != "/" {
			return true
		}
	}
	return false
}

// puzzle reads the puzzle that starts on the current line, whose length tells
// the layout.
func (in *reader) puzzle() (Puzzle, error) {
	switch n := countCells(in.text); n {
	case dailySize, deluxeSize:
		return in.grids(n, false)
	case 2 * dailySize, 2 * deluxeSize:
		return in.grids(n/2, true)
	}
	start, text := in.line, in.text
	if _, err := ParseGrid(plainHoles.Replace(text)); err == nil {
		text += in.coloursBelow(countLetters(text))
	}
	puzzle, err := parseLine(text)
	if err != nil {
		return Puzzle{}, in.at(start, err)
	}
	return puzzle, nil
}

// coloursBelow returns a '/' and the colours of some tiles, from the next lines.
// It returns nothing if the next line is not colours.
func (in *reader) coloursBelow(tiles int) (text string) {
	for countCells(text) < tiles && in.advance() {
		if _, err := plainColours(in.text, ""); err != nil {
			in.unread = true
			break
		}
		text = cmp.Or(text, "/") + in.text
	}
	return text
}

func (in *reader) grids(size int, sideBySide bool) (Puzzle, error) {
	start := in.line
	rows := in.rows(size, sideBySide)
	var halves [2]string
	for i, row := range rows[:min(len(rows), 2*size)] {
		plain, err := plainRow(row.text, i, size)
		if err != nil {
			return Puzzle{}, in.at(row.line, err)
		}
		halves[i/size] += plain
	}
	if len(rows) != 2*size {
		return Puzzle{}, in.at(start, fmt.Errorf(
			"expected letters/colours, or %d rows of letters and %[1]d of colours; found %d in all", size, len(rows)))
	}
	puzzle, err := parseHalves(halves[0], halves[1])
	if err != nil {
		return Puzzle{}, in.at(start, err)
	}
	return puzzle, nil
}

// rows gathers the rows of letters and then those of colours. It stops short
// at the end of the input or at a puzzle on one line.
func (in *reader) rows(size int, sideBySide bool) []row {
	var left, right []row
	for {
		if sideBySide {
			letters, colours := halve(in.text, countLetters(rowLayout(len(left), size)))
			left, right = append(left, row{letters, in.line}), append(right, row{colours, in.line})
		} else {
			for text := range strings.SplitSeq(strings.Trim(in.text, "/"), "/") {
				left = append(left, row{text, in.line})
			}
		}
		if len(left)+len(right) >= 2*size || !in.advance() {
			return append(left, right...)
		}
		if in.unread = countTiles(in.text) >= daily.tiles.count(); in.unread {
			return append(left, right...)
		}
	}
}

// halve splits a line at its '/', or else after some letters.
func halve(text string, letters int) (left, right string) {
	if left, right, found := strings.Cut(text, "/"); found {
		return left, right
	}
	for i, r := range text {
		if letters == 0 {
			return text[:i], text[i:]
		}
		if isLetter(r) {
			letters--
		}
	}
	return text, ""
}

// rowLayout returns a row of a grid with a dot for each hole, and letters elsewhere.
func rowLayout(index, size int) string {
	if index%2 == 1 {
		return strings.Repeat("a.", size)[:size]
	}
	return strings.Repeat("a", size)
}

// plainRow checks the row of the given index, counted through both grids, and
// spells its colours plainly.
func plainRow(text string, index, size int) (plain string, err error) {
	what, layout := "letters", rowLayout(index%size, size)
	if index < size {
		plain = plainHoles.Replace(text)
		err = checkCharacters(plain)
	} else {
		what = "colours"
		plain, err = plainColours(text, layout)
	}
	if have, want := countLetters(plain), countLetters(layout); err == nil && have != want {
		err = fmt.Errorf("row %d has %d %s, but needs %d", index%size+1, have, what, want)
	}
	return plain, err
}

// splitLines splits at LF, CRLF or CR without waiting for what follows a CR.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		if n := bytes.IndexAny(data[start:], "\r\n"); n >= 0 {
			afterCR = data[start+n] == '\r'
			return start + n + 1, data[start : start+n], nil
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
