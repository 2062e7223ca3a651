package puzzle

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/waffle"
)

const (
	maxWordList = 64 << 20
	// noSystemWords is the value of --words that leaves systemWords out.
	noSystemWords = "none"
)

// systemWords is a variable so that tests do not depend on the machine.
var systemWords = "/usr/share/dict/words"

func waffleCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "waffle", Short: "Solve Waffle word grids in the fewest swaps"}
	cmd.AddCommand(waffleSolveCommand(), waffleColourCommand())
	return cmd
}

type waffleOptions struct {
	words         []string
	explain, json bool
}

func waffleSolveCommand() *cobra.Command {
	var options waffleOptions
	cmd := &cobra.Command{
		Use:   "solve [PUZZLE]",
		Short: "Find the grid and a shortest list of swaps",
		Long: `Find the grid and a shortest list of swaps.

A puzzle is letters/colours in reading order, with g, y and w for green, yellow
and white. White may also be n, b or x, and the colours 2, 1 and 0 or pasted
squares. A hole is '.', a space or left out. Without PUZZLE, puzzles are read
from standard input: one a line, or each as two grids of rows.`,
		Example: "  puzzle waffle solve fboueg.i.ulsoomg.e.loemna/gwwggw.w.wgygyyw.y.wgyywg",
		Args:    cmdline.Args(0, 1),
		RunE:    options.run,
	}
	cmd.Flags().StringArrayVar(&options.words, "words", nil,
		"add the words in `FILE` (repeatable); 'none' leaves out "+systemWords)
	cmd.Flags().BoolVar(&options.explain, "explain", false, "show the possible letters after each stage")
	cmd.Flags().BoolVar(&options.json, "json", false, "print a line of JSON for each puzzle")
	return cmd
}

// run answers every puzzle, and exits with the code of the worst result.
func (o *waffleOptions) run(cmd *cobra.Command, args []string) error {
	source, puzzles, err := wafflePuzzles(cmd, args)
	if err != nil {
		return err
	}
	dictionary, err := o.dictionary(cmd, source == cli.InputName(cli.Stdin))
	if err != nil {
		return err
	}
	out, code, answered := newOutput(cmd), cli.ExitOK, 0
	for entry, err := range puzzles {
		answer := waffleAnswer{puzzle: entry.Puzzle, err: err}
		if err != nil {
			code = cli.ExitError
		} else if answer.solve(dictionary, o.explain); answer.err != nil {
			answer.err = fmt.Errorf("%s:%d: %w", source, entry.Line, answer.err)
			code = max(code, cli.ExitNo)
		}
		if o.json {
			out.json(answer.report())
		} else if err == nil {
			answer.print(out, answered > 0, cli.UseColour(cmd.OutOrStdout()))
		}
		if err := out.Flush(); err != nil {
			return err
		}
		if answered++; answer.err != nil {
			cmdline.Report(cmd, answer.err)
		}
	}
	if answered == 0 {
		return fmt.Errorf("%s:1: no puzzle; expected letters/colours", source)
	}
	return cli.Exit(code, nil)
}

// wafflePuzzles returns the name of the input and its puzzles. A bad argument
// is an error at once; bad lines of a batch are yielded in their places.
func wafflePuzzles(cmd *cobra.Command, args []string) (string, iter.Seq2[waffle.Entry, error], error) {
	if len(args) == 0 || args[0] == cli.Stdin {
		if cli.IsTerminal(cmd.InOrStdin()) {
			cmd.PrintErrln("Type puzzles as letters/colours; Ctrl-D ends.")
		}
		source := cli.InputName(cli.Stdin)
		return source, waffle.Read(source, cli.Decode(cmd.InOrStdin())), nil
	}
	const source = "argument"
	for _, err := range waffle.Read(source, cli.Decode(strings.NewReader(args[0]))) {
		if err == nil {
			continue
		}
		if _, statErr := os.Stat(args[0]); statErr == nil {
			err = fmt.Errorf("%s is a file, not a puzzle; give it on standard input with '<'", args[0])
		}
		return "", nil, err
	}
	return source, waffle.Read(source, cli.Decode(strings.NewReader(args[0]))), nil
}

func (o *waffleOptions) dictionary(cmd *cobra.Command, stdinTaken bool) (*waffle.Dictionary, error) {
	var lists []string
	for _, path := range o.words {
		if path == noSystemWords {
			continue
		}
		if path == cli.Stdin && stdinTaken {
			return nil, errors.New("standard input cannot give both the words and the puzzles")
		}
		list, err := cli.ReadText(path, cmd.InOrStdin(), maxWordList)
		if err != nil {
			return nil, err
		}
		if !waffle.Usable(list) {
			cmdline.Warn(cmd, "%s has no words of 5 or 7 letters", cli.InputName(path))
		}
		lists = append(lists, list)
	}
	if !slices.Contains(o.words, noSystemWords) {
		list, err := cli.ReadText(systemWords, nil, maxWordList)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			cmdline.Warn(cmd, "%v; going on without it", err)
		}
		lists = append(lists, list)
	}
	return waffle.NewDictionary(lists...), nil
}

func waffleColourCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "colour LETTERS SOLUTION",
		Aliases: []string{"color"},
		Short:   "Print letters/colours for scrambled letters and their solution",
		Args:    cmdline.Args(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			tiles, err := waffle.ParseGrid(args[0])
			if err != nil {
				return fmt.Errorf("LETTERS: %w", err)
			}
			solution, err := waffle.ParseGrid(args[1])
			if err != nil {
				return fmt.Errorf("SOLUTION: %w", err)
			}
			puzzle, err := waffle.Colour(tiles, solution)
			if err != nil {
				return err
			}
			out := newOutput(cmd)
			if asJSON {
				out.json(map[string]string{"letters": tiles.String(), "colours": puzzle.Colours(), "puzzle": puzzle.String()})
			} else {
				out.printf("%v\n", puzzle)
			}
			return out.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
