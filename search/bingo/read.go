package bingo

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

const (
	// maxLine is the length in bytes of the longest line.
	maxLine = 16 << 20
	// maxBlank bounds the bytes of blank lines in a row.
	maxBlank = 1 << 20
	// maxSide bounds a board, which is held in memory.
	maxSide = 4096
)

// A game is what remains of the input once its boards have been handed on.
type game struct {
	draws    draws
	boards   int
	warnings []string
}

// A parser reads a game, holding one board at a time.
type parser struct {
	game
	name      string
	visit     func(*draws, *board)
	line      int
	board     board
	boardLine int // where board starts
	rows      int // of board, so far
	firstSize int // of the first board
	blank     int // bytes of blank lines since the last number
}

// read calls visit with each board of r. The board is reused after the call.
func read(name string, r io.Reader, visit func(*draws, *board)) (*game, error) {
	p := &parser{name: name, visit: visit}
	chunks := bufio.NewScanner(r)
	chunks.Buffer(nil, maxLine)
	chunks.Split(wholeLines())
	for chunks.Scan() {
		if err := p.parse(chunks.Bytes()); err != nil {
			return nil, err
		}
		if p.blank += len(chunks.Bytes()); bytes.ContainsAny(chunks.Bytes(), "0123456789") {
			p.blank = 0
		} else if p.blank > maxBlank {
			return nil, p.errorAt(p.line, "the blank lines are longer than the limit of %d MiB", maxBlank>>20)
		}
	}
	switch err := chunks.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, p.errorAt(p.line+1, "the line is longer than the limit of %d MiB", maxLine>>20)
	case err != nil:
		return nil, p.errorAt(p.line+1, "%w", err)
	case len(p.draws.words) == 0:
		return nil, p.errorAt(1, "the game is empty; expected a line of comma-separated draws, then boards")
	}
	if err := p.endBoard(); err != nil {
		return nil, err
	}
	if p.boards == 0 {
		return nil, p.errorAt(p.line, "no boards follow the draws")
	}
	return &p.game, nil
}

// wholeLines splits off as many complete lines as have arrived, which spares
// the parser a call for each line and a check for the end at each byte.
func wholeLines() bufio.SplitFunc {
	searched := 0 // bytes of an unfinished line, which need no second look
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if atEOF && len(data) > 0 {
			searched = 0
			if data[len(data)-1] == '\n' {
				return len(data), data, nil
			}
			return len(data), append(bytes.Clone(data), '\n'), nil
		}
		// A final CR may be half of a CRLF.
		settled := bytes.TrimSuffix(data, []byte("\r"))
		end := bytes.LastIndexAny(settled[searched:], "\r\n")
		if end < 0 {
			searched = len(settled)
			return 0, nil, nil
		}
		end, searched = searched+end+1, 0
		return end, data[:end], nil
	}
}

func (p *parser) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.name, line, fmt.Errorf(format, args...))
}

// parse reads text, which ends with a line end.
func (p *parser) parse(text []byte) error {
	for len(text) > 0 {
		p.line++
		var end int
		var err error
		if len(p.draws.words) == 0 {
			end, err = p.takeDraws(text)
		} else {
			end, err = p.takeRow(text)
		}
		if err != nil {
			return err
		}
		if text[end] == '\r' && end+1 < len(text) && text[end+1] == '\n' {
			end++
		}
		text = text[end+1:]
	}
	return nil
}

// takeDraws reads the first line of text as the draws, unless it is blank, and
// returns where it ends.
func (p *parser) takeDraws(text []byte) (int, error) {
	for end := 0; ; end++ {
		before := len(p.draws.words)
		n, err := p.scan(text[end:], &p.draws.numbers)
		end += n
		switch found := len(p.draws.words) - before; {
		case err != nil:
			return 0, err
		case found > 1:
			return 0, p.errorAt(p.line, "no comma after draw %d; the first line is the draws, separated by commas", before+1)
		case text[end] != ',':
			if len(p.draws.words) > 0 {
				p.draws.index()
			}
			return end, nil
		case found == 0:
			return 0, p.errorAt(p.line, "draw %d is missing between its commas", before+1)
		}
	}
}

// takeRow reads the first line of text as a row, or as the blank line that
// ends a board, and returns where it ends.
func (p *parser) takeRow(text []byte) (int, error) {
	b := &p.board
	before := len(b.words)
	end, err := p.scan(text, &b.numbers)
	switch found := len(b.words) - before; {
	case err != nil:
		return 0, err
	case text[end] == ',':
		return 0, p.errorAt(p.line, "a comma in a board; the draws go on one line, and spaces separate a board's numbers")
	case found == 0:
		return end, p.endBoard()
	case found > maxSide:
		return 0, p.errorAt(p.line, "this row has %d numbers, more than the limit of %d", found, maxSide)
	case p.rows == 0:
		b.size, p.boardLine = found, p.line
	case found != b.size:
		return 0, p.errorAt(p.line, "this row has a length of %d, but the first row of board %d has %d", found, p.boards+1, b.size)
	case p.rows == b.size:
		return 0, p.errorAt(p.line, "board %d has more rows than its %d columns; is a blank line missing?", p.boards+1, b.size)
	}
	p.rows++
	return end, nil
}

func (p *parser) endBoard() error {
	b := &p.board
	if p.rows == 0 {
		return nil
	}
	p.boards++
	switch {
	case p.rows != b.size:
		return p.errorAt(p.boardLine, "board %d is %d × %d (rows × columns), but must be square", p.boards, p.rows, b.size)
	case p.boards == 1:
		p.firstSize = b.size
	case b.size != p.firstSize && p.warnings == nil:
		p.warnings = []string{fmt.Sprintf("%s:%d: board %d is %d × %[4]d, but board 1 is %d × %[5]d",
			p.name, p.boardLine, p.boards, b.size, p.firstSize)}
	}
	b.index = p.boards
	p.visit(&p.draws, b)
	b.reset()
	p.rows = 0
	return nil
}

// scan adds the numbers that text starts with to list, and returns the index
// of the comma or line end after them.
func (p *parser) scan(text []byte, list *numbers) (int, error) {
	for i := 0; ; {
		i += list.scanPlain(text[i:])
		if c := text[i]; c == '\n' || c == ',' || c == '\r' {
			return i, nil
		}
		n, err := p.scanOne(text, i, list)
		if err != nil {
			return 0, err
		}
		i += n
	}
}

// scanPlain is the hot loop, kept free of calls. It takes spaces, and short
// numbers while there is room for them, and returns how many bytes it took.
func (n *numbers) scanPlain(text []byte) int {
	count, room := len(n.words), n.words[:cap(n.words)]
	i := 0
	for ; ; i++ {
		c := text[i]
		if c-'0' <= 9 {
			word, end := uint64(c-'0'), i+1
			for c = text[end]; c-'0' <= 9; c = text[end] {
				word = word*10 + uint64(c-'0')
				end++
			}
			if end-i > wordDigits || count >= len(room) {
				break
			}
			room[count] = word
			count++
			i = end
		}
		if c != ' ' {
			break
		}
	}
	n.words = n.words[:count]
	return i
}

// scanOne takes the number or the space at index i that scanPlain left, and
// returns its length.
func (p *parser) scanOne(text []byte, i int, list *numbers) (int, error) {
	digits := bytes.IndexFunc(text[i:], func(r rune) bool { return r < '0' || r > '9' })
	if digits > maxDigits {
		return 0, p.errorAt(p.line, "a number is longer than the limit of %d digits", maxDigits)
	}
	if digits > 0 {
		list.add(text[i : i+digits])
		return digits, nil
	}
	r, width := utf8.DecodeRune(text[i:])
	if !unicode.IsSpace(r) {
		return 0, p.errorAt(p.line, "%.20q is not a non-negative whole number", fieldAround(text, i))
	}
	return width, nil
}

// fieldAround returns the run of text between separators that includes index i.
func fieldAround(text []byte, i int) []byte {
	const separators = " \t,\r\n"
	return text[bytes.LastIndexAny(text[:i], separators)+1 : i+bytes.IndexAny(text[i:], separators)]
}
