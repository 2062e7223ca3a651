// Package jsonl keeps records in files of one JSON value a line, which is how
// runs and tuning journals are stored.
//
// A file has one writer at a time, and any number of readers. The writer adds a
// record in a single write, and makes any other change by replacing the whole
// file. So all that a crash can leave, or a reader can catch, is half a last
// line, which counts as not yet written.
package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/lambdalifter/lifter/internal/textio"
)

// maxLine holds the longest route on the largest map, with room to spare.
const maxLine = 32 << 20

// ErrEmpty means that a file has no records.
var ErrEmpty = errors.New("it is empty")

// Read gives each record to parse, which must not keep the bytes. The name is
// for messages; an error of parse gains it and the line's number.
func Read(name string, r io.Reader, parse func(record []byte) error) error {
	lines := textio.NewLines(r, maxLine)
	empty := true
	for ; lines.Scan(); empty = false {
		// The first line is never appended, so it is never half written.
		if !empty && !lines.Ended() && !json.Valid(lines.Bytes()) {
			break
		}
		if err := parse(lines.Bytes()); err != nil {
			return fmt.Errorf("%s:%d: %w", name, lines.Number(), err)
		}
	}
	switch err := lines.Err(); {
	case err != nil:
		return fmt.Errorf("%s:%d: %w", name, lines.Number(), err)
	case empty:
		return fmt.Errorf("%s: %w", name, ErrEmpty)
	}
	return nil
}

// Write writes each record and its line end in a single call. It refuses one
// that Read would.
func Write(w io.Writer, records ...any) error {
	encoder := json.NewEncoder(lineWriter{w})
	encoder.SetEscapeHTML(false)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}

type lineWriter struct{ io.Writer }

func (w lineWriter) Write(line []byte) (int, error) {
	if len(line) > maxLine {
		return 0, fmt.Errorf("cannot store a line of more than %d MiB", maxLine>>20)
	}
	return w.Writer.Write(line)
}
