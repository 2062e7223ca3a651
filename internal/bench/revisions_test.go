package bench

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// teamDesk is a repository with settings, whose bot.sh is built by copying it.
func teamDesk(t *testing.T, bot, build string) desk {
	testenv.SkipIfShort(t)
	testenv.Program(t, "git")
	t.Parallel()
	d := newDesk(t)
	d.write("bot.sh", bot)
	d.write("build.sh", build+"\ncp bot.sh bot")
	d.run(`git init -q && bench init one.map --bot 'sh bot {seed}' --build 'sh build.sh' && git add . && git commit -qm one && mkdir sub`)
	return d
}

func TestAKilledBuildTouchesNothingAndIsNotTakenForABot(t *testing.T) {
	d := teamDesk(t, "echo RR", `[ -z "$STALL" ] || { echo 'echo A' >bot; echo $$ >"$STALL"; exec sleep 100; }`)
	const listing = "git status --short --untracked-files=no; find .git -type f -exec cksum {} + | sort"
	d.run(listing) // git status may refresh the index
	before := d.run(listing)
	bench := d.start("STALL=$PWD/pid exec bench run --bot @HEAD")
	build := d.awaitFile("pid")
	if err := bench.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	d.run("kill " + build + " || true") // only Linux does that by itself
	bench.exits(-1)
	d.run("bench run --bot @HEAD --time 1m --name again")
	if total := d.load("again").Total(); total != 73 || d.run(listing) != before || d.read("bot") != "" {
		t.Errorf("the next run scored %d, and the repository is\n%s", total, d.run(listing))
	}
}

func TestANameResumesWhateverHasChangedSince(t *testing.T) {
	for command, c := range map[string]struct{ name, run string }{
		"run --bot @HEAD --seeds 6 --shard 1/2 --time 1m,2m": {"x-1of2", "x-120s-1of2"},
		"ab @HEAD @HEAD --seeds 3 --time 1m":                 {"x", "x-b"},
	} {
		t.Run(command, func(t *testing.T) {
			d := teamDesk(t, `[ -z "$STALL" ] || [ $1 != 3 ] || { echo $$ >"$STALL"; exec sleep 100; }; echo RR`, "")
			bench := d.start("export STALL=$PWD/pid; cd sub; exec bench " + command + " --name x")
			stalled := d.awaitFile("pid")
			if err := bench.Process.Kill(); err != nil {
				t.Fatal(err)
			}
			bench.exits(-1)
			d.awaitDeath(stalled)

			d.write("bot.sh", "echo A")
			d.write("lifter.toml", "nodes = 5\nmemory = '50MB'")
			d.run("git rm -q one.map && git commit -qam two && rm -r cache")
			verb, _, _ := strings.Cut(command, " ")
			if said := d.start("bench " + verb + " --resume " + c.run).exits(2).stderr.String(); !strings.Contains(said, "--resume "+c.name+"'?") {
				t.Errorf("the name of one run gave %s", said)
			}
			d.run("bench " + verb + " --resume " + c.name)
			if run := d.load(c.run); run.Total() != 3*73 || run.Commit != d.run("git rev-parse HEAD~1") {
				t.Errorf("got %+v", run)
			}
		})
	}
}
