package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/report"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/results"
)

// reportCommand returns the report command.
func reportCommand() *cobra.Command {
	var store results.Store
	var out string
	var force bool
	cmd := &cobra.Command{
		Use:   "report [RUN|STUDY ...]",
		Short: "Write runs and tuning studies as a static web site",
		Long: `Write a static web site: regressions first, then the totals over time, the ranking,
breakdowns by kind of map, a table of every map in every run with a replay behind
each score, the failures by cause, and the tuning studies.
Runs and studies are names or files; the default is all that are stored.`,
		Example: "  bench report --out site\n  bench report --out site before after",
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return errors.New("--out needs a folder")
			}
			site, err := gather(cmd, store, args)
			if err != nil {
				return err
			}
			bar := progress.New(cmd.ErrOrStderr(), cmdline.Warner(cmd))
			site.Force, site.Warn = force, bar.Warn
			site.Progress = func(done, total int) { bar.Set(float64(done)/float64(total), "writing replays") }
			index, err := site.Write(cmd.Context(), out)
			bar.Clear()
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), index)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "report", "the `folder` to write the site in")
	cmd.Flags().BoolVar(&force, "force", false, "replace an index.html that is not a report")
	addStoreFlag(cmd, &store)
	return cmd
}

func gather(cmd *cobra.Command, store results.Store, names []string) (report.Report, error) {
	site := report.Report{FindMap: func(ref results.Map) (*mapset.Map, error) { return mapset.Find(store, ref) }}
	stored, skipped := store.Runs()
	if len(names) == 0 {
		studies, skippedStudies := tune.FolderOf(store).Studies()
		site.Runs, site.Studies, skipped = stored, studies, append(skipped, skippedStudies...)
	}
	for _, name := range names {
		if err := add(&site, store, name); err != nil {
			return site, err
		}
	}
	for _, err := range skipped {
		cmdline.Warn(cmd, "skipping %v", err)
	}
	if len(site.Runs)+len(site.Studies) == 0 {
		return site, fmt.Errorf("there are no runs or studies in %s; 'bench run' stores a run", store.Dir)
	}
	slices.SortStableFunc(site.Runs, func(a, b *results.Run) int { return a.Started.Compare(b.Started) })
	site.Best = results.NewKnown(slices.Concat(stored, site.Runs)...).Independent()
	return site, nil
}

// add puts the run or study of that name in the site, once.
func add(site *report.Report, store results.Store, name string) error {
	run, runErr := runs.Find(store, name)
	if runErr == nil {
		if !slices.ContainsFunc(site.Runs, func(r *results.Run) bool { return r.Name == run.Name && r.Started.Equal(run.Started) }) {
			site.Runs = append(site.Runs, run)
		}
		return nil
	}
	study, err := tune.FolderOf(store).Load(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, tune.ErrNotJournal) {
		return runErr
	}
	if err == nil && !slices.ContainsFunc(site.Studies, func(s *tune.Study) bool { return s.Started.Equal(study.Started) }) {
		site.Studies = append(site.Studies, study)
	}
	return err
}
