package bridgescmd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/search/bridges"
)

// An input is a puzzle with the name that messages call it.
type input struct {
	name    string
	puzzle  *bridges.Puzzle
	parsing time.Duration // its share of the time that its text took to parse
}

// literal matches an argument that is itself a grid: several lines, rows in brackets, or one row.
var literal = regexp.MustCompile(`\n|^\s*\[\s*\[|^[.0 ]*[1-8][-=.0-8 ]*[1-8][.0 ]*$`)

// orStdin returns the arguments that name puzzles, or standard input if there are none.
func orStdin(cmd *cobra.Command, args []string) ([]string, error) {
	if len(args) > 0 {
		return args, nil
	}
	if cli.IsTerminal(cmd.InOrStdin()) {
		return nil, fmt.Errorf("give a file, a game ID or a link, or %q to type a puzzle; usage: %s", cli.Stdin, cmd.UseLine())
	}
	return []string{cli.Stdin}, nil
}

// readPuzzles reads what one argument stands for. A file of that name comes first.
func readPuzzles(cmd *cobra.Command, arg string) ([]input, error) {
	name, text := "argument", arg
	if _, err := os.Stat(arg); err == nil || !literal.MatchString(arg) && !bridges.IsCode(arg) {
		name = cli.InputName(arg)
		if text, err = cli.ReadText(arg, cmd.InOrStdin(), bridges.MaxText); err != nil {
			return nil, err
		}
	}
	start := time.Now()
	puzzles, warnings, err := bridges.Parse(name, text)
	parsing := time.Since(start)
	for _, warning := range warnings {
		cli.Warn(cmd, "%s", warning)
	}
	inputs := make([]input, len(puzzles))
	for i, p := range puzzles {
		inputs[i] = input{name, p, parsing / time.Duration(len(puzzles))}
		if len(puzzles) > 1 {
			inputs[i].name = fmt.Sprintf("%s #%d", name, i+1)
		}
	}
	return inputs, err
}

// readGame reads one puzzle, and draws on it the bridges in a JSON file if one is named.
func readGame(cmd *cobra.Command, args []string, bridgesFile string) (input, error) {
	args, err := orStdin(cmd, args)
	if err != nil {
		return input{}, err
	}
	if args[0] == cli.Stdin && bridgesFile == cli.Stdin {
		return input{}, errors.New("the puzzle and --bridges cannot both come from standard input")
	}
	inputs, err := readPuzzles(cmd, args[0])
	if err != nil {
		return input{}, err
	}
	if len(inputs) > 1 {
		return input{}, fmt.Errorf("%s takes one puzzle, but was given %d", cmd.Name(), len(inputs))
	}
	game := inputs[0]
	if bridgesFile == "" {
		return game, nil
	}
	text, err := cli.ReadText(bridgesFile, cmd.InOrStdin(), bridges.MaxText)
	if err != nil {
		return input{}, err
	}
	start := time.Now()
	drawn, err := parseBridges(cli.InputName(bridgesFile), []byte(text))
	game.puzzle = game.puzzle.With(drawn...)
	game.parsing += time.Since(start)
	return game, err
}

// parseBridges reads what solve --json or hint --json prints, or a bare list of bridges.
func parseBridges(name string, text []byte) ([]bridges.Bridge, error) {
	fail := func(offset int, cause any) error {
		return fmt.Errorf("%s:%d: %v", name, 1+bytes.Count(text[:max(offset, 0)], []byte("\n")), cause)
	}
	var whole json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &whole)); ok {
		return nil, fail(int(syntax.Offset)-1, "not one JSON value: "+syntax.Error())
	}
	var form struct{ Bridges []json.RawMessage }
	into := any(&form)
	if strings.HasPrefix(string(whole), "[") {
		into = &form.Bridges
	}
	if json.Unmarshal(whole, into) != nil || form.Bridges == nil {
		return nil, fail(bytes.Index(text, whole), `expected {"bridges": [[row, col, row, col, count], ...]}`)
	}
	list := make([]bridges.Bridge, len(form.Bridges))
	for i, raw := range form.Bridges {
		if err := list[i].UnmarshalJSON(raw); err != nil {
			return nil, fail(bytes.Index(text, raw), fmt.Errorf("entry %d: %w", i+1, err))
		}
	}
	return list, nil
}
