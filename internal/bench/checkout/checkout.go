// Package checkout asks git about the user's repository, and copies commits out
// of it. It never writes there: not a file, the index or a branch.
package checkout

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Dirty follows a commit's hash when tracked files differ from it.
const Dirty = "+dirty"

// redirections are set inside a git hook, and would point git at the user's
// repository from any folder.
var redirections = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}

// Environ returns the environment for a program that works on a copy of a commit.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(redirections, name)
	})
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "--literal-pathspecs"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, Environ(), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimRight(string(out), "\n\x00"), nil
}

// ask returns "" where git has no answer, as outside a repository.
func ask(dir string, args ...string) string {
	answer, _ := git(context.Background(), dir, args...)
	return answer
}

// Root returns the top folder of the repository that dir is in, or "".
func Root(dir string) string { return ask(dir, "rev-parse", "--show-toplevel") }

// Prefix returns the path from the top of the repository to dir.
func Prefix(dir string) string { return ask(dir, "rev-parse", "--show-prefix") }

// IsShallow reports whether the repository lacks the older part of its history.
func IsShallow(dir string) bool { return ask(dir, "rev-parse", "--is-shallow-repository") == "true" }

// Describe returns the commit that is checked out in dir, with Dirty if need be, or "".
func Describe(dir string) string {
	commit := Resolve(dir, "HEAD")
	// "git describe --dirty" would write the index.
	if commit != "" && ask(dir, "status", "--porcelain", "--untracked-files=no") != "" {
		commit += Dirty
	}
	return commit
}

// Resolve returns the hash of the commit that a revision names, or "".
func Resolve(dir, revision string) string {
	return ask(dir, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

// Tracked lists the tracked files under a name, as paths from dir.
func Tracked(dir, name string) []string {
	return strings.FieldsFunc(ask(dir, "ls-files", "-z", "--recurse-submodules", "--", name), func(r rune) bool { return r == 0 })
}

// Copy checks a commit of the repository at root out into a new one, with each
// submodule that the user has. It needs no network.
func Copy(ctx context.Context, root, commit, to string) error {
	for _, args := range [][]string{
		{"init", "--quiet", "--template="},
		{"-c", "protocol.version=2", "fetch", "--quiet", "--depth=1", "--no-recurse-submodules", root, commit},
		{"-c", "core.hooksPath=" + os.DevNull, "checkout", "--quiet", "--detach", "--no-recurse-submodules", commit},
	} {
		if _, err := git(ctx, to, args...); err != nil {
			return err
		}
	}
	for entry := range strings.SplitSeq(ask(to, "ls-tree", "-r", "-z", commit), "\x00") {
		kind, path, _ := strings.Cut(entry, "\t")
		inner, isSubmodule := strings.CutPrefix(kind, "160000 commit ")
		if !isSubmodule {
			continue
		}
		if _, err := os.Stat(filepath.Join(root, path, ".git")); err == nil {
			if err := Copy(ctx, filepath.Join(root, path), inner, filepath.Join(to, path)); err != nil {
				return fmt.Errorf("submodule %s: %w", path, err)
			}
		}
	}
	return nil
}

// Short returns the first digits of what Describe gave, with a plus for Dirty.
func Short(commit string) string {
	const digits = 8
	hash, dirty := strings.CutSuffix(commit, Dirty)
	if hash = hash[:min(len(hash), digits)]; dirty {
		hash += "+"
	}
	return hash
}
