package arena

import (
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bot"
)

// The bench writes one job to a worker's stdin and closes it. The worker writes
// messages, one a line: empty ones as a heartbeat, then a report or an error.
// The heartbeat is also how the worker learns that nobody listens any more.
const (
	protocol = 1
	// marker starts each message, to tell it from a launcher's own chatter.
	marker = `{"lifter_worker":`
	// maxMessage holds the largest map with every cell escaped.
	maxMessage = 96 << 20

	localHeartbeat  = 50 * time.Millisecond
	remoteHeartbeat = 500 * time.Millisecond
)

type job struct {
	Protocol int `json:"lifter_job"`
	// Build is set when the job goes through a launcher.
	Build *build `json:"build,omitempty"`
	referee.Match
	// BuiltIn, if set, are weights for the worker's own bot, and Argv its flags.
	BuiltIn *heuristic.Weights `json:"built_in,omitempty"`
	// Dir is where the bot runs, if the worker's machine has that folder.
	Dir string `json:"dir"`
}

type message struct {
	Protocol int             `json:"lifter_worker"`
	Report   *referee.Report `json:"report,omitempty"`
	// Error is a failure that another attempt would not cure.
	Error string `json:"error,omitempty"`
}

// build identifies a bench program.
type build struct {
	Version string `json:"version"`
	Hash    string `json:"hash"`
	// Committed says that Version alone identifies the source.
	Committed bool `json:"committed"`
}

var ownHash = sync.OnceValue(func() string {
	self, _ := os.Executable()
	return hashFiles(self)
})

// isOurs accepts this very file, or a build of the same commit for any machine.
func (b build) isOurs() bool {
	return b.Version == bot.Version() && (b.Committed && committed() || b.Hash == ownHash())
}

// committed reports whether the program was built from a commit with no changes.
func committed() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "false"})
}
