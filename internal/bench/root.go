// Package bench is the bench's commands. Each has a file that reads its flags, calls
// the packages below this one, and prints; flags_*.go have the flags that several share.
// No package below knows a command line: project builds the bots, mapset finds the
// maps, arena plays a case, runs stores the cases, and show puts results into words.
package bench

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/results"
)

// Main runs the bench command and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if code, ran := arena.Subprocess(args, stdin, stdout, stderr); ran {
		return code
	}
	root := &cobra.Command{
		Use:   "bench",
		Short: "Score, compare and package Lambda Lifting bots",
		Long: `Score, compare and package Lambda Lifting bots. Start with 'bench run'.

The exit code is 0 for success, 1 for a regression, 2 for an error and 130 after Ctrl-C.`,
		Version: bot.Version(),
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			return beforeCommand(cmd, args, applySettings)
		},
	}
	root.AddCommand(initCommand(), runCommand(), scoreCommand(), compareCommand(), historyCommand(), mergeCommand(), mapsCommand(), packageCommand(), workerCommand())
	root.AddCommand(explainCommand(), playCommand(), huntCommand())
	root.AddCommand(replayCommand(), reportCommand(), tuneCommand())
	root.AddCommand(abCommand(), rankCommand(), statsCommand(), exportCommand())
	return cmdline.Run(context.Background(), root, args, stdin, stdout, stderr)
}

// beforeCommand finds the settings, and has settle give the flags that were not typed their values.
func beforeCommand(cmd *cobra.Command, args []string, settle func(*cobra.Command) error) error {
	if err := findSettings(cmd); err != nil {
		return err
	}
	if err := settle(cmd); err != nil {
		return err
	}
	return checkResultsFolder(cmd, args)
}

// workerCommand is only the help text: arena.Subprocess runs the worker.
func workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "worker",
		Short: "Play one case from stdin (started by --launcher)",
		Long:  "Read one case from stdin, referee it, and write the result on stdout.\n'bench run' and 'bench tune' start this behind their --launcher.",
		Args:  cmdline.Args(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}

// checkResultsFolder keeps a folder that cannot be read from passing for an empty
// one. A command with arguments may not need the default folder at all.
func checkResultsFolder(cmd *cobra.Command, args []string) error {
	flag := cmd.Flags().Lookup("results")
	if flag == nil || !flag.Changed && len(args) > 0 {
		return nil
	}
	_, err := jsonl.Folder{Dir: flag.Value.String()}.Names()
	return err
}

// storedRuns returns the readable runs, and warns of the others.
func storedRuns(cmd *cobra.Command, store results.Store) []*results.Run {
	stored, skipped := store.Runs()
	for _, err := range skipped {
		cmdline.Warn(cmd, "skipping %v", err)
	}
	return stored
}

func addStoreFlag(cmd *cobra.Command, store *results.Store) {
	cmd.Flags().StringVar(&store.Dir, "results", "results", "the `folder` of stored runs")
}

func warnOfEach(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmdline.Warn(cmd, "%s", warning)
	}
}
