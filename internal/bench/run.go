package bench

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// runOptions is the command line of "bench run".
type runOptions struct {
	runFlags
	seeds seedRange
	shard string
}

func runCommand(argv []string) *cobra.Command {
	c := &runOptions{seeds: seedRange{first: 1, count: 1}}
	cmd := &cobra.Command{
		Use:   "run [SET|DIR|FILE ...]",
		Short: "Score a bot on a set of maps",
		Long: `Score a bot on a set of maps, under the contest's protocol, and store the run.

The sets are ` + strings.Join(mapset.Sets(), ", ") + `; the first is the default.`,
		Example: `  bench run
  bench run official --time 5s --name before
  bench run mines/ --bot 'python3 bot.py --seed {seed}' --seeds 3
  bench run official --nodes 1000000 --launcher 'srun -N1 -n1 --mem=2G' --jobs 200`,
		RunE: c.run,
	}
	c.register(cmd, argv)
	cmd.Flags().Var(&c.seeds, "seeds", "play each map with seeds 1 to `N`, or with a range such as 101-120")
	cmd.Flags().StringVar(&c.shard, "shard", "", "play only part `I/N` of the cases, for 'bench merge'")
	addMapFlags(cmd)
	return cmd
}

func (c *runOptions) run(cmd *cobra.Command, args []string) error {
	// First of all: in a shell's background job, an earlier SIGINT would be lost.
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	var r *runner
	err := arena.Prepare(ctx, func() (err error) {
		r, err = c.prepare(cmd, args)
		return err
	})
	if err != nil {
		return err
	}
	if err := r.start(); err != nil {
		return err
	}
	missing := r.missing()
	bar := progress.Count(cmd, "playing", len(missing))
	r.arena.Warn = bar.Warn
	err = playCases(ctx, r.arena.Jobs, missing, bar.Step)
	bar.Clear()
	if err := finish(ctx, err, r); err != nil {
		return err
	}
	run := r.writer.Run()
	r.warnOfFailures(run)
	return newScoreboard(run, storedRuns(cmd, r.store), r.store.Path(run.Name)).print(cmd.OutOrStdout(), r.asJSON)
}

// prepare checks the command line, and stores nothing.
func (c *runOptions) prepare(cmd *cobra.Command, args []string) (*runner, error) {
	shard, err := parseShard(c.shard)
	if err != nil {
		return nil, err
	}
	r, err := newRunner(cmd, c.runFlags)
	if err != nil {
		return nil, err
	}
	maps, err := chooseMaps(cmd, args)
	if err != nil {
		return nil, err
	}
	r.plan(maps, c.seeds)
	r.header.Shard = shard
	return r, nil
}

func parseShard(text string) (results.Shard, error) {
	if text == "" {
		return results.Shard{}, nil
	}
	left, right, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(left))
	total, err2 := strconv.Atoi(strings.TrimSpace(right))
	if err1 != nil || err2 != nil || index < 1 || index > total {
		return results.Shard{}, fmt.Errorf("--shard %q: want I/N with I from 1 to N, such as 2/8", text)
	}
	return results.Shard{Index: index, Count: total}, nil
}

// seedRange is a flag for consecutive seeds: "20" is 1 to 20, as is "1-20".
type seedRange struct{ first, count int }

// maxSeed fits the integers of any bot's language.
const maxSeed = math.MaxInt32

func (s *seedRange) Type() string { return "seeds" }

func (s *seedRange) String() string {
	if s.first > 1 {
		return fmt.Sprintf("%d-%d", s.first, s.first+s.count-1)
	}
	return strconv.Itoa(s.count)
}

func (s *seedRange) Set(text string) error {
	text = strings.ReplaceAll(text, "_", "")
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		from, to = "1", text
	}
	first, err1 := strconv.Atoi(strings.TrimSpace(from))
	last, err2 := strconv.Atoi(strings.TrimSpace(to))
	switch {
	case errors.Join(err1, err2) != nil || first < 1 || last < first || last > maxSeed:
		return fmt.Errorf("--seeds must be a count such as 20 or a rising range such as 101-120, within 1 to %d", maxSeed)
	case last-first >= results.MaxCases:
		return fmt.Errorf("--seeds must be at most %d seeds", results.MaxCases)
	}
	*s = seedRange{first: first, count: last - first + 1}
	return nil
}
