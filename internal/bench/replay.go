package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/gdamore/tcell/v2"
	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/fullscreen"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/replay"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/results"
)

// muchText is the size of printed frames, in bytes, that earns a warning.
const muchText = 1 << 30

type options struct {
	store     results.Store
	runs      []string
	seeds     []int
	html, gif string
	force     bool
	frames    replay.Frames
}

// replayCommand returns the replay command.
func replayCommand() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "replay MAP [ROUTE [ROUTE]]",
		Short: "Watch a route on a terminal, or save it as a web page or a GIF",
		Long: `Watch a route being played. MAP is a file or a map's name. ROUTE is the moves
themselves, a file of them, or - for standard input; --run takes the route of a
stored case instead. Two routes play side by side.

On a terminal: space plays and pauses, left and right step, up and down set the
speed, Home and End jump, d goes to where two routes first differ, and q quits.
When the output is piped, the frames are printed as text.`,
		Example: `  bench replay mine.map DLLDDRRRLULLDL
  bot < mine.map | bench replay mine.map - --html mine.html
  bench replay --run before --run after contest8 --seed 3`,
		Args: cmdline.Args(0, 3),
		RunE: o.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.runs, "run", nil, "take a route from the stored run of this `name`, or file; may be given twice")
	flags.IntSliceVar(&o.seeds, "seed", nil, "the stored case's `seed`; two seeds play side by side (default: the lowest)")
	flags.StringVar(&o.html, "html", "", "write a self-contained web page to this `file`")
	flags.StringVar(&o.gif, "gif", "", "write an animation of a small map to this `file`")
	flags.IntVar(&o.frames.From, "from", 0, "the `step` to start at")
	flags.IntVar(&o.frames.To, "to", 0, "the last `step` to show (default: the end)")
	flags.IntVar(&o.frames.Every, "every", 1, "print or animate every `n`th step")
	flags.BoolVar(&o.force, "force", false, safefile.ForceUsage)
	addStoreFlag(cmd, &o.store)
	return cmd
}

func (o *options) run(cmd *cobra.Command, args []string) error {
	if !cmd.Flags().Changed("to") {
		o.frames.To = math.MaxInt
	}
	if o.frames.From < 0 || o.frames.To < o.frames.From || o.frames.Every < 1 {
		return errors.New("--from must be from 0 to --to, and --every at least 1")
	}
	if err := o.checkOutputs(slices.Concat(o.runs, args)); err != nil {
		return err
	}
	show, err := o.load(cmd, args)
	if err != nil {
		return err
	}
	for _, tape := range show.Tapes {
		if tape.Caveat != "" {
			cmdline.Warn(cmd, "%s", tape.Caveat)
		}
	}
	saved := o.html != "" || o.gif != ""
	watched := !saved && cli.IsTerminal(cmd.OutOrStdout()) && os.Getenv("TERM") != "dumb"
	if o.frames.Every > 1 && (o.html != "" || watched) {
		cmdline.Warn(cmd, "--every thins only printed frames and GIFs; a page or a terminal has every step, and a choice of speed")
	}
	switch {
	case saved:
		return o.save(cmd, show)
	case watched:
		return o.watch(cmd, show)
	}
	if size := show.TextSize(o.frames); size > muchText {
		cmdline.Warn(cmd, "the frames come to %s; choose some with --from, --to and --every, or use --html", humanize.IBytes(size))
	}
	return show.WriteText(cmd.Context(), cmd.OutOrStdout(), o.frames)
}

func (o *options) watch(cmd *cobra.Command, show replay.Show) error {
	_, err := fullscreen.Lend(cmd.Context(), func(ctx context.Context, screen tcell.Screen) {
		show.Until(o.frames.To).Play(ctx, screen, o.frames.From, cli.UseColour(cmd.OutOrStdout()))
	})
	if err != nil {
		return fmt.Errorf("%w; pipe the output to see the frames as text", err)
	}
	fmt.Fprint(cmd.OutOrStdout(), show.Summary())
	return nil
}

// output is a file that the command was asked for.
type output struct {
	safefile.Output
	render func(context.Context, io.Writer, replay.Show) error
}

// outputs returns the GIF first, since only it can refuse a map.
func (o *options) outputs() []output {
	return slices.DeleteFunc([]output{
		{safefile.Output{Path: o.gif, Kind: "a replay's GIF", Replaces: replay.IsGIF, Force: o.force}, o.writeGIF},
		{safefile.Output{Path: o.html, Kind: "a replay page", Replaces: replay.IsPage, Force: o.force}, o.writePage},
	}, func(out output) bool { return out.Path == "" })
}

// checkOutputs fails if any file could not be written, so that none is.
func (o *options) checkOutputs(inputs []string) error {
	if o.html != "" && filepath.Clean(o.html) == filepath.Clean(o.gif) {
		return errors.New("--html and --gif need a file each")
	}
	for _, out := range o.outputs() {
		if out.Path == cli.Stdin {
			continue
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return safefile.Same(input, out.Path) }) {
			return fmt.Errorf("%s is an input; write the replay to another file", out.Path)
		}
		if err := out.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (o *options) save(cmd *cobra.Command, show replay.Show) error {
	summary := cmd.OutOrStdout()
	for _, out := range o.outputs() {
		var content bytes.Buffer
		if err := out.render(cmd.Context(), &content, show); err != nil {
			return err
		}
		if out.Path == cli.Stdin {
			summary = cmd.ErrOrStderr()
			if _, err := content.WriteTo(cmd.OutOrStdout()); err != nil {
				return err
			}
			continue
		}
		if err := out.Write(content.Bytes()); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s (%s).\n", out.Path, humanize.IBytes(uint64(content.Len())))
	}
	fmt.Fprint(summary, show.Summary())
	return nil
}

func (o *options) writeGIF(ctx context.Context, w io.Writer, show replay.Show) error {
	return show.WriteGIF(ctx, w, o.frames)
}

func (o *options) writePage(ctx context.Context, w io.Writer, show replay.Show) error {
	for _, tape := range show.Tapes {
		if err := tape.Explain(ctx, explain.Options{}); err != nil {
			return err
		}
	}
	return show.Until(o.frames.To).WritePage(w, o.frames.From, replay.Site{})
}

// load records the stored cases and then the routes among the arguments.
func (o *options) load(cmd *cobra.Command, args []string) (replay.Show, error) {
	var show replay.Show
	mapArg, routes := "", args
	if len(args) > 0 {
		mapArg, routes = args[0], args[1:]
	}
	stored := max(len(o.runs), len(o.seeds))
	switch {
	case len(o.runs) == 0 && len(o.seeds) > 0:
		return show, errors.New("--seed needs --run")
	case stored+len(routes) == 0:
		return show, errors.New("give a map and a route, or a map and --run NAME")
	case stored+len(routes) > 2:
		return show, errors.New("at most two routes play side by side")
	case slices.Contains(args[slices.Index(args, cli.Stdin)+1:], cli.Stdin):
		return show, errors.New("standard input can be read only once")
	}
	var m *mapset.Map
	var err error
	if stored == 0 {
		m, err = readMap(cmd, mapArg)
	} else {
		m, show.Tapes, err = o.loadStored(cmd, mapArg, stored)
	}
	if err != nil {
		return show, err
	}
	show.Title = m.Name
	for i, arg := range routes {
		route, label, err := readRoute(cmd, arg)
		if err != nil {
			return show, err
		}
		if label == "" {
			label = "Route"
			if len(routes) > 1 {
				label = fmt.Sprint("Route ", i+1)
			}
		}
		tape, err := replay.Record(m.Mine, route, label)
		if err != nil {
			return show, err
		}
		show.Tapes = append(show.Tapes, tape)
	}
	return show, nil
}

// loadStored records count cases. One run serves two seeds, and one seed two runs.
func (o *options) loadStored(cmd *cobra.Command, mapArg string, count int) (m *mapset.Map, tapes []*replay.Tape, err error) {
	seeds := o.seeds
	for i := range count {
		run, err := runs.Find(o.store, o.runs[min(i, len(o.runs)-1)])
		if err != nil {
			return nil, nil, err
		}
		if m == nil {
			if m, err = findMap(cmd, o.store, run, mapArg); err != nil {
				return nil, nil, err
			}
		}
		seed := runs.LowestSeed
		if len(seeds) > 0 {
			seed = seeds[min(i, len(seeds)-1)]
		}
		c, err := runs.FindCase(run, m, seed)
		if err != nil {
			return nil, nil, err
		}
		if len(seeds) == 0 {
			seeds = []int{c.Seed}
		}
		tape, err := replay.RecordCase(m.Mine, run, c)
		if err != nil {
			return nil, nil, err
		}
		tapes = append(tapes, tape)
	}
	return m, tapes, nil
}
