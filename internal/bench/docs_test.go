package bench

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// blocksOf returns the code blocks in one language on a page of the manual.
func blocksOf(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

// patient gives bots more time than the pages do, since a busy machine is slow to start Python.
const patient = `bench() { case $1 in run|package) command bench "$@" --time 1m;; *) command bench "$@";; esac; }; `

// followPage runs a page's console sessions, and compares what gist keeps of each output.
func (d desk) followPage(page string, gist func(string) string) {
	d.Helper()
	for _, step := range strings.Split("\n"+strings.Join(blocksOf(d.T, page, "console"), ""), "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if got := d.run(patient + command); gist(got) != gist(strings.TrimSpace(want)) {
			d.Errorf("%s is out of date; this is the real output:\n$ %s\n%s", page, command, got)
		}
	}
}

func TestTheWalkFromABadRouteToAWinIsReal(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.followPage("explain.md", strings.TrimSpace)

	// The command that explain offers leads to a win, and one move more does not.
	_, offer, _ := strings.Cut(d.run("bench explain trap.map greedy.route | grep 'bot --prefix'"), ": ")
	for prefixed, outcome := range map[string]string{offer: "win", offer + "R": "abort"} {
		if got := d.run(prefixed + " --nodes 50000 trap.map | bench score trap.map -"); !strings.HasPrefix(got, outcome) {
			t.Errorf("%s: got %s, want a %s", prefixed, got, outcome)
		}
	}
}

func starterDesk(t *testing.T) desk {
	testenv.Program(t, "python3")
	d, source := newDesk(t), blocksOf(t, "first-bot.md", "python")[0]
	if lines := strings.Count(source, "\n"); lines > 30 {
		t.Errorf("the starter bot has %d lines", lines)
	}
	d.write("bot.py", source)
	return d
}

func TestTheStarterBotScoresAsThePageSays(t *testing.T) {
	t.Parallel()
	d := starterDesk(t)
	routesAndScores := regexp.MustCompile(`(?m)^[LRUD]+A$|^\S+ +1 +\d+ +\w+|scores \d+`)
	gist := func(output string) string {
		return strings.Join(strings.Fields(strings.Join(routesAndScores.FindAllString(output, -1), " ")), " ")
	}
	d.followPage("first-bot.md", gist)
	d.followPage("submission.md", gist)
	if got := d.load("first-try"); len(got.Cases) != 3 || got.Total() <= 0 {
		t.Errorf("the run has %+v", got.Cases)
	}
}

func TestTheStarterBotAnswersSIGINT(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "python3", filepath.Join(starterDesk(t).dir, "bot.py"))
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		// This is more than a pipe holds, so the bot is reading by the time that it is written.
		_, err = stdin.Write([]byte("R" + strings.Repeat(`\`, 1<<20)))
	}
	if err == nil {
		err = cmd.Process.Signal(os.Interrupt)
	}
	if err != nil {
		t.Fatal(err)
	}
	_ = stdin.Close()
	if err := cmd.Wait(); err != nil || !regexp.MustCompile(`^R*A\n$`).Match(stdout.Bytes()) {
		t.Errorf("it printed %.40q; %v", &stdout, err)
	}
}

func TestAHuntFindsASmallMineOnWhichTheStarterBotDies(t *testing.T) {
	testenv.SkipIfShort(t)
	t.Parallel()
	const mostCells = 36
	d := starterDesk(t)
	hunting := d.start("exec bench hunt --bot 'python3 bot.py' --against none --seed 1 --max-side 10 --time 1m")
	d.await("a small death", func() bool {
		found, _ := mapset.Resolve([]string{filepath.Join(d.dir, "findings", "crushed*.map")}, nil)
		return slices.ContainsFunc(found, func(m *mapset.Map) bool { return m.Features().Cells() <= mostCells })
	})
	if err := hunting.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	hunting.exits(-1)
	if got := d.run("bench run findings --bot 'python3 bot.py' --time 1m"); !strings.Contains(got, " crushed ") {
		t.Errorf("the findings that outlived kill -9 gave\n%s", got)
	}
}
