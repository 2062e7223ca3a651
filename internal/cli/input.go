package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/lambdalifter/lifter/internal/textio"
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

// Decode returns r as textio.Decode does. What a person types is left alone,
// since looking for a byte order mark would hold up a short line.
func Decode(r io.Reader) io.Reader {
	if IsTerminal(r) {
		return r
	}
	return textio.Decode(r)
}

// Open opens the file at path, or stdin if path is Stdin. Closing it leaves
// stdin open. Errors name the input.
func Open(path string, stdin io.Reader) (io.ReadCloser, error) {
	if path == Stdin {
		return io.NopCloser(stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, inputError(path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(fmt.Errorf("%s: is a directory", path), file.Close())
	}
	return file, nil
}

// OpenText is Open for a stream of decoded text of any length.
func OpenText(path string, stdin io.Reader) (io.ReadCloser, error) {
	in, err := Open(path, stdin)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{textio.Decode(in), in}, nil
}

// ReadText returns the decoded text of what Open opens, and refuses more than
// limit bytes. Line ends are left as they are.
func ReadText(path string, stdin io.Reader, limit int64) (string, error) {
	in, err := Open(path, stdin)
	if err != nil {
		return "", err
	}
	defer in.Close() //nolint:errcheck // Nothing was written.
	text, err := textio.ReadAll(in, limit)
	if err != nil {
		return "", inputError(path, err)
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
