package arena

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/textio"
)

// listen returns the worker's last whole message, and calls heard at each one or its parts.
func listen(replies io.Reader, heard func()) (last message, err error) {
	var unlabel unlabeller
	var joined []byte
	lines := textio.NewLines(replies, maxMessage)
	for lines.Scan() {
		text := unlabel.add(lines.Bytes())
		if text == nil {
			continue
		}
		heard()
		last = message{}
		if err = json.Unmarshal(text, &last); err == nil && last.Part != nil {
			if last.Offset != len(joined) || len(joined) > maxMessage {
				err = errors.New("its parts do not fit together")
			} else if joined = append(joined, last.Part...); bytes.HasSuffix(joined, []byte("\n")) {
				last = message{}
				err = json.Unmarshal(joined, &last)
			}
		}
		if err != nil {
			return last, fmt.Errorf("a garbled reply: %w", err)
		}
	}
	return last, lines.Err()
}

// unlabeller picks the messages out of a launcher's lines. It learns the label
// from what stands before a message, and uses it to join one that was broken:
// "srun --label --unbuffered" starts a new line wherever a read happened to end.
type unlabeller struct {
	label  []byte
	broken []byte // the start of a message
}

// add returns the message that line completes, if any.
func (u *unlabeller) add(line []byte) (text []byte) {
	rest, labelled := bytes.CutPrefix(line, u.label)
	rest = bytes.TrimSpace(rest)
	switch start := bytes.Index(line, []byte(marker)); {
	case start >= 0:
		u.label, text = bytes.Clone(bytes.TrimSpace(line[:start])), bytes.Clone(line[start:])
	case labelled && (u.broken != nil || strings.HasPrefix(marker, string(rest))):
		text = slices.Concat(u.broken, rest)
	default:
		return nil
	}
	if u.broken = nil; json.Valid(text) {
		return text
	}
	if len(text) < 2*maxPart {
		u.broken = text
	}
	return nil
}
