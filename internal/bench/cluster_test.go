package bench

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/results"
)

const nodeRun = "bench run quarry tide --nodes 3000 --seeds 2"

func TestNodeBudgetsGiveTheSameScoresEverywhere(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.run(nodeRun + " --name local")
	d.run(nodeRun + " --name launched --launcher env --jobs 4")
	d.samePlay("local", "launched")
	d.run(nodeRun + " --name alone --bot 'bench bot --nodes {nodes} --seed {seed}' --workers 1")
	d.samePlay("local", "alone")
	for _, shard := range []string{"1/3", "2/3", "3/3"} {
		d.run(nodeRun + " --name parts --shard " + shard)
	}
	d.run("bench merge parts")
	d.samePlay("local", "parts")
}

func slurmDesk(t *testing.T) desk {
	if os.Getenv("LIFTER_SLURM") == "" {
		t.Skip("run scripts/slurm.sh, which starts a cluster for this test")
	}
	return newDesk(t)
}

const throughSlurm = " --launcher 'srun -N1 -n1 --mem=2G' --jobs 4"

func TestSlurmGivesLocalScoresDespiteACancelledJob(t *testing.T) {
	d := slurmDesk(t)
	d.run(nodeRun + " --name local")
	d.run(nodeRun + " --name slurm" + throughSlurm)
	d.samePlay("local", "slurm")

	// The first job searches without a budget, so it is sure to be caught midway.
	d.run("bench maps gen rocky --size 60 > endless.map")
	d.write("bot.sh", `if mkdir first 2>/dev/null; then
	echo $SLURM_JOB_ID > job
	exec bench bot endless.map
fi
exec bench bot "$@"`)
	bench := d.start(nodeRun + " --name cancelled --bot 'sh bot.sh --nodes {nodes} --seed {seed}'" + throughSlurm)
	d.run("sleep 0.3; scancel " + d.awaitFile("job"))
	if said := bench.exits(0).stderr.String(); strings.Count(said, "trying again") != 1 {
		t.Errorf("it said %q", said)
	}
	d.samePlay("local", "cancelled")
}

func TestSlurmQueueIsEmptyAfterTheBenchEnds(t *testing.T) {
	for name, c := range map[string]struct {
		signal syscall.Signal
		code   int
		flags  string
	}{
		"Ctrl-C":                        {syscall.SIGINT, 130, throughSlurm},
		"kill -9":                       {syscall.SIGKILL, -1, throughSlurm},
		"kill -9 with srun in a script": {syscall.SIGKILL, -1, " --launcher 'sh submit.sh' --jobs 4"},
	} {
		t.Run(name, func(t *testing.T) {
			d := slurmDesk(t)
			d.write("bot.sh", "echo $$ >> pids; exec sleep 100")
			d.write("submit.sh", `srun -N1 -n1 "$@"; exit`)
			bench := d.start("exec bench run one.map --seeds 9 --time 100s --name a --bot 'sh bot.sh'" + c.flags)
			d.await("two jobs to run and two to wait", func() bool {
				return len(strings.Fields(d.read("pids"))) == 2 && d.run("squeue -h -t PD -o %t") == "PD\nPD"
			})
			if err := bench.Process.Signal(c.signal); err != nil {
				t.Fatal(err)
			}
			bench.exits(c.code)
			if left := d.run("squeue -h -t PD,R"); left != "" && c.signal == syscall.SIGINT || len(d.load("a").Cases) > 0 {
				t.Errorf("recorded %v, and left in the queue:\n%s", d.load("a").Cases, left)
			}
			d.awaitEmptyQueue()
			d.awaitDeath(d.read("pids"))
		})
	}
}

func (d desk) awaitEmptyQueue() {
	d.Helper()
	d.await("an empty queue", func() bool { return d.run("squeue -h") == "" })
}

// Each delay catches srun at another point between its start and its task's.
func TestSlurmQueueIsEmptyAfterCtrlCDuringStartUp(t *testing.T) {
	for _, delay := range []time.Duration{0, 10 * time.Millisecond, 30 * time.Millisecond, 100 * time.Millisecond} {
		d := slurmDesk(t)
		bench := d.start("exec bench run one.map --seeds 9 --time 100s --name a --bot 'sleep 100'" + throughSlurm)
		d.awaitFile("results/a.jsonl")
		time.Sleep(delay)
		if err := bench.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		bench.exits(130)
		d.awaitEmptyQueue()
	}
}

func TestSlurmLabelsAndGrantedCores(t *testing.T) {
	for _, label := range []string{"--label", "--label --unbuffered"} {
		d := slurmDesk(t)
		d.run(`bench run one.map --time 30s --name a --retries 0 --keep-stderr --launcher 'srun ` + label + ` -N1 -n1 -c1' \
		--bot 'seq 50000 >&2; echo metric cores=$(nproc) >&2; echo RR'`)
		c := d.load("a").Cases[0]
		if c.Score != 73 || c.Host.Cores != 1 || c.Metrics.Values()["cores"] != 1 || strings.Count(d.read("results/"+c.StderrFile), "\n") != 50000 {
			t.Errorf("%s: got %+v", label, c)
		}
	}
}

func TestSlurmPlaysASuspendedJobAgain(t *testing.T) {
	d := slurmDesk(t)
	d.write("bot.sh", "[ -e job ] && exec echo RR; echo $SLURM_JOB_ID > job; exec sleep 100")
	bench := d.start("bench run one.map --bot 'sh bot.sh' --time 20s --retries 0 --name a" + throughSlurm)
	job := d.awaitFile("job")
	d.run("scontrol suspend " + job + "; sleep 3; scontrol resume " + job)
	if said := bench.exits(0).stderr.String(); d.load("a").Total() != 73 || !strings.Contains(said, "trying again") {
		t.Errorf("scored %d, and said %q", d.load("a").Total(), said)
	}
}

func TestSlurmTunesAsThisMachineDoes(t *testing.T) {
	d := slurmDesk(t)
	d.write("ranges.txt", "steps 0 3 0")
	d.write("bot.sh", "echo RRR | cut -c1-$(($1 + 1))")
	d.run(`printf '%s\n' '#######' '#R\\\L#' '#######' > two.map; printf '%s\n' '#R.\\.\..L' > three.map; printf '%s\n' 'R\' '\.' '\L' > four.map`)
	const study = "bench tune *.map --bot 'sh bot.sh {steps}' --ranges ranges.txt --time 30s --generations 1 --final-seeds 1"
	d.run(study + " --name local --out local.json")
	d.run(study + " --name slurm --out slurm.json" + throughSlurm)
	if local, slurm := d.studyScores("local"), d.studyScores("slurm"); len(local) == 0 || !maps.Equal(local, slurm) || d.read("local.json") != d.read("slurm.json") {
		t.Errorf("here: %v\nthrough Slurm: %v", local, slurm)
	}
}

// studyScores returns the score of each game of a study.
func (d desk) studyScores(name string) map[string]int {
	d.Helper()
	folder := tune.FolderOf(results.Store{Dir: filepath.Join(d.dir, "results")})
	study, err := folder.Load(folder.Path(name))
	if err != nil {
		d.Fatal(err)
	}
	scores := make(map[string]int)
	for _, game := range study.Games {
		scores[fmt.Sprint(game.Values, game.Map, game.Seed)] = game.Score
	}
	return scores
}
