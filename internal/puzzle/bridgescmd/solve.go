package bridgescmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/search/bridges"
)

// A solver is one run of the solve command.
type solver struct {
	cmd                *cobra.Command
	json, count, steps bool
	svg                safefile.Output
	timeout            units.Duration

	several  bool // there is more than one puzzle, so text output names each
	exitCode int
}

// An answer is a line of solve --json.
type answer struct {
	Solved    *bool            `json:"solved"` // null after an error
	Bridges   []bridges.Bridge `json:"bridges"`
	Solutions string           `json:"solutions,omitempty"`
	Steps     []bridges.Step   `json:"steps,omitempty"`
	Error     string           `json:"error,omitempty"`

	found int // solutions, of the one or two looked for
}

// howMany words the number of solutions found when looking for two.
var howMany = [...]struct{ json, text string }{{"none", "no solution"}, {"one", "one solution"}, {"several", "several solutions"}}

func solveCommand() *cobra.Command {
	s := solver{svg: safefile.Output{Kind: "a picture that solve drew", Replaces: isOwnSVG}}
	s.cmd = &cobra.Command{
		Use:   "solve [PUZZLE...]",
		Short: "Draw a solution, or say that there is none",
		Long: `Draw a solution, or say that there is none (exit 1).

Bridges already drawn are kept, though a single one may become double. The
drawing spaces the cells out, and is itself a text grid that check reads.`,
		Example: "  puzzle bridges solve 3x3m2:2a3e1\n  puzzle bridges solve --json --count *.has",
		RunE:    func(_ *cobra.Command, args []string) error { return s.run(args) },
	}
	flags := s.cmd.Flags()
	flags.BoolVar(&s.json, "json", false, "print a line of JSON for each puzzle")
	flags.BoolVar(&s.count, "count", false, "tell whether there is no solution, one or several")
	flags.BoolVar(&s.steps, "steps", false, "list the chain of hints that leads to the solution")
	flags.StringVar(&s.svg.Path, "svg", "", "also draw the solution in this SVG `FILE`")
	flags.BoolVar(&s.svg.Force, "force", false, safefile.ForceUsage)
	flags.Var(&s.timeout, "timeout", "give up on a puzzle after this long, such as 10s (default no limit)")
	return s.cmd
}

func (s *solver) run(args []string) error {
	args, err := orStdin(s.cmd, args)
	if err != nil {
		return err
	}
	for _, arg := range args {
		inputs, readErr := readPuzzles(s.cmd, arg)
		s.several = len(args) > 1 || len(inputs) > 1
		if err := s.checkSVG(); err != nil {
			return err
		}
		if readErr != nil {
			if err := s.fail(readErr); err != nil {
				return err
			}
		}
		for _, in := range inputs {
			if err := s.solve(in); err != nil {
				return err
			}
		}
	}
	if s.exitCode != cli.ExitOK {
		return cli.Exit(s.exitCode, nil)
	}
	return nil
}

func (s *solver) checkSVG() error {
	if s.svg.Path == "" {
		return nil
	}
	if s.several {
		return errors.New("--svg draws one puzzle, but was given several")
	}
	return s.svg.Check()
}

// fail reports a puzzle that got no answer. The run goes on to the next.
func (s *solver) fail(cause error) error {
	s.exitCode = cli.ExitError
	cmdline.Report(s.cmd, cause)
	if s.json {
		return writeJSON(s.cmd.OutOrStdout(), answer{Bridges: []bridges.Bridge{}, Error: cause.Error()})
	}
	return nil
}

func (s *solver) solve(in input) error {
	a, err := within(s.cmd.Context(), s.timeout, in, func(ctx context.Context) (answer, error) { return s.answer(ctx, in.puzzle) })
	if err != nil {
		return s.fail(err)
	}
	if a.found == 0 {
		s.exitCode = max(s.exitCode, cli.ExitNo)
	}
	if s.json {
		err = writeJSON(s.cmd.OutOrStdout(), a)
	} else {
		_, err = io.WriteString(s.cmd.OutOrStdout(), s.text(in, a))
	}
	if err != nil || s.svg.Path == "" || a.found == 0 {
		return err
	}
	return s.svg.Write(drawSVG(in.puzzle.With(a.Bridges...)))
}

// answer solves a puzzle as the flags ask.
func (s *solver) answer(ctx context.Context, p *bridges.Puzzle) (answer, error) {
	limit := 1
	if s.count {
		limit = 2
	}
	found, err := bridges.Solutions(ctx, p, limit)
	if err != nil {
		return answer{}, err
	}
	a := answer{Solved: new(len(found) > 0), Bridges: []bridges.Bridge{}, found: len(found)}
	if *a.Solved {
		a.Bridges = found[0]
	}
	if s.count {
		a.Solutions = howMany[len(found)].json
	}
	if s.steps {
		if a.Steps, err = chain(ctx, p); err != nil {
			return answer{}, err
		}
		if *a.Solved { // of several solutions, show the one to which the steps lead
			a.Bridges = play(p, a.Steps).Drawn()
		}
	}
	return a, nil
}

func chain(ctx context.Context, p *bridges.Puzzle) ([]bridges.Step, error) {
	var steps []bridges.Step
	for step, err := range bridges.Steps(ctx, p) {
		if errors.Is(err, bridges.ErrNoSolution) {
			break
		}
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// play returns the puzzle after some moves.
func play(p *bridges.Puzzle, steps []bridges.Step) *bridges.Puzzle {
	var byCount [3][]bridges.Bridge // a pair appears once in each, so nothing is added up
	for _, step := range steps {
		byCount[step.Bridge.Count] = append(byCount[step.Bridge.Count], step.Bridge)
	}
	return p.With(byCount[1]...).With(byCount[2]...)
}

func (s *solver) text(in input, a answer) string {
	var text strings.Builder
	for i, step := range a.Steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, step.Text)
	}
	switch {
	case a.found == 0 && len(in.puzzle.Drawn()) > 0:
		text.WriteString("no solution with the bridges already drawn\n")
	case a.found == 0 || s.count:
		text.WriteString(howMany[a.found].text + "\n")
	default:
		if len(a.Steps) > 0 {
			text.WriteString("\n")
		}
		text.WriteString(drawText(in.puzzle.With(a.Bridges...)))
	}
	switch {
	case !s.several:
		return text.String()
	case len(a.Steps) == 0 && (a.found == 0 || s.count):
		return cli.Printable(in.name) + ": " + text.String()
	}
	return cli.Printable(in.name) + ":\n" + text.String() + "\n"
}

func writeJSON(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) }
