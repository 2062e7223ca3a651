package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/lambdalifter/lifter/results"
)

// stallingBot hangs on seed 3, with a child, until the file "go" exists.
const stallingBot = `echo $1 >> calls
if [ $1 = 3 ] && [ ! -e go ]; then
	trap '' INT TERM
	sleep 100 &
	echo $$ $! > pids
	wait
fi
echo RR
`

func (d desk) awaitDeath(pids string) {
	d.Helper()
	for field := range strings.FieldsSeq(pids) {
		pid, err := strconv.Atoi(field)
		if err != nil {
			d.Fatal(err)
		}
		d.await("the end of process "+field, func() bool {
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func TestAStoppedRunLeavesNoBotAndResumes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		signal syscall.Signal
		flags  string
	}{
		"Ctrl-C":  {syscall.SIGINT, ""},
		"kill -9": {syscall.SIGKILL, " --name mine"},
		// This launcher passes on no signal, as ssh does not.
		"kill -9 with a launcher": {syscall.SIGKILL, ` --launcher 'sh -c "\"\$@\"; exit" sh'`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.write("bot.sh", stallingBot)
			command := "bench run one.map --bot 'sh bot.sh {seed}' --seeds 4 --time 100s" + c.flags
			bench := d.start("exec " + command)
			pids := d.awaitFile("pids")
			if err := bench.Process.Signal(c.signal); err != nil {
				t.Fatal(err)
			}
			command += " --resume"
			if c.signal == syscall.SIGKILL {
				bench.exits(-1)
			} else {
				var message string
				message, command, _ = strings.Cut(bench.exits(130).stderr.String(), "To go on:")
				if !strings.Contains(message, "2 of 4 cases") {
					t.Errorf("it said %q", message)
				}
			}
			d.awaitDeath(pids)

			d.write("go", "")
			table := d.run(command)
			if calls := strings.Fields(d.read("calls")); fmt.Sprint(calls) != "[1 2 3 3 4]" || !strings.Contains(table, "4 cases: 4 won") {
				t.Errorf("seeds played: %v\n%s", calls, table)
			}
		})
	}
}

func TestSIGINTWorksUnderNohup(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	// A shell cannot trap a signal that was ignored when it started.
	d.write("bot.sh", "trap 'echo RR; exit' INT; while :; do sleep 0.05; done")
	d.run("trap '' INT HUP; exec bench run one.map --bot 'sh bot.sh' --time 1s --name a")
	if c := d.load("a").Cases[0]; c.Outcome != results.Win {
		t.Errorf("got %+v", c)
	}
}

func TestTwoBenchesShareAFolder(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const command = "bench run one.map --bot 'echo RR' --seeds 5"
	first, second := d.start(command), d.start(command)
	first.exits(0)
	second.exits(0)
	runs, skipped := results.Store{Dir: d.dir + "/results"}.Runs()
	if len(runs) != 2 || skipped != nil || runs[0].Total() != 5*73 || runs[1].Total() != 5*73 {
		t.Errorf("runs %+v, skipped %v", runs, skipped)
	}
}

func TestTwoUnnamedMatchesStartedTogetherKeepApart(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const rest = " one.map --time 1m --seeds 2"
	first, second := d.start("bench ab 'echo RR' 'echo RRA'"+rest), d.start("bench ab 'echo R' 'echo RA'"+rest)
	first.exits(0)
	second.exits(0)
	runs, _ := results.Store{Dir: d.dir + "/results"}.Runs()
	for _, run := range runs {
		if stem, isB := strings.CutSuffix(run.Name, "-b"); len(run.Cases) != 2 || isB && d.load(stem+"-a").Bot.Command+"A" != run.Bot.Command {
			t.Errorf("got %+v", run)
		}
	}
	if len(runs) != 4 {
		t.Errorf("there are %d runs", len(runs))
	}
}

// A scheduler signals the bot too, whose hurried answer must not count.
func TestAPreemptedJobIsNotScored(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("bot.sh", "[ -e pids ] && exec echo RR; trap 'echo A; exit' TERM; echo $PPID $$ > pids; while :; do sleep 0.02; done")
	bench := d.start("bench run one.map --bot 'sh bot.sh' --time 100s --launcher env --name a")
	d.run("kill -TERM " + d.awaitFile("pids") + " || true")
	if said := bench.exits(0).stderr.String(); d.load("a").Total() != 73 || !strings.Contains(said, "trying again") {
		t.Errorf("scored %d, and said %q", d.load("a").Total(), said)
	}
}

// In a shell's background job, SIGINT is ignored until the bench asks for it.
func TestSIGINTDuringStartUpIsNotMissed(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"run", "tune"} {
		d := newDesk(t)
		d.run("mkfifo slow.json")
		bench := d.start("trap '' INT; exec bench " + command + " --weights slow.json")
		// This returns once the bench reads the weights, for which it then waits.
		weights, err := os.OpenFile(filepath.Join(d.dir, "slow.json"), os.O_WRONLY, 0)
		if err = errors.Join(err, bench.Process.Signal(os.Interrupt)); err != nil {
			t.Fatal(err)
		}
		bench.exits(130)
		if err := weights.Close(); err != nil || d.run("ls") != "one.map\nslow.json" {
			t.Errorf("%s left %q (%v)", command, d.run("ls"), err)
		}
	}
}

func TestARunStopsWhenTheBenchItselfIsReplaced(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.run("cp $(command -v bench) bench; printf '#!/bin/sh\n' > other; chmod +x other")
	bench := d.start("./bench run one.map --seeds 100000 --jobs 1 --nodes 100 --name a")
	d.await("a case", func() bool { return strings.Contains(d.read("results/a.jsonl"), `"score"`) })
	d.run("mv other bench")
	if said := bench.exits(2).stderr.String(); !strings.Contains(said, "the bot changed during the run") || d.load("a").Total() != 73*int64(len(d.load("a").Cases)) {
		t.Errorf("it said %q", said)
	}
}

func TestAKilledBenchLeavesNoTemporaryFiles(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	// The launcher notes the worker's id, and the bot is that one's child.
	d.write("launch.sh", "echo $$ >worker; exec \"$@\"")
	d.run("mkdir tmp && bench maps gen rocky --size 60 >big.map")
	run := d.start("TMPDIR=$PWD/tmp exec bench run big.map --time 1m --launcher 'sh launch.sh' --retries 0")
	worker := d.awaitFile("worker")
	d.await("the bot", func() bool { return d.run("ps -A -o ppid= | grep -cw "+worker+" || true") != "0" })
	d.run("kill -9 " + worker)
	run.exits(2)
	if left := d.run("ls -A tmp"); left != "" {
		t.Errorf("left %s", left)
	}
}
