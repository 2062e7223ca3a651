package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/units"
)

// abOptions is the command line of "bench ab".
type abOptions struct {
	runFlags
	seeds      seedRange // with a count of zero for no limit
	budget     time.Duration
	design     stats.Design
	gate       gateFlag
	asMarkdown bool
}

func abCommand(argv []string) *cobra.Command {
	o := &abOptions{seeds: seedRange{first: 1}, budget: 2 * time.Minute, design: stats.Design{Alpha: 0.05, Beta: 0.05, Margin: 0.02}}
	cmd := &cobra.Command{
		Use:   "ab BOT_A BOT_B [SET|DIR|FILE ...]",
		Short: "Play two bots until it is clear whether B is better",
		Long: `Play two bots on the same cases, in turn, and add seeds until a sequential test
decides or the budget ends. The games are stored as the runs NAME-a and NAME-b.

A bot is a command, as for 'bench run --bot', or builtin. builtin:FILE is the
built-in bot with a weights file, and builtin:STRATEGY with one strategy.

The exit code is 1 if B is worse or some maps were not played, and 2 for an error.
--fail-on changes what gives 1.`,
		Example: `  bench ab ./old-bot ./new-bot
  bench ab builtin builtin:tuned.json generated --nodes 100000 --budget 10m
  bench ab builtin 'python3 bot.py --seed {seed}' official --time 5s --budget 1h`,
		Args: cli.Args(2, -1),
		RunE: o.run,
	}
	o.register(cmd, argv)
	addMapFlags(cmd)
	o.gate.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&o.asMarkdown, "markdown", false, "print Markdown, as for a pull request")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	flags.Var((*units.Duration)(&o.budget), "budget", "the time to spend on games")
	flags.Var(&o.seeds, "seeds", "play at most seeds 1 to `N`, or a range such as 101-120 (default: no limit)")
	flags.Var((*percentage)(&o.design.Alpha), "alpha", "the greatest chance of calling equal bots different")
	flags.Var((*percentage)(&o.design.Beta), "beta", "the greatest chance of calling bots equivalent that differ by --margin")
	flags.Var((*percentage)(&o.design.Margin), "margin", "the mean relative difference below which bots are equivalent")
	flags.Lookup("name").Usage = "the stem of the runs' names (default: ab- and the time)"
	flags.Lookup("resume").Usage = "go on with the named test, or else the latest one with these settings"
	flags.Lookup("bot").Hidden, flags.Lookup("weights").Hidden = true, true
	return cmd
}

func (o *abOptions) run(cmd *cobra.Command, args []string) error {
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	var m *match
	err := arena.Prepare(ctx, func() (err error) {
		m, err = o.prepare(cmd, args)
		return err
	})
	if err != nil {
		return err
	}
	if err := m.start(); err != nil {
		return err
	}
	if err := finish(ctx, m.play(ctx), m.sides[:]...); err != nil {
		return err
	}
	for _, r := range m.sides {
		r.warnOfFailures(r.writer.Run())
	}
	if o.asJSON {
		err = writeJSON(cmd.OutOrStdout(), m.outcome)
	} else {
		m.write(cmd.OutOrStdout())
	}
	return cmp.Or(err, gateExit(m.outcome.Objections))
}

// prepare checks the command line, and stores nothing.
func (o *abOptions) prepare(cmd *cobra.Command, args []string) (*match, error) {
	switch given := cmd.Flags().Changed; {
	case given("bot") || given("weights"):
		return nil, errors.New("name each bot as an argument: a command, builtin, or builtin:FILE for a weights file")
	case o.budget == 0:
		return nil, errors.New("--budget must be more than 0")
	}
	m := &match{abOptions: o, cmd: cmd, bots: args}
	for i := range m.sides {
		label := fmt.Sprintf("bot %c: ", 'A'+i)
		side, err := o.side(args[i])
		if side.flags.Bot != "" && cmd.Flags().Changed("strategy") {
			err = errors.New("--strategy would apply to both bots; write builtin:STRATEGY for one")
		}
		if err == nil {
			m.sides[i], err = newRunner(cmd, side)
		}
		if err != nil {
			return nil, fmt.Errorf("%s%w", label, err)
		}
		m.sides[i].label = label
	}
	maps, err := chooseMaps(cmd, args[len(m.sides):])
	if err != nil {
		return nil, err
	}
	m.plan(maps)
	return m, nil
}

// side returns the flags with which "bench run" would play a bot.
func (o *abOptions) side(bot string) (runFlags, error) {
	side := o.runFlags
	word, variant, hasVariant := strings.Cut(strings.TrimSpace(bot), ":")
	builtIn := strings.EqualFold(word, "builtin") || strings.EqualFold(word, "built-in")
	switch {
	case word == "":
		return side, errors.New("it is empty; write builtin for the built-in bot")
	case builtIn && !hasVariant:
	case builtIn && variant == "":
		return side, errors.New("no weights file or strategy follows the colon")
	case builtIn && (exists(variant) || strings.ContainsAny(variant, "./")):
		side.flags.Weights = variant
	case builtIn:
		side.flags.Strategy = variant
	case isWeightsFile(bot) && !arena.IsTuned(bot):
		side.flags.Weights = bot
	default:
		side.flags.Bot = bot
	}
	return side, nil
}

// isWeightsFile tells "tuned.json" from a command such as "./bot --weights tuned.json".
func isWeightsFile(bot string) bool {
	return strings.HasSuffix(strings.ToLower(bot), ".json") && (exists(bot) || len(strings.Fields(bot)) == 1)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (m *match) write(w io.Writer) {
	c, o := new(*m.comparison), m.outcome
	c.A, c.B, c.Warnings = "A", "B", nil
	lines := []string{fmt.Sprintf("%s Mean relative difference: %+.2f%%.", describePairs(c), 100*o.Relative)}
	lines = append(lines, describeFailures(c)...)
	if m.asMarkdown {
		lines = append(lines, fmt.Sprintf("A is %s, and B is %s.", m.bots[0], m.bots[1]))
	} else {
		lines = append(lines, fmt.Sprintf("Saved as %s and %s in %s", o.A, o.B, m.store.Dir))
	}
	switch {
	case o.Final:
	case o.Stopped == outOfSeeds:
		lines = append(lines, "The seeds ran out before the test decided.")
	case m.asMarkdown:
		lines = append(lines, "The budget ended before the test decided.")
	default:
		lines = append(lines, "The budget ended before the test decided. To go on:", "  "+m.resumeLine())
	}
	lines = append(append(lines, describeVerdict(c, o.Verdict, o.Reason)), describeGate(o.Verdict, o.Objections)...)
	if m.asMarkdown {
		writeComparisonMarkdown(w, c, lines)
	} else {
		writeComparison(w, c, lines)
	}
}

// percentage is a flag for a small share, written as 5% or 0.05.
type percentage float64

func (p *percentage) Type() string { return "percent" }

func (p *percentage) String() string { return humanize.Ftoa(100*float64(*p)) + "%" }

func (p *percentage) Set(text string) error {
	const greatest = 0.5
	share, err := parseShare(text)
	if valid := err == nil && share > 0 && share < greatest; !valid {
		return errors.New("want more than 0% and less than 50%, written as 5% or 0.05")
	}
	*p = percentage(share)
	return nil
}
