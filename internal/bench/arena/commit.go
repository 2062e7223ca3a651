package arena

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
)

// commit returns the commit that the bot is known to come from, or "". A script
// comes from the checkout that tracks it, and a Go program says where it comes
// from. Any other program may be older than the source beside it, unless it was
// just built.
func (s source) commit(built bool) string {
	own := s.ownPrograms()
	switch {
	case built || len(own) == 0 && s.runsProject():
		return checkout.Describe(s.dir)
	case len(own) == 0:
		return ""
	case !slices.ContainsFunc(own, untracked):
		return checkout.Describe(filepath.Dir(own[0]))
	case len(own) == 1:
		return stampOf(own[0])
	}
	return ""
}

func untracked(path string) bool {
	return len(checkout.Tracked(filepath.Dir(path), filepath.Base(path))) == 0
}

// stampOf returns the commit that Go wrote into a program, if any.
func stampOf(program string) (commit string) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			commit = setting.Value + commit
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			commit += checkout.Dirty
		}
	}
	return commit
}

// ownCommit is that of the built-in bot. "go run" stamps nothing, and builds from the current folder.
func ownCommit() string {
	self, _ := os.Executable()
	if UnderGoRun() {
		return checkout.Describe("")
	}
	return stampOf(self)
}

// UnderGoRun reports whether the bench was started by "go run ./cmd/bench".
func UnderGoRun() bool {
	_, err := os.Stat("cmd/bench")
	return err == nil && strings.Contains(filepath.ToSlash(filepath.Dir(os.Args[0])), "/go-build")
}

// WarnIfStale speaks up if the bot is a compiled program that is older than its source.
func (a *Arena) WarnIfStale() {
	for _, program := range a.source.ownPrograms() {
		built, err := os.Stat(program)
		if err != nil || !isBinary(program) {
			continue
		}
		for _, path := range a.source.trackedAround(program) {
			if info, err := os.Stat(path); err == nil && compiled.MatchString(path) && info.ModTime().After(built.ModTime()) {
				a.Warn(fmt.Sprintf("%s is older than %s, so it may not be the bot that you mean; --build, or 'bench init', builds it before each run", program, path))
				return
			}
		}
	}
}
