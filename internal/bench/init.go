package bench

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/safefile"
)

func initCommand() *cobra.Command {
	var draft project.Draft
	var force bool
	cmd := &cobra.Command{
		Use:   "init [SET|DIR|FILE ...]",
		Short: "Write " + project.FileName + ", so that other commands need no flags",
		Long: `Write ` + project.FileName + ` in this folder, with your bot, its build and the maps to play,
and tell git to ignore what the bench will write. Every command finds the file
from any folder below this one, within the repository.`,
		Example: `  bench init --bot ./bot --build make
  bench init official --bot 'python3 bot.py --greed {greed}' --ranges ranges.txt`,
		// The settings that it replaces may be faulty.
		PersistentPreRunE: func(*cobra.Command, []string) error { return nil },
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := shell.Parse(draft.Command); err != nil && cmd.Flags().Changed("bot") {
				return fmt.Errorf("--bot: %w", err)
			}
			draft.Maps = args
			if err := project.Init(draft, force); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s, and had .gitignore leave out the bench's results. Commit both, and try 'bench run'.\n", project.FileName)
			return nil
		},
	}
	cmd.Flags().StringVar(&draft.Command, "bot", "", "the `command` that runs your bot (default: the built-in bot)")
	cmd.Flags().StringVar(&draft.Build, "build", "", "a shell `command` that builds it")
	cmd.Flags().StringVar(&draft.Ranges, "ranges", "", "a `file` of its parameters, as for 'bench tune'")
	cmd.Flags().BoolVar(&force, "force", false, safefile.ForceUsage)
	return cmd
}
