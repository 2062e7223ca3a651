package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/results"
)

// notRecalled are the flags that an order leaves out: those that find it, that
// choose how its result is printed, or whose effect it holds in its bots and maps.
var notRecalled = []string{"results", "name", "resume", "json", "markdown", "bot", "build", "strategy", "match", "feature", "size"}

// workFlags are the flags of every command that plays under a name, and can resume.
type workFlags struct {
	arenaFlags
	kind   runs.Kind
	store  results.Store
	naming runs.Naming
	// order has the bots and maps: as recalled, or else as they are found.
	order    runs.Order
	recalled bool
}

func (f *workFlags) register(cmd *cobra.Command, kind runs.Kind) {
	f.kind, f.naming.Warn = kind, cmdline.Warner(cmd)
	cmd.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		return beforeCommand(cmd, args, func(cmd *cobra.Command) error { return f.settle(cmd, args) })
	}
	f.arenaFlags.register(cmd)
	addStoreFlag(cmd, &f.store)
	addMapFlags(cmd)
	cmd.Flags().StringVar(&f.naming.Name, "name", "", fmt.Sprintf("the %s's name (default: %s- and the time)", kind.Noun, kind.Prefix))
	cmd.Flags().BoolVar(&f.naming.Resume, "resume", false, fmt.Sprintf("go on with the %s whose name follows, or that --name gives, or else the latest with these settings", kind.Noun))
}

// settle takes the flags from the stored order of "--resume NAME", or else from the
// settings. Those may have been edited since, and then say only where and how to print.
func (f *workFlags) settle(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"results", "json", "markdown"} {
		if err := applySetting(cmd, cmd.Flags().Lookup(name)); err != nil {
			return err
		}
	}
	if err := f.recall(cmd, args); err != nil || f.recalled {
		return err
	}
	return applySettings(cmd)
}

// recall restores the command that "--resume NAME" stands for. Flags typed beside it count too.
func (f *workFlags) recall(cmd *cobra.Command, args []string) error {
	if !f.naming.Resume || f.naming.Name != "" || len(args) != 1 {
		return nil
	}
	order, err := runs.Recall(f.store, f.kind, args[0])
	if errors.Is(err, fs.ErrNotExist) {
		if _, noMaps := mapset.Resolve(projectOf(cmd).Maps(tableOf(cmd), args), nil); noMaps == nil && f.kind != runs.KindMatch {
			return nil // the latest on these maps
		}
		advice := "for one from an older release or another folder, give its whole command with --resume --name"
		if kind, name := runs.Nearest(f.store, args[0]); name != "" {
			advice = fmt.Sprintf("did you mean 'bench %s --resume %s'?", kind.Prefix, name)
		}
		return fmt.Errorf("%s has no command of a %s named %q; %s", f.store.Dir, f.kind.Noun, args[0], advice)
	}
	if err != nil {
		return err
	}
	f.order, f.recalled, f.naming.Name = *order, true, order.Name
	if err := returnTo(cmd, filepath.Join(f.store.Dir, order.Dir)); err != nil {
		return fmt.Errorf("cannot return to the folder that %q was started in: %w", order.Name, err)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if values, stored := order.Flags[flag.Name]; stored && !typed(cmd, flag.Name) {
			_ = cmd.Flags().SetAnnotation(flag.Name, fromSettings, values)
			err = errors.Join(err, setFlag(flag, values))
		}
	})
	return err
}

// returnTo changes to the folder that an order's paths lead from.
func returnTo(cmd *cobra.Command, dir string) error {
	if safefile.Same(dir, ".") {
		return nil
	}
	for _, name := range pathFlags {
		if flag := cmd.Flags().Lookup(name); name == "results" || typed(cmd, name) {
			path, err := filepath.Abs(flag.Value.String())
			if err = errors.Join(err, flag.Value.Set(path)); err != nil {
				return err
			}
		}
	}
	return os.Chdir(dir)
}

// bots returns the recalled bots, or else builds the requested ones.
func (f *workFlags) bots(ctx context.Context, cmd *cobra.Command, requests ...project.Request) ([]arena.Bot, error) {
	if f.recalled && (typed(cmd, "bot") || typed(cmd, "strategy") || typed(cmd, "weights")) {
		return nil, fmt.Errorf("a resumed %s keeps its bot; leave out --bot, --strategy and --weights", f.kind.Noun)
	}
	for i, r := range requests {
		if i < len(f.order.Bots) {
			if err := project.Restore(ctx, f.order.Bots[i], r.Log); err != nil {
				return nil, err
			}
			continue
		}
		bot, err := f.resolve(ctx, cmd, r)
		if err != nil {
			return nil, fmt.Errorf("%s%w", sideLabel(i, len(requests)), err)
		}
		f.order.Bots = append(f.order.Bots, bot)
	}
	return f.order.Bots[:len(requests)], nil
}

// sideLabel starts a message about one of several bots.
func sideLabel(i, bots int) string {
	if bots == 1 {
		return ""
	}
	return fmt.Sprintf("bot %c: ", 'A'+i)
}

// maps returns the recalled maps, from the store's copies, or else those that args name.
func (f *workFlags) maps(cmd *cobra.Command, args []string) (maps []*mapset.Map, err error) {
	for _, ref := range f.order.Maps {
		m, err := mapset.Find(f.store, ref)
		if err != nil {
			return nil, err
		}
		maps = append(maps, m)
	}
	if !f.recalled {
		maps, err = chooseMaps(cmd, args)
		for _, m := range maps {
			f.order.Maps = append(f.order.Maps, m.Ref())
		}
	}
	return maps, err
}

// keepOrder stores the command, so that the name and a shard's suffix are enough to resume.
func (f *workFlags) keepOrder(cmd *cobra.Command, name, suffix string) error {
	f.order.Name, f.order.Flags = name, make(map[string][]string)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if (flag.Changed || flag.Name == "out") && !slices.Contains(notRecalled, flag.Name) {
			f.order.Flags[flag.Name] = valuesOf(flag)
		}
	})
	store, errStore := filepath.Abs(f.store.Dir)
	here, errHere := os.Getwd()
	back, err := filepath.Rel(store, here)
	if f.order.Dir = back; errors.Join(errStore, errHere, err) != nil {
		return errors.Join(errStore, errHere, err)
	}
	return f.order.Keep(f.store, f.kind, name+suffix)
}

// resumeLine returns the command that goes on with the work.
func (f *workFlags) resumeLine(cmd *cobra.Command, suffix string) string {
	program := shell.Spell(os.Args[0])
	if arena.UnderGoRun() {
		program = "go run ./cmd/bench"
	}
	words := []string{cmd.Name(), "--resume", f.order.Name + suffix}
	if typed(cmd, "results") || filepath.IsAbs(f.store.Dir) {
		words = append(words, "--results", f.store.Dir)
	}
	return program + " " + shell.Spell(words...)
}

// runFlags are the flags of the commands that store runs.
type runFlags struct {
	workFlags
	options runs.Options
	asJSON  bool
}

func (f *runFlags) register(cmd *cobra.Command, kind runs.Kind) {
	f.workFlags.register(cmd, kind)
	f.allowLists(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.options.Note, "note", "", "a `text` to store with the run, such as what you changed")
	flags.BoolVar(&f.options.KeepStderr, "keep-stderr", false, "save the whole standard error of each case under RESULTS/stderr")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON in place of the table")
}

// optionsFor returns the options of a run that is one of so many budgets.
func (f *runFlags) optionsFor(a *arena.Arena, budgets int) runs.Options {
	o := f.options
	if budgets > 1 {
		o.Suffix = runs.BudgetSuffix(a.Budget)
	}
	return o
}

// playGroup opens the runs, plays them and releases them. If they stop short, it
// tells the user how to go on, and returns the command's error.
func (f *runFlags) playGroup(ctx context.Context, cmd *cobra.Command, group runs.Group, play func() error) error {
	name, err := group.Open(f.naming)
	if err != nil {
		return err
	}
	suffix := runs.ShardSuffix(f.options.Shard)
	if err = f.keepOrder(cmd, name, suffix); err == nil {
		err = play()
	}
	if err != nil && ctx.Err() == nil && !group.HasCases() {
		return errors.Join(err, group.Abandon())
	}
	if closing := group.Close(); err == nil || closing != nil {
		return errors.Join(err, closing)
	}
	code := cli.ExitInterrupted
	if ctx.Err() == nil {
		code = cli.ExitError
		cmdline.Report(cmd, err)
	}
	var saved []string
	for _, run := range group.Stored() {
		saved = append(saved, fmt.Sprintf("%d of %s saved in %s", len(run.Cases), show.Count(len(run.Plan()), "case"), f.store.Path(run.Name)))
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Stopped with %s. To go on:\n  %s\n", strings.Join(saved, " and "), f.resumeLine(cmd, suffix))
	return cli.Exit(code, nil)
}
