package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	testenv.Program(t, "git")
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(Environ(), testenv.GitSettings()...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestCopyTakesACommitWithItsSubmoduleAndWritesNothingBack(t *testing.T) {
	dir, to := t.TempDir(), t.TempDir()
	sh(t, dir, `git init -q lib; cd lib; echo old >lib.txt; git add .; git commit -qm one; cd ..
		git init -q team; cd team; echo old >bot.txt; git -c protocol.file.allow=always submodule -q add ../lib; git add .; git commit -qm one
		echo new >lib/lib.txt; git -C lib commit -qam two; echo new >bot.txt; git commit -qam two; echo edited >bot.txt`)
	team := filepath.Join(dir, "team")
	const listing = "find . -type f -exec cksum {} + | sort"
	before := sh(t, team, listing)
	// As in a hook.
	t.Setenv("GIT_DIR", filepath.Join(team, ".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(team, ".git", "index"))
	first := Resolve(team, "HEAD~1")
	if err := Copy(t.Context(), team, first, to); err != nil {
		t.Fatal(err)
	}
	if got := sh(t, to, "cat bot.txt lib/lib.txt"); got != "old\nold" || Describe(to) != first {
		t.Errorf("the copy holds %q, and is %q", got, Describe(to))
	}
	if got := Describe(team); got != Resolve(team, "HEAD")+Dirty || Short(got) != got[:8]+"+" {
		t.Errorf("the edited checkout is %q", got)
	}
	if sh(t, team, listing) != before {
		t.Error("the user's repository changed")
	}
}

func TestAShallowClone(t *testing.T) {
	dir, to := t.TempDir(), t.TempDir()
	sh(t, dir, `git init -q all; cd all; for n in 1 2 3; do echo $n >n; git add n; git commit -qm $n; done; git clone -q --depth 2 "file://$PWD" ../some`)
	clone := filepath.Join(dir, "some")
	if !IsShallow(clone) || Resolve(clone, "HEAD~2") != "" || Resolve(clone, "--all") != "" {
		t.Error("it passes for a whole one")
	}
	err := Copy(t.Context(), clone, Resolve(clone, "HEAD~1"), to)
	if text, _ := os.ReadFile(filepath.Join(to, "n")); err != nil || string(text) != "2\n" {
		t.Errorf("its oldest commit gave %q; %v", text, err)
	}
}
