package puzzle

import (
	"bufio"
	"encoding/json"
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
)

// An output is a command's buffered standard output. It keeps the first error,
// so that a command checks once, by Flush, that its answer was written.
type output struct {
	*bufio.Writer
	encodeErr error
}

func newOutput(cmd *cobra.Command) *output {
	return &output{Writer: bufio.NewWriter(cmd.OutOrStdout())}
}

func (o *output) printf(format string, args ...any) { fmt.Fprintf(o, format, args...) }

// json writes value as one line.
func (o *output) json(value any) {
	if err := json.NewEncoder(o).Encode(value); err != nil {
		o.encodeErr = err
	}
}

func (o *output) Flush() error {
	if o.encodeErr != nil {
		return o.encodeErr
	}
	return o.Writer.Flush()
}

func count(n int, noun string) string { return english.Plural(n, noun, "") }
