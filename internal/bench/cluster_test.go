package bench

import (
	"os"
	"strings"
	"testing"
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

const throughSlurm = " --launcher 'srun -N1 -n1' --jobs 4"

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

func TestSlurmQueueIsEmptyAfterCtrlC(t *testing.T) {
	d := slurmDesk(t)
	d.write("bot.sh", "echo $$ >> pids; exec sleep 100")
	bench := d.start("exec bench run one.map --seeds 9 --time 100s --name a --bot 'sh bot.sh'" + throughSlurm)
	d.await("two jobs to run and two to wait", func() bool {
		return len(strings.Fields(d.read("pids"))) == 2 && d.run("squeue -h -t PD -o %t") == "PD\nPD"
	})
	if err := bench.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	bench.exits(130)
	if left := d.run("squeue -h -t PD,R"); left != "" || len(d.load("a").Cases) > 0 {
		t.Errorf("recorded %v, and left in the queue:\n%s", d.load("a").Cases, left)
	}
	d.await("an empty queue", func() bool { return d.run("squeue -h") == "" })
	d.awaitDeath(d.read("pids"))
}
