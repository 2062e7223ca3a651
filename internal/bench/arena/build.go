package arena

import (
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/lambdalifter/lifter/internal/bot"
)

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
