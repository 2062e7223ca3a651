package benchcli

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
)

// progress is a bar on standard error, if that is a terminal. Its methods may be
// called concurrently.
type progress struct {
	mutex sync.Mutex
	cmd   *cobra.Command
	bar   *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command, label string, total int) *progress {
	out := cmd.ErrOrStderr()
	if !cli.IsTerminal(out) || total == 0 {
		out = io.Discard
	}
	return &progress{cmd: cmd, bar: progressbar.NewOptions(max(total, 1),
		progressbar.OptionSetWriter(out),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(20*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

func (p *progress) step() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	_ = p.bar.Add(1)
}

func (p *progress) warn(message string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	_ = p.bar.Clear()
	cli.Warn(p.cmd, "%s", printable(message))
}

func (p *progress) close() { _ = p.bar.Clear() }
