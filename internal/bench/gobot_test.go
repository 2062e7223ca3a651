package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func TestTheGoBotOfTheManualPlaysIsTunedAndIsPackaged(t *testing.T) {
	testenv.SkipIfShort(t)
	testenv.Program(t, "go")
	t.Parallel()
	d, sources, commands := newDesk(t), blocksOf(t, "bot.md", "go"), blocksOf(t, "bot.md", "sh")
	d.write("main.go", sources[len(sources)-1])
	// The modules that Lifter's bot links are at hand, since this test was built.
	offline := fmt.Sprintf("export LIFTER=%q GOPROXY=off GOSUMDB=off GOWORK=off; ", testenv.Root())
	for _, step := range strings.Split("\n"+blocksOf(t, "bot.md", "console")[0], "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if got := d.run(offline + command); got != strings.TrimSpace(want) {
			t.Fatalf("bot.md is out of date; this is the real output:\n$ %s\n%s", command, got)
		}
	}
	tune, pack, _ := strings.Cut(strings.TrimSpace(commands[len(commands)-1]), "\n")
	d.run(tune + " 'rocky-1*' 'earth-1*' --generations 1 --nodes 2000 --final-seeds 1")
	if tuned := d.read("tuned.json"); !strings.Contains(tuned, `"pull"`) {
		t.Errorf("the study wrote %q", tuned)
	}
	d.run(offline + pack)
	got := d.run(offline + "mkdir judges && cd judges && tar -xzf ../icfp-12345678.tgz && ./install >&2 && ./lifter < ../one.map")
	if listed := d.run("tar -tzf icfp-12345678.tgz"); got != "RR" || !strings.Contains(listed, "vendor/github.com/lambdalifter/lifter/contest/") {
		t.Errorf("the archive's bot played %q, and it holds\n%s", got, listed)
	}
}
