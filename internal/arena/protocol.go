package arena

import (
	"os"
	"strings"
	"sync"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/internal/referee"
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
}

var ownHash = sync.OnceValue(func() string {
	self, _ := os.Executable()
	return hashFiles(self)
})

// isOurs accepts this very file, or a build of the same commit for any machine.
// The version of a build from uncommitted source says too little.
func (b build) isOurs() bool {
	vague := strings.Contains(b.Version, "dirty") || strings.Contains(b.Version, "devel")
	return b.Version == bot.Version() && (!vague || b.Hash == ownHash())
}
