package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/fullscreen"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/play"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

// playFlags is the play command's flags.
type playFlags struct {
	routeSource
	from    int
	out     safefile.Output
	saved   []byte // what this session last wrote
	botTime time.Duration
}

func playCommand() *cobra.Command {
	p := playFlags{botTime: time.Second, out: safefile.Output{Kind: "a route", Replaces: func(head []byte) bool {
		_, isRoute := savedRoute(head)
		return isRoute
	}}}
	cmd := &cobra.Command{
		Use:   "play MAP [ROUTE]",
		Short: "Play a map on the terminal, from its start or from any step of a route",
		Long: `Play a map on the terminal. MAP is a file or a map's name. ROUTE, if given, is
the moves themselves, a file of them, or - for standard input; --run takes the
route of a stored case instead.

The arrows move, space waits and s shaves. u undoes and r redoes; Home, End, Page
Up and Page Down jump. b asks the bot to go on from here, f saves the moves so
far, and q quits and prints them.`,
		Example: `  bench play trap-lift
  bench play trap-lift DDRRRUURRRRA --from 8
  bench play --run before contest8 --seed 3 --from 120 --out mine.route`,
		Args: cmdline.Args(0, 2),
		RunE: p.play,
	}
	p.register(cmd)
	cmd.Flags().IntVar(&p.from, "from", 0, "start after this `step` of the route (default: its end)")
	cmd.Flags().StringVar(&p.out.Path, "out", "", "the `file` to save in (default: a new one, named after the map)")
	cmd.Flags().BoolVar(&p.out.Force, "force", false, safefile.ForceUsage)
	cmd.Flags().Var((*units.Duration)(&p.botTime), "time", "how long the bot searches when asked")
	return cmd
}

func (p *playFlags) play(cmd *cobra.Command, args []string) error {
	m, route, err := p.load(cmd, args)
	if err != nil {
		return err
	}
	steps := sim.Play(m.Mine, route).Steps()
	if !cmd.Flags().Changed("from") {
		p.from = steps
	}
	coloured := cli.UseColour(cmd.OutOrStdout()) || cli.UseColour(cmd.ErrOrStderr())
	switch {
	case p.botTime == 0:
		return errors.New("--time must be positive")
	case p.from < 0 || p.from > steps:
		return fmt.Errorf("--from must be from 0 to %d, the route's last step", steps)
	case len(args) > 0 && safefile.Same(args[0], p.out.Path) || safefile.Same(p.run, p.out.Path):
		return fmt.Errorf("%s is an input; save the route in another file", p.out.Path)
	case p.out.Path != "" && p.out.Check() != nil:
		return p.out.Check()
	case !cli.IsTerminal(cmd.OutOrStdout()) && !cli.IsTerminal(cmd.ErrOrStderr()):
		return errors.New("play needs a terminal; 'bench score' and 'bot --prefix' work without one")
	}

	var result play.Result
	signalled, err := fullscreen.Lend(cmd.Context(), func(ctx context.Context, screen tcell.Screen) {
		result = play.Run(ctx, screen, play.Setup{
			Title: m.Name, Mine: m.Mine, Route: route, From: p.from, Colour: coloured, Bot: p.bot(m.Mine),
			Save: func(route sim.Route) (string, error) { return p.save(m, route) },
		})
	})
	if err != nil {
		return err
	}
	g := sim.Play(m.Mine, result.Route)
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: score %d, %s, %d of %s\n", g.Outcome(), g.Score(), show.Count(g.Steps(), "move"), g.Collected(), show.Count(m.Mine.Lambdas(), "lambda"))
	if _, err = fmt.Fprintln(cmd.OutOrStdout(), result.Route); signalled || result.Interrupted {
		return cli.Exit(cli.ExitInterrupted, nil)
	}
	return err
}

func (p *playFlags) bot(m *sim.Map) func(ctx context.Context, prefix, known sim.Route) (sim.Route, error) {
	return func(ctx context.Context, prefix, known sim.Route) (sim.Route, error) {
		ctx, cancel := context.WithTimeout(ctx, p.botTime)
		defer cancel()
		result, err := search.Solve(ctx, m, search.Options{Prefix: prefix, Improve: known, Workers: cores.Granted(), Seed: 1})
		return result.Route, err
	}
}

// save writes no final A, so that the file also serves as a prefix. It replaces
// its own last save, or a route that scores no more. Otherwise it takes a numbered name.
func (p *playFlags) save(m *mapset.Map, route sim.Route) (name string, err error) {
	text := []byte(route.String() + "\n")
	out := p.out
	out.Replaces = func(head []byte) bool {
		old, isRoute := savedRoute(head)
		return bytes.HasPrefix(p.saved, head) || isRoute && sim.Play(m.Mine, old).Score() <= sim.Play(m.Mine, route).Score()
	}
	if out.Path == "" {
		out.Path, err = safefile.WriteNew(filepath.Base(m.Name), ".route", text)
	} else if err = out.Write(text); errors.Is(err, fs.ErrExist) {
		suffix := filepath.Ext(out.Path)
		out.Path, err = safefile.WriteNew(strings.TrimSuffix(out.Path, suffix), suffix, text)
	}
	if err == nil {
		p.out.Path, p.saved = out.Path, text
	}
	return out.Path, err
}

// savedRoute reads a file that has nothing but moves.
func savedRoute(text []byte) (route sim.Route, isRoute bool) {
	route, _ = sim.ParseRoute(string(text))
	return route, len(bytes.Trim(text, "LRUDWSA \r\n")) == 0
}
