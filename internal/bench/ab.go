package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/progress"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/results"
)

// abOptions is the command line of "bench ab".
type abOptions struct {
	runFlags
	rules      runs.Rules
	gate       gateFlag
	asMarkdown bool
}

func abCommand() *cobra.Command {
	o := &abOptions{rules: runs.Rules{Budget: 2 * time.Minute, Design: stats.Design{Alpha: 0.05, Beta: 0.05, Margin: 0.02}}}
	o.options.Seeds.First = 1
	cmd := &cobra.Command{
		Use:   "ab [BOT_A BOT_B] [SET|DIR|FILE ...]",
		Short: "Play two bots until it is clear whether B is better",
		Long: `Play two bots on the same cases, in turn, and add seeds until a sequential test
decides or the budget ends. The games are stored as the runs NAME-a and NAME-b.

A bot is a command, a name from the settings, @REVISION, a file of tuned values,
or builtin. builtin:FILE is the built-in bot with a weights file, and
builtin:STRATEGY with one strategy. With no bots, A is @HEAD and B is your working
tree; with one, it is A.

The exit code is 1 if B is worse or some maps were not played, and 2 for an error.
--fail-on changes what gives 1.`,
		Example: `  bench ab
  bench ab @main @HEAD --markdown
  bench ab ./old-bot ./new-bot
  bench ab builtin builtin:tuned.json generated --nodes 100000 --budget 10m
  bench ab builtin 'python3 bot.py --seed {seed}' official --time 5s --budget 1h`,
		RunE: o.run,
	}
	o.register(cmd, runs.KindMatch)
	o.gate.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&o.asMarkdown, "markdown", false, "print Markdown, as for a pull request")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	flags.Var((*units.Duration)(&o.rules.Budget), "budget", "the time to spend on games, for each --time or --nodes")
	flags.Var((*seedRange)(&o.options.Seeds), "seeds", "play at most seeds 1 to `N`, or a range such as 101-120 (default: no limit)")
	flags.Var((*percentage)(&o.rules.Design.Alpha), "alpha", "the greatest chance of calling equal bots different")
	flags.Var((*percentage)(&o.rules.Design.Beta), "beta", "the greatest chance of calling bots equivalent that differ by --margin")
	flags.Var((*percentage)(&o.rules.Design.Margin), "margin", "the mean relative difference below which bots are equivalent")
	flags.Lookup("name").Usage = "the stem of the runs' names (default: ab- and the time)"
	flags.Lookup("bot").Usage = "the `command` that runs your bot, in the working tree or at a revision"
	flags.Lookup("weights").Hidden = true
	return cmd
}

func (o *abOptions) run(cmd *cobra.Command, args []string) error {
	ctx, stop := arena.Interruptible(cmd.Context())
	defer stop()
	bar := progress.New(cmd.ErrOrStderr(), cmdline.Warner(cmd))
	var games atomic.Int64
	o.rules.AfterGame = func(spent float64) { bar.Set(spent, "of the budget, "+show.Count(int(games.Add(1)), "game")) }
	o.rules.OnNews = func(outcome runs.Outcome) {
		bar.Clear()
		fmt.Fprintln(cmd.ErrOrStderr(), show.Round(outcome))
	}
	var matches []*runs.Match
	err := arena.Prepare(ctx, func() (err error) {
		matches, err = o.prepare(ctx, cmd, args)
		return err
	})
	if err != nil {
		return err
	}
	group := runs.Group{Kind: runs.KindMatch}
	for _, m := range matches {
		group.Runs = append(group.Runs, m.Sides[:]...)
		m.Sides[0].Arena.Warn, m.Sides[1].Arena.Warn = bar.Warn, bar.Warn
	}
	err = o.playGroup(ctx, cmd, group, func() error {
		defer bar.Clear()
		for _, m := range matches {
			if err := m.Play(ctx); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return o.print(cmd, matches, group.Stored())
}

// prepare checks the command line and plans a match for each budget. It stores nothing.
func (o *abOptions) prepare(ctx context.Context, cmd *cobra.Command, args []string) (matches []*runs.Match, err error) {
	if o.rules.Gate = o.gate.Gate; o.rules.Budget == 0 {
		return nil, errors.New("--budget must be more than 0")
	}
	budgets, err := o.budgets(cmd)
	if err != nil {
		return nil, err
	}
	requests, args, err := o.sides(cmd, args)
	if err != nil {
		return nil, err
	}
	if o.options.Maps, err = o.maps(cmd, args); err != nil {
		return nil, err
	}
	bots, err := o.bots(ctx, cmd, requests[:]...)
	if err != nil {
		return nil, err
	}
	for _, budget := range budgets {
		var sides [2]*arena.Arena
		for i := range sides {
			if sides[i], err = newArena(budget, bots[i]); err != nil {
				return nil, fmt.Errorf("%s%w", sideLabel(i, len(sides)), err)
			}
		}
		matches = append(matches, runs.NewMatch(sides[0], sides[1], o.store, o.optionsFor(sides[0], len(budgets)), o.rules))
	}
	return matches, nil
}

// sides returns the two bots, and the arguments that name maps.
func (o *abOptions) sides(cmd *cobra.Command, args []string) (sides [2]project.Request, maps []string, err error) {
	own, p := o.request(cmd), projectOf(cmd)
	p.Bot = project.Recipe{Command: o.bot, Build: o.build}
	sides = [2]project.Request{{Spec: "@HEAD", Log: own.Log}, own}
	given := 0
	for ; given < min(len(args), len(sides)) && (o.bot == "" || !namesMaps(p, args[given])); given++ {
		sides[given] = project.Request{Spec: args[given], Log: own.Log}
		if o.bot == "" {
			sides[given].Build = own.Build
		}
	}
	switch usesOwn := given < len(sides) || strings.Contains(args[0]+args[1], "@"); {
	case o.recalled:
	case typed(cmd, "weights") || typed(cmd, "bot") && !usesOwn:
		err = errors.New("name each bot as an argument: a command, builtin, or builtin:FILE for a weights file")
	case given < len(sides) && o.bot == "":
		err = fmt.Errorf("name two bots, or save your own with 'bench init --bot COMMAND'; usage: %s", cmd.UseLine())
	}
	return sides, args[given:], err
}

// namesMaps tells maps from a bot, where a project's own bots may be left out.
func namesMaps(p *project.Project, arg string) bool {
	if _, isBot := p.Bots[strings.ToLower(arg)]; isBot {
		return false
	}
	_, err := mapset.Resolve(p.Maps("", []string{arg}), nil)
	info, notFile := os.Stat(arg)
	return err == nil && (notFile != nil || info.IsDir() || strings.EqualFold(filepath.Ext(arg), ".map"))
}

func (o *abOptions) print(cmd *cobra.Command, matches []*runs.Match, played []*results.Run) (err error) {
	out := cmd.OutOrStdout()
	var objections []string
	var outcomes []runs.Outcome
	for n, m := range matches {
		for i, side := range m.Sides {
			for _, fault := range side.Faults() {
				cmdline.Warn(cmd, "%s%s", sideLabel(i, len(m.Sides)), fault)
			}
		}
		objections, outcomes = append(objections, m.Outcome.Objections...), append(outcomes, m.Outcome)
		if o.asJSON {
			continue
		}
		if len(matches) > 1 {
			fmt.Fprintf(out, "%sWith %s:\n\n", strings.Repeat("\n", min(n, 1)), m.Sides[0].Arena.Budget)
		}
		if o.asMarkdown {
			show.MatchMarkdown(out, m)
		} else {
			show.Match(out, m, o.store.Dir, o.resumeLine(cmd, ""))
		}
	}
	var curves *stats.Curves
	if len(matches) > 1 {
		curves = stats.CurvesBeside(played, storedRuns(cmd, o.store))
	}
	switch {
	case o.asJSON && len(matches) == 1:
		err = show.JSON(out, outcomes[0])
	case o.asJSON:
		err = show.JSON(out, map[string]any{"tests": outcomes, "curves": curves})
	case curves != nil && !o.asMarkdown:
		fmt.Fprintln(out)
		show.Curves(out, curves)
	}
	return cmp.Or(err, gateExit(objections))
}
