package waffle

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// maxLine is the length in bytes of the longest line that Read takes.
const maxLine = 4096

// An Entry is a puzzle and the line, counted from 1, on which it starts.
type Entry struct {
	Puzzle Puzzle
	Line   int
}

// Read yields each puzzle of r as soon as it is complete. A puzzle is one line
// "letters/colours", each half as for ParseGrid, or two grids with a row on
// each line, one under the other or side by side. Blank lines and comments
// from '#' are skipped.
//
// A bad puzzle yields an error that gives name and line, and reading goes on
// with the next. A read error or a line of more than 4 KiB ends the sequence.
func Read(name string, r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		in := &reader{name: name, lines: bufio.NewScanner(r)}
		in.lines.Buffer(nil, maxLine)
		in.lines.Split(splitLines())
		for in.advance() {
			entry := Entry{Line: in.line}
			var err error
			if entry.Puzzle, err = in.puzzle(); !yield(entry, err) {
				return
			}
		}
		if err := in.lines.Err(); err != nil {
			if errors.Is(err, bufio.ErrTooLong) {
				err = fmt.Errorf("the line is longer than the limit of %d bytes", maxLine)
			}
			yield(Entry{Line: in.line + 1}, in.at(in.line+1, err))
		}
	}
}

type reader struct {
	name   string
	lines  *bufio.Scanner
	line   int
	text   string
	unread bool // text is to be given again
}

// A row is one line of one grid.
type row struct {
	text string
	line int
}

func (in *reader) at(line int, err error) error {
	return fmt.Errorf("%s:%d: %w", in.name, line, err)
}

// advance moves to the next line that says something.
func (in *reader) advance() bool {
	if in.unread {
		in.unread = false
		return true
	}
	for in.lines.Err() == nil && in.lines.Scan() {
		in.line++
		// Files that were joined keep their byte order marks.
		text, _, _ := strings.Cut(strings.TrimPrefix(in.lines.Text(), "\ufeff"), "#")
		if in.text = strings.TrimSpace(text); in.text != "" && in.text != "/" {
			return true
		}
	}
	return false
}

// puzzle reads the puzzle that starts on the current line, whose length tells
// the layout.
func (in *reader) puzzle() (Puzzle, error) {
	switch n := countLetters(in.text); n {
	case dailySize, deluxeSize:
		return in.grids(n, false)
	case 2 * dailySize, 2 * deluxeSize:
		return in.grids(n/2, true)
	}
	puzzle, err := parseLine(in.text)
	if err != nil {
		return Puzzle{}, in.at(in.line, err)
	}
	return puzzle, nil
}

func (in *reader) grids(size int, sideBySide bool) (Puzzle, error) {
	start := in.line
	rows := in.rows(size, sideBySide)
	var halves [2]string
	for i, row := range rows[:min(len(rows), 2*size)] {
		if err := checkRow(row.text, i, size); err != nil {
			return Puzzle{}, in.at(row.line, err)
		}
		halves[i/size] += row.text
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
			letters, colours := halve(in.text)
			left, right = append(left, row{letters, in.line}), append(right, row{colours, in.line})
		} else {
			for text := range strings.SplitSeq(strings.Trim(in.text, "/"), "/") {
				left = append(left, row{text, in.line})
			}
		}
		if len(left)+len(right) >= 2*size || !in.advance() {
			return append(left, right...)
		}
		if in.unread = countLetters(in.text) >= daily.tiles.count(); in.unread {
			return append(left, right...)
		}
	}
}

// halve splits a line at its '/', or else after half of its letters.
func halve(text string) (left, right string) {
	if left, right, found := strings.Cut(text, "/"); found {
		return left, right
	}
	remaining := countLetters(text) / 2
	for i, r := range text {
		if remaining == 0 {
			return text[:i], text[i:]
		}
		if isLetter(r) {
			remaining--
		}
	}
	return text, ""
}

// checkRow checks the row of the given index, counted through both grids.
func checkRow(text string, index, size int) error {
	what, check := "letters", checkCharacters
	if index >= size {
		what, check, index = "colours", checkColours, index-size
	}
	if err := check(text); err != nil {
		return err
	}
	want := size
	if index%2 == 1 {
		want = (size + 1) / 2
	}
	if have := countLetters(text); have != want {
		return fmt.Errorf("row %d has %d %s, but needs %d", index+1, have, what, want)
	}
	return nil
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
