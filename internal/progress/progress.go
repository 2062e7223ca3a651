// Package progress shows a bar on a command's standard error, if that is a
// terminal, and lets warnings through without tearing it.
package progress

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
)

// resolution is the number of parts in a bar.
const resolution = 1000

// Bar shows how much of some work is done. Its methods may be called concurrently.
type Bar struct {
	lock sync.Mutex
	cmd  *cobra.Command
	bar  *progressbar.ProgressBar
}

// New returns a bar that appears at the first call of Set.
func New(cmd *cobra.Command) *Bar {
	terminal := io.Discard
	if cli.IsTerminal(cmd.ErrOrStderr()) {
		terminal = cmd.ErrOrStderr()
	}
	return &Bar{cmd: cmd, bar: progressbar.NewOptions(resolution, progressbar.OptionSetWriter(terminal),
		progressbar.OptionSetWidth(16), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(false),
		progressbar.OptionShowDescriptionAtLineEnd())}
}

// Set shows the fraction done, and what is going on. The bar stops short of
// full, where the library would draw no more.
func (b *Bar) Set(fraction float64, status string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.bar.Describe(status)
	_ = b.bar.Set(min(int(fraction*resolution), resolution-1))
}

// Warn prints a warning on a line of its own.
func (b *Bar) Warn(message string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	_ = b.bar.Clear()
	cli.Warn(b.cmd, "%s", message)
}

// Clear takes the bar off the terminal.
func (b *Bar) Clear() { _ = b.bar.Clear() }
