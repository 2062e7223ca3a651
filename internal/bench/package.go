package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/submission"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/safefile"
)

func packageCommand() *cobra.Command {
	spec := submission.Spec{TrialTime: 1500 * time.Millisecond}
	var wrapped submission.Wrapped
	var weights string
	cmd := &cobra.Command{
		Use:   "package --team NUMBER",
		Short: "Build the contest's submission archive",
		Long: `Build icfp-NUMBER.tgz, with a static Linux bot and its source. It runs on the
contest's 32-bit machine and on today's. Where this machine
can run the bot, the archive is unpacked, installed and played with
SIGINT before it is put in place. Needs Go and the source folder.

With --bot, the archive holds your own bot instead, in any language: what git
would take of its folder becomes src/, and lifter runs your command there.`,
		Example: `  bench package --team 12345678 --weights weights.json
  bench package --team 12345678 --bot 'python3 bot.py' --needs python3
  bench package --team 12345678 --bot ./bot --source mine/ --install make --needs gcc,make`,
		Args: cmdline.Args(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			ctx, stop := arena.Interruptible(cmd.Context())
			defer stop()
			if cmd.Flags().Changed("bot") {
				if weights, err = chooseWrapped(ctx, cmd, &spec, &wrapped, weights); err != nil {
					return err
				}
			}
			if err := checkPackageFlags(cmd, spec.Wrapped != nil); err != nil {
				return err
			}
			if spec.Weights, err = arena.LoadWeights(weights); err != nil {
				return err
			}
			built, err := submission.Build(ctx, spec, cmdline.Warner(cmd))
			if err != nil && ctx.Err() != nil {
				return cli.Exit(cli.ExitInterrupted, errors.New("interrupted; no archive was written"))
			}
			if err != nil {
				return err
			}
			writeBuilt(cmd.OutOrStdout(), spec, built)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&spec.Team, "team", "", "the team's 8-digit `number`")
	flags.StringSliceVar(&spec.Archs, "arch", submission.DefaultArchs(), "the `processors` to build for, among "+strings.Join(submission.Archs, ", "))
	flags.StringVar(&weights, "weights", "", "a JSON `file` of weights to build in")
	flags.StringArrayVar(&spec.Members, "member", nil, "a team member's `name` for the README; repeat for each (default: git's user.name)")
	flags.StringVar(&spec.Source, "source", "", "the `folder` of the bot's source (default: the checkout that you are in; with --bot, this folder)")
	flags.StringVar(&spec.OutDir, "out", ".", "the `folder` to write the archive in")
	flags.Var((*units.Duration)(&spec.TrialTime), "time", "how long the bot plays in the check before SIGINT")
	flags.StringVar(&wrapped.Command, "bot", "", "package the bot that this `command` runs in the source folder, in place of Lifter's; or a named bot, @REVISION or tuned values")
	flags.StringVar(&wrapped.Install, "install", "", "with --bot, a shell `command` that builds it in the source folder (default: the settings' build)")
	flags.StringSliceVar(&wrapped.Packages, "needs", nil, "with --bot, the Debian `packages` that it needs")
	flags.BoolVar(&wrapped.Testing, "testing", false, "with --bot, ask the judges for Debian testing and not Debian 6")
	flags.StringArrayVar(&wrapped.Include, "include", nil, "with --bot, add the files or folders that match a `pattern`, whatever they are; may be repeated")
	flags.BoolVar(&spec.Force, "force", false, safefile.ForceUsage)
	return cmd
}

// chooseWrapped puts the bot that --bot names in spec, with the project's folder and
// build. If that is the built-in one, it returns its file of weights.
func chooseWrapped(ctx context.Context, cmd *cobra.Command, spec *submission.Spec, wrapped *submission.Wrapped, weights string) (string, error) {
	request := project.Request{Spec: wrapped.Command, FromFile: !typed(cmd, "bot"), Log: cmd.ErrOrStderr()}
	bot, recipe, err := projectOf(cmd).Locate(request)
	if err == nil && bot.Revision != "" {
		bot, err = projectOf(cmd).Resolve(ctx, request)
		spec.Source = bot.Dir
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("--bot: %w", err)
	case bot.Strategy != "":
		return "", errors.New("--bot: the packaged bot plays with all its strategies")
	case bot.Command == "":
		return cmp.Or(bot.Weights, weights), nil
	}
	wrapped.Command, wrapped.Install = bot.Command, cmp.Or(wrapped.Install, recipe.Build)
	spec.Wrapped, spec.Source = wrapped, cmp.Or(spec.Source, bot.Dir)
	return "", nil
}

// checkPackageFlags refuses the flags that are for the other kind of bot.
func checkPackageFlags(cmd *cobra.Command, wrapped bool) error {
	given := func(flag string) bool { return typed(cmd, flag) }
	switch {
	case wrapped && (given("arch") || given("weights")):
		return errors.New("--arch and --weights are for Lifter's own bot; leave them out with --bot")
	case !wrapped && (given("install") || given("needs") || given("testing") || given("include")):
		return errors.New("--install, --needs, --testing and --include go with --bot")
	}
	return nil
}

func writeBuilt(w io.Writer, spec submission.Spec, built submission.Built) {
	if spec.Wrapped != nil {
		fmt.Fprintf(w, "Wrote %s\n", built.Path)
	} else {
		fmt.Fprintf(w, "Wrote %s for linux/%s\n", built.Path, strings.Join(spec.Archs, ", linux/"))
	}
	switch trial := built.Trial; {
	case trial == nil:
	case trial.Interrupted:
		fmt.Fprintf(w, "Checked: it installs, and answers SIGINT with a route that scores %d\n", trial.Score)
	default:
		fmt.Fprintf(w, "Checked: it installs, and prints a route that scores %d. It ended before SIGINT, so that is untested\n", trial.Score)
	}
	for _, name := range built.WentIn {
		fmt.Fprintf(w, "  went in:  %s\n", cli.Printable(name))
	}
	for _, omission := range built.LeftOut {
		fmt.Fprintf(w, "  left out: %s (%s)\n", cli.Printable(omission.Name), omission.Reason)
	}
}
