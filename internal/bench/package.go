package bench

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/submission"
	"github.com/lambdalifter/lifter/internal/cli"
)

func packageCommand() *cobra.Command {
	var spec submission.Spec
	var weights string
	cmd := &cobra.Command{
		Use:   "package --team NUMBER",
		Short: "Build the contest's submission archive",
		Long: `Build icfp-NUMBER.tgz, with a static Linux bot and its source. Where this
machine can run the bot, the archive is unpacked, installed and played with
SIGINT before it is put in place. Needs Go and the source folder.`,
		Example: "  bench package --team 12345678 --arch 386 --weights weights.json",
		Args:    cli.Args(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if spec.Weights, err = arena.LoadWeights(weights); err != nil {
				return err
			}
			ctx, stop := arena.Interruptible(cmd.Context())
			defer stop()
			built, err := submission.Build(ctx, spec, warner(cmd))
			if err != nil && ctx.Err() != nil {
				return cli.Exit(arena.ExitInterrupted, errors.New("interrupted; no archive was written"))
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s for linux/%s\n", built.Path, spec.Arch)
			if built.Trial != nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Checked: it installs, and answers SIGINT with a route that scores %d\n", built.Trial.Score)
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&spec.Team, "team", "", "the team's 8-digit `number`")
	flags.StringVar(&spec.Arch, "arch", submission.Archs[0], "the judges' processor: "+strings.Join(submission.Archs, ", "))
	flags.StringVar(&weights, "weights", "", "a JSON `file` of weights to build in")
	flags.StringArrayVar(&spec.Members, "member", nil, "a team member's `name` for the README; repeat for each (default: git's user.name)")
	flags.StringVar(&spec.Source, "source", "", "the `folder` of Lifter's source (default: the checkout that you are in)")
	flags.StringVar(&spec.OutDir, "out", ".", "the `folder` to write the archive in")
	return cmd
}
