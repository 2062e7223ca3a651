package bench

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// dailySteps returns each command of docs/daily.md with the lines of its output.
func dailySteps(t *testing.T) (steps [][]string) {
	for _, step := range strings.Split("\n"+strings.Join(blocksOf(t, "daily.md", "console"), ""), "\n$ ")[1:] {
		steps = append(steps, strings.Split(strings.TrimSpace(step), "\n"))
	}
	return steps
}

// followDay follows docs/daily.md from an empty folder, up to the command that starts with before.
func followDay(t *testing.T, before string) desk {
	testenv.SkipIfShort(t)
	for _, program := range []string{"git", "make", "cc"} {
		testenv.Program(t, program)
	}
	t.Parallel()
	d := desk{t, t.TempDir()}
	for _, step := range dailySteps(t) {
		if strings.HasPrefix(step[0], before) {
			break
		}
		want := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(step[1:], "\n")), `\.\.\.`, ".*")
		got := d.run("LIFTER=" + strconv.Quote(testenv.Root()) + "; " + step[0])
		if !regexp.MustCompile("(?s)^" + want + "$").MatchString(got) {
			t.Fatalf("daily.md is out of date; this is the real output:\n$ %s\n%s", step[0], got)
		}
		if strings.HasPrefix(step[0], "bench init") { // a busy machine may not start a bot in a second
			d.write("lifter.toml", "time = '1m'\n"+d.read("lifter.toml"))
		}
	}
	return d
}

func TestATeamsDayFromAnEmptyFolder(t *testing.T) {
	d := followDay(t, "the end")
	route := d.run("mkdir judges && cd judges && tar -xzf ../icfp-12345678.tgz && ./install >&2 && bench maps show dive | ./lifter")
	if got := d.run("bench score dive " + route); !strings.HasPrefix(got, "win") {
		t.Errorf("only the tuned bot wins this map, and the archive's gave %s", got)
	}
}

func TestTheReadmesDailyLoopIsThatDay(t *testing.T) {
	var want, got []string
	for _, step := range dailySteps(t) {
		if command, _, _ := strings.Cut(step[0], ";"); strings.HasPrefix(command, "bench ") {
			want = append(want, command)
		}
	}
	for line := range strings.Lines(blocksOf(t, "../README.md", "sh")[1]) {
		command, _, _ := strings.Cut(line, "#")
		got = append(got, strings.TrimSpace(command))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the README has %q, and daily.md %q", got, want)
	}
}

// brokenHistory is the team's repository with the tag v1, a commit that does not build,
// two harmless ones, and last a planted regression.
func brokenHistory(t *testing.T) desk {
	d := followDay(t, "bench run")
	d.run(`git tag v1 && echo '#error' >>bot.c && git commit -qam 'Break the build' && git revert --no-edit HEAD &&
		git commit -qm Harmless --allow-empty && grep -v 'a rock would follow' bot.c >new.c && mv new.c bot.c && git commit -qam Planted`)
	return d
}

func TestTheWorkflowGatesAPullRequestAndPostsTheResult(t *testing.T) {
	d := brokenHistory(t)
	steps := regexp.MustCompile(`(?m)run: (.*)$`).FindAllStringSubmatch(blocksOf(t, "ci.md", "yaml")[0], -1)
	if len(steps) != 3 {
		t.Fatalf("want steps that install, gate and post, and got %q", steps)
	}
	d.run(`git checkout -q --detach HEAD^ && git merge -q --no-ff --no-edit - && git clone -q --depth 2 "file://$PWD" runner`)
	d.start("cd runner; " + steps[1][1]).exits(1)
	posted := d.run(`cd runner; PR=7; gh() { echo "$@"; cat "$5"; }; ` + steps[2][1])
	for _, want := range []string{"pr comment 7 ", "| quarry |", "- Verdict on B against A: worse"} {
		if !strings.Contains(posted, want) {
			t.Errorf("%q is not in\n%s", want, posted)
		}
	}
}

func TestBisectFindsTheCommitThatBrokeAMap(t *testing.T) {
	d := brokenHistory(t)
	planted := d.run("git rev-parse HEAD && git commit -qm Later --allow-empty")
	if got := d.run("set -e\n" + blocksOf(t, "ci.md", "sh")[0]); !strings.Contains(got, planted+" is the first bad commit") {
		t.Errorf("want %s in\n%s", planted, got)
	}
}

func TestTheSettingsOfTheManualAreKnown(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("lifter.toml", blocksOf(t, "settings.md", "toml")[0])
	if said := d.start("bench score one.map RR").exits(0).stderr.String(); said != "Settings: lifter.toml\n" {
		t.Error(said)
	}
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	tops, _ := filepath.Glob(filepath.Join(testenv.Root(), "*.md"))
	link, anchor := regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`), strings.NewReplacer(" ", "-", "'", "", ",", "", "?", "", "`", "", "*", "")
	for _, page := range append(pages, tops...) {
		text, _ := os.ReadFile(page)
		for _, to := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := text, error(nil)
			if to[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(page), to[1]))
			}
			if heading := strings.Replace(to[2], "#", "#-", 1) + "\n"; err != nil || to[2] != "" && !strings.Contains(anchor.Replace(strings.ToLower(string(target))), heading) {
				t.Errorf("%s links to %s%s", filepath.Base(page), to[1], to[2])
			}
		}
	}
}
