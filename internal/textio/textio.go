// Package textio reads users' files as text, within limits. Every reader in the
// project decodes through it, and none can be made to hold or scan endless input.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// mark is the byte order mark. Files that were joined keep theirs.
const mark = '\ufeff'

// Decode returns r as UTF-8, for a reader of words. A byte order mark after the start
// becomes a space, which counts towards that reader's limit.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(toUTF8(r), runes.Map(func(r rune) rune {
		if r == mark {
			return ' '
		}
		return r
	}))
}

// toUTF8 drops a leading byte order mark, and converts UTF-16 that starts with one.
// Anything else passes through unchanged.
func toUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ErrTooLarge matches the error for input that passes its limit.
var ErrTooLarge = errors.New("larger than the limit")

func tooLarge(limit int64) error {
	unit := 0
	for ; limit >= 1024 && limit%1024 == 0 && unit < 3; unit++ {
		limit /= 1024
	}
	return fmt.Errorf("%w of %d %s", ErrTooLarge, limit, [...]string{"B", "KiB", "MiB", "GiB"}[unit])
}

// ReadAll returns r as UTF-8 without byte order marks. Past limit bytes it stops, and
// returns the text so far with ErrTooLarge.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(toUTF8(r), limit+1))
	if err == nil && int64(len(text)) > limit {
		err = tooLarge(limit)
	}
	return bytes.ReplaceAll(text, []byte(string(mark)), nil), err
}

// Lines reads the lines of decoded text that are not blank. Unlike a
// bufio.Scanner, which searches its whole buffer again after each read, it takes
// time in proportion to a line's length.
type Lines struct {
	in     *bufio.Reader
	limit  int64
	line   []byte
	number int
	err    error
}

// NewLines refuses a line of more than limit bytes. The blank lines before a
// line count towards its length, so that they cannot go on for ever either.
func NewLines(r io.Reader, limit int64) *Lines {
	return &Lines{in: bufio.NewReader(toUTF8(r)), limit: limit}
}

// Scan moves to the next line. It returns false at the end or after an error.
func (l *Lines) Scan() bool {
	for room := l.limit; l.err == nil; room -= int64(len(l.line)) {
		l.number++
		l.line, l.err = l.line[:0], bufio.ErrBufferFull
		for l.err == bufio.ErrBufferFull { //nolint:errorlint // ReadSlice returns this very value.
			var part []byte
			part, l.err = l.in.ReadSlice('\n')
			if l.line = append(l.line, part...); int64(len(l.line)) > room {
				l.err = l.overLimit()
			}
		}
		if l.Err() == nil && len(l.Bytes()) > 0 {
			return true
		}
	}
	return false
}

func (l *Lines) overLimit() error {
	if len(l.Bytes()) == 0 {
		return fmt.Errorf("the blank space is %w", tooLarge(l.limit))
	}
	return fmt.Errorf("the line is %w", tooLarge(l.limit))
}

// Bytes returns the line without the space around it. The next Scan overwrites it.
func (l *Lines) Bytes() []byte { return bytes.TrimSpace(l.line) }

// Number returns the number of the line, or of the one that failed, from 1.
func (l *Lines) Number() int { return l.number }

// Ended reports whether the line has a line end. Only the last may lack one.
func (l *Lines) Ended() bool { return l.err == nil }

// Err returns what stopped Scan, unless that was the end of the input.
func (l *Lines) Err() error {
	if l.err == io.EOF { //nolint:errorlint // Readers return this very value.
		return nil
	}
	return l.err
}
