package puzzle

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/bingo"
)

type bingoOptions struct {
	all, trace, json bool
}

func bingoCommand() *cobra.Command {
	var options bingoOptions
	cmd := &cobra.Command{
		Use:   "bingo FILE",
		Short: "Find the first and the last board to win a game of bingo",
		Long: `Find the first and the last board to win a game of bingo.

FILE ("-" for standard input) has a line of comma-separated draws, then square
boards separated by blank lines. A board wins on a full row or column, and
scores the sum of its unmarked numbers times the winning draw.`,
		Args: cmdline.Args(0, 1),
		RunE: options.run,
	}
	cmd.Flags().BoolVar(&options.all, "all", false, "rank every board")
	cmd.Flags().BoolVar(&options.trace, "trace", false, "play draw by draw, and show each draw")
	cmd.Flags().BoolVar(&options.json, "json", false, "print JSON")
	return cmd
}

// bingoReport is the JSON form of an outcome.
type bingoReport struct {
	First   *bingo.Win   `json:"first"`
	Last    *bingo.Win   `json:"last"`
	Ranking []bingo.Win  `json:"ranking,omitzero"`
	Never   []int        `json:"never,omitzero"`
	Trace   []bingo.Step `json:"trace,omitzero"`
}

func (o *bingoOptions) run(cmd *cobra.Command, args []string) error {
	path := cli.Stdin
	if len(args) > 0 {
		path = args[0]
	} else if cli.IsTerminal(cmd.InOrStdin()) {
		return cmdline.Args(1, 1)(cmd, args)
	}
	in, err := cli.OpenText(path, cmd.InOrStdin())
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // Nothing was written.

	out := newOutput(cmd)
	var report bingoReport
	outcome, err := o.solve(cli.InputName(path), in, func(step bingo.Step) {
		if o.json {
			report.Trace = append(report.Trace, step)
		} else {
			printStep(out, step)
		}
	})
	if err != nil {
		return err
	}
	for _, warning := range outcome.Warnings {
		cmdline.Warn(cmd, "%s", warning)
	}
	report.First, report.Last = outcome.First, outcome.Last
	if o.all {
		report.Ranking, report.Never = append([]bingo.Win{}, outcome.Ranking...), losingBoards(outcome)
	}
	if o.json {
		out.json(report)
	} else {
		report.print(out)
	}
	if err := out.Flush(); err != nil || outcome.First != nil {
		return err
	}
	return cli.Exit(cli.ExitNo, errors.New("no board wins"))
}

func (o *bingoOptions) solve(name string, in io.Reader, show func(bingo.Step)) (bingo.Outcome, error) {
	switch {
	case o.trace:
		return bingo.Play(name, in, show)
	case o.all:
		return bingo.Rank(name, in)
	}
	return bingo.Solve(name, in)
}

func losingBoards(outcome bingo.Outcome) []int {
	won := make([]bool, outcome.Boards+1)
	for _, win := range outcome.Ranking {
		won[win.Board] = true
	}
	losers := []int{}
	for board := 1; board <= outcome.Boards; board++ {
		if !won[board] {
			losers = append(losers, board)
		}
	}
	return losers
}

func (r *bingoReport) print(out *output) {
	if r.Ranking == nil {
		out.printf("First: %s\nLast:  %s\n", describeWin(r.First), describeWin(r.Last))
		return
	}
	table := cli.NewTable("rank", "board", "turn", "draw", "score")
	for i, win := range r.Ranking {
		table.Add(strconv.Itoa(i+1), strconv.Itoa(win.Board), strconv.Itoa(win.Turn), fmt.Sprint(win.Draw), fmt.Sprint(win.Score))
	}
	for _, board := range r.Never {
		table.Add("-", strconv.Itoa(board), "never", "-", "-")
	}
	table.WriteText(out)
}

func describeWin(win *bingo.Win) string {
	if win == nil {
		return "nobody"
	}
	return fmt.Sprintf("board %d wins on turn %d (draw %v) and scores %v", win.Board, win.Turn, win.Draw, win.Score)
}

func printStep(out *output, step bingo.Step) {
	var marks []string
	for _, mark := range step.Marks {
		marks = append(marks, fmt.Sprintf("board %d (%d,%d)", mark.Board, mark.Row, mark.Column))
	}
	if marks == nil {
		marks = []string{"nothing"}
	}
	out.printf("Turn %d: %v marks %s\n", step.Turn, step.Draw, strings.Join(marks, ", "))
	for _, win := range step.Wins {
		out.printf("  Bingo! Board %d scores %v\n", win.Board, win.Score)
	}
}
