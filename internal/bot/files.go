package bot

import (
	"io"
	"os"
	"sync/atomic"
)

// stdinName is the file name that stands for standard input.
const stdinName = "-"

// files opens the bot's inputs. Any of them may be a pipe that never ends, so
// another goroutine can ask which one the bot is waiting for.
type files struct {
	stdin   io.Reader
	waiting atomic.Pointer[wait] // nil between calls
}

// wait is one call that may block. Each has an address of its own.
type wait struct{ name string }

// read hands the file at path to use.
func (f *files) read(path string, use func(name string, r io.Reader) error) error {
	if path == stdinName {
		return use("stdin", watched{f, "stdin", f.stdin})
	}
	f.waiting.Store(&wait{path})
	file, err := os.Open(path)
	f.waiting.Store(nil)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	return use(path, watched{f, path, file})
}

// watched is a reader whose calls show in files.waiting.
type watched struct {
	files *files
	name  string
	r     io.Reader
}

func (w watched) Read(buffer []byte) (int, error) {
	w.files.waiting.Store(&wait{w.name})
	defer w.files.waiting.Store(nil)
	return w.r.Read(buffer)
}
