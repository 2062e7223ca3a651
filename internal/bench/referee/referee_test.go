package referee

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// These tests are not parallel: Run takes any new child for the bot's.

const (
	soon  = 400 * time.Millisecond
	never = time.Minute
)

func match(script string, limit, grace time.Duration) Match {
	return Match{Argv: []string{"sh", "-c", script}, Map: strings.Repeat("#", 1<<20), MaxMoves: 8, Time: limit, Grace: grace, Memory: 1e9}
}

func play(t *testing.T, m Match) Report {
	t.Helper()
	report, err := Run(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEndings(t *testing.T) {
	const idle = "while :; do sleep 0.05; done"
	for _, c := range []struct {
		name, script string
		limit, grace time.Duration
		ending       Ending
		route        string
	}{
		{"reads all of its input", `[ $(wc -c) -eq 1048576 ] && echo 'L r U?'`, never, never, Answered, "LU"},
		{"never reads its input", "echo RRA", never, never, Answered, "RRA"},
		{"answers SIGINT", "trap 'echo DA; exit' INT; " + idle, soon, never, Answered, "DA"},
		{"dies of SIGINT after printing", "echo UU; exec sleep 60", soon, never, Answered, "UU"},
		{"answers after its wrapper died", `sh -c "trap 'sleep 0.1; echo LL; exit' INT; ` + idle + `" | sh -c "trap '' INT; cat"`, soon, never, Answered, "LL"},
		{"ignores SIGINT", "trap '' INT; echo R; sleep 60", soon, 0, Killed, "R"},
		{"prints without end on stdout", "trap '' INT; exec yes W", soon, 0, Killed, "WWWWWWWW"},
		{"fails with no route", "exit 3", never, never, Crashed, ""},
		{"fails with 130 before any SIGINT", "exit 130", never, never, Crashed, ""},
		{"fails after its route", "echo R; exit 3", never, never, Answered, "R"},
		{"mistypes a command after its route", "echo R; no-such-command", never, never, Answered, "R"},
		{"segfaults after its route", "echo R; ulimit -c 0; kill -SEGV $$", never, never, Answered, "R"},
		{"answers SIGINT and fails", "trap 'echo DA; exit 127' INT; " + idle, soon, never, Answered, "DA"},
		{"segfaults", "ulimit -c 0; kill -SEGV $$", never, never, Crashed, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := play(t, match(c.script, c.limit, c.grace))
			if report.Ending != c.ending || report.Route != c.route || report.Elapsed > never/2 {
				t.Errorf("got %+v, want %s with route %q", report, c.ending, c.route)
			}
		})
	}
}

func TestMemoryCountsEveryProcess(t *testing.T) {
	const hog = `awk 'BEGIN { s = "x"; while (length(s) < 16000000) s = s s; system("sleep 60") }'`
	m := match(strings.Repeat(hog+" & ", 6)+"wait", never, never)
	m.Memory = 80e6
	if report := play(t, m); report.Ending != OverMemory || report.Memory <= m.Memory {
		t.Errorf("got %+v", report)
	}
}

func TestSharedMemoryCountsOnce(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells a process's share of a page")
	}
	// Each subshell is a fork that shares the text.
	m := match(`text=$(head -c 10000000 /dev/zero | tr '\0' x)
		for i in 1 2 3 4 5 6 7 8 9 10 11 12; do (sleep 1; :) & done; wait; echo R`, never, never)
	m.Memory = 80e6
	if report := play(t, m); report.Ending != Answered || report.Memory < 10e6 {
		t.Errorf("got %+v", report)
	}
}

func TestSkippedCharactersAreCounted(t *testing.T) {
	for script, want := range map[string]Report{
		`echo Loading map... DONE`:          {Route: "LD", Skipped: 15, SkippedText: "oading map... ONE"},
		`printf '\357\273\277L R\r\n\tU\n'`: {Route: "LRU"},
		`echo lé`:                           {Skipped: 2, SkippedText: "lé"},
		`yes x | head -n 5000`:              {Skipped: 5000, SkippedText: strings.Repeat("x\n", skippedShown/2-1) + "x"},
	} {
		if got := play(t, match(script, never, never)); got.Route != want.Route || got.Skipped != want.Skipped || got.SkippedText != want.SkippedText {
			t.Errorf("%s: got %+v", script, got)
		}
	}
}

func TestAGapInTheClockIsASuspension(t *testing.T) {
	w := watchSuspension(Match{Time: time.Second})
	if w.resumed(w.lastLook.Add(minGap), nil) {
		t.Error("a slow look was taken for a suspension")
	}
	if !w.resumed(w.lastLook.Add(time.Hour), nil) || w.end() != JobSuspended {
		t.Error("an hour's sleep went unnoticed")
	}
}

func alive(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestNoGrandchildSurvives(t *testing.T) {
	scripts := []string{"sleep 60 & echo $! >&2; echo R"}
	if runtime.GOOS == "linux" {
		testenv.Program(t, "setsid")
		scripts = append(scripts, "(setsid sleep 60 & echo $! >&2); sleep 0.1; echo R")
	}
	for _, script := range scripts {
		report := play(t, match(script, never, never))
		pid, err := strconv.Atoi(Cause(report.Stderr))
		if err != nil || report.Ending != Answered || report.Route != "R" || report.Elapsed > never/2 || alive(pid) {
			t.Errorf("%s: got %+v; grandchild alive: %v", script, report, alive(pid))
		}
	}
}

func TestEarlierChildrenAreSpared(t *testing.T) {
	stranger := exec.Command("sleep", "60")
	if err := stranger.Start(); err != nil {
		t.Fatal(err)
	}
	play(t, match("echo A", never, never))
	if !alive(stranger.Process.Pid) {
		t.Error("a process that was not the bot's was killed")
	}
	_ = stranger.Process.Kill()
	_ = stranger.Wait()
}

func TestABotThatCannotStartIsAnError(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "bot.sh")
	for _, argv := range [][]string{nil, {missing}, {os.DevNull}, {"sh", "-c", missing}, {"sh", missing}} {
		m := match("", never, never)
		m.Argv = argv
		if _, err := Run(t.Context(), m); err == nil || !strings.HasPrefix(err.Error(), "cannot start the bot") {
			t.Errorf("%q: got %v", argv, err)
		}
	}
}

func TestCancellingGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, match("echo R; sleep 60", never, never)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

// This is how macOS finds the bot's processes.
func TestDescendantsByPS(t *testing.T) {
	testenv.Program(t, "ps")
	cmd := exec.Command("sh", "-c", "sleep 60 & echo $!; wait")
	cmd.SysProcAttr = Detached(syscall.SIGKILL)
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	var child int
	_, err = fmt.Fscan(out, &child)
	found := descendantsByPS(cmd.Process.Pid)
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	_ = cmd.Wait()
	if err != nil || len(found) != 2 || residentBytes(found) == 0 || !slices.ContainsFunc(found, func(p process) bool { return p.pid == child }) {
		t.Errorf("found %v for %d and its child %d (%v)", found, cmd.Process.Pid, child, err)
	}
}
