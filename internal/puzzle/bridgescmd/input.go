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
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/textio"
	"github.com/lambdalifter/lifter/search/bridges"
)

// An input is a puzzle with the name that messages call it.
type input struct {
	name    string
	puzzle  *bridges.Puzzle
	parsing time.Duration // its share of the time that its text took to parse
}

// A game is a puzzle with the text of a --bridges file, if any. Parsing a large
// one takes seconds, so it is left until a time limit is running.
type game struct {
	input
	bridgesName, bridgesText string
}

// drawn returns the puzzle with the file's bridges on it.
func (g game) drawn() (*bridges.Puzzle, error) {
	if g.bridgesName == "" {
		return g.puzzle, nil
	}
	list, err := parseBridges(g.bridgesName, []byte(g.bridgesText))
	return g.puzzle.With(list...), err
}

// literal matches an argument that is meant as a puzzle, and not as the name of a file.
var literal = regexp.MustCompile(strings.Join([]string{
	`\n|^\s*\[\s*\[`,                     // several rows
	`^[.0 ]*[1-8][-=.0-8 ]*[1-8][.0 ]*$`, // one row
	`^[\s<"']*\d[[:alnum:]]*[:#]`,        // a game ID
	`://|\.[[:alpha:]]+/\S*[?#]|^\s*(?i:hashi)\w*/(v:[^/]*/)?\d+/\d+/`, // a link
	`^\s*((?i:pzprv3)[.\d]*/\w+/\d+/\d+/|<(\?xml|puzzle)\s)`,           // a saved game on one line
}, "|"))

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
	decoded, _ := textio.ReadAll(strings.NewReader(arg), bridges.MaxText) // Parse refuses what is too long
	name, text := "argument", string(decoded)
	if _, err := os.Stat(arg); err == nil || !literal.MatchString(text) {
		name = cli.InputName(arg)
		if text, err = cli.ReadText(arg, cmd.InOrStdin(), bridges.MaxText); err != nil {
			return nil, err
		}
	}
	start := time.Now()
	puzzles, warnings, err := bridges.Parse(name, text)
	parsing := time.Since(start)
	for _, warning := range warnings {
		cmdline.Warn(cmd, "%s", warning)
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

// readGame reads one puzzle, and a JSON file of bridges if one is named.
func readGame(cmd *cobra.Command, args []string, bridgesFile string) (game, error) {
	args, err := orStdin(cmd, args)
	if err != nil {
		return game{}, err
	}
	if args[0] == cli.Stdin && bridgesFile == cli.Stdin {
		return game{}, errors.New("the puzzle and --bridges cannot both come from standard input")
	}
	inputs, err := readPuzzles(cmd, args[0])
	if err != nil {
		return game{}, err
	}
	if len(inputs) > 1 {
		return game{}, fmt.Errorf("%s takes one puzzle, but was given %d", cmd.Name(), len(inputs))
	}
	if bridgesFile == "" {
		return game{input: inputs[0]}, nil
	}
	text, err := cli.ReadText(bridgesFile, cmd.InOrStdin(), bridges.MaxText)
	return game{inputs[0], cli.InputName(bridgesFile), text}, err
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
