package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// InputName returns what messages call the input at path.
func InputName(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// Decode returns r as UTF-8: a leading byte order mark is dropped, and UTF-16
// that starts with one is converted. Anything else passes through unchanged.
// A terminal is not decoded, since looking for a mark would hold up a short line.
func Decode(r io.Reader) io.Reader {
	if IsTerminal(r) {
		return r
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// OpenText opens the file at path, or stdin if path is Stdin, as a stream of
// decoded text of any length. Closing it leaves stdin open.
func OpenText(path string, stdin io.Reader) (io.ReadCloser, error) {
	if path == Stdin {
		return io.NopCloser(Decode(stdin)), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, inputError(path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(fmt.Errorf("%s: is a directory", path), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{Decode(file), file}, nil
}

// ReadText returns all that OpenText would give, and refuses more than limit
// bytes. Line ends are left as they are. Errors name the input.
func ReadText(path string, stdin io.Reader, limit int64) (string, error) {
	in, err := OpenText(path, stdin)
	if err != nil {
		return "", err
	}
	defer in.Close() //nolint:errcheck // Nothing was written.
	text, err := io.ReadAll(io.LimitReader(in, limit+1))
	if err != nil {
		return "", inputError(path, err)
	}
	if int64(len(text)) > limit {
		return "", fmt.Errorf("%s: larger than the limit of %s", InputName(path), humanize.IBytes(uint64(limit)))
	}
	return string(text), nil
}

// inputError words err as "name: cause", without the system call's name.
func inputError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", InputName(path), err)
}
