package puzzle

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/search/rps"
)

// maxMoveText bounds the bytes of a move, with the blank lines before it.
const maxMoveText = bufio.MaxScanTokenSize

// A person gives moves on standard input, one a line.
type person struct {
	cmd      *cobra.Command
	rules    *rps.Rules
	lines    *bufio.Scanner
	line     int
	terminal bool
	err      error // that ended the moves
}

// next returns the next move, or false when the person has stopped. A mistake
// is asked again at a terminal, and is an error in a file.
func (p *person) next() (rps.Move, bool) {
	for read := 0; ; read += len(p.lines.Bytes()) + 1 {
		if p.terminal {
			p.cmd.PrintErrf("%s or quit? ", strings.Join(p.rules.Moves(), ", "))
		}
		if p.line++; read > maxMoveText || !p.lines.Scan() {
			if p.err = p.lines.Err(); read > maxMoveText || errors.Is(p.err, bufio.ErrTooLong) {
				p.err = fmt.Errorf("no move within the limit of %d KiB; give one move on each line", maxMoveText>>10)
			}
			return 0, false
		}
		text := strings.ToLower(strings.TrimSpace(p.lines.Text()))
		if text == "" {
			continue
		}
		move, err := p.rules.Move(p.complete(text))
		switch {
		case err == nil:
			return move, true
		case text == "q" || text == "quit":
			return 0, false
		case !p.terminal:
			p.err = err
			return 0, false
		}
		cmdline.Report(p.cmd, err)
	}
}

// complete returns the one move that starts with text, or else text.
func (p *person) complete(text string) string {
	names := slices.DeleteFunc(p.rules.Moves(), func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), text) })
	if len(names) == 1 {
		return names[0]
	}
	return text
}

func (o *matchOptions) playPerson(cmd *cobra.Command, rules *rps.Rules) error {
	predictor, err := rps.NewPredictor(rules, o.seed)
	if err != nil {
		return err
	}
	you := &person{cmd: cmd, rules: rules, terminal: cli.IsTerminal(cmd.InOrStdin())}
	you.lines = bufio.NewScanner(cli.Decode(cmd.InOrStdin()))
	out, names := newOutput(cmd), rules.Moves()
	var tally rps.Tally
	for range o.throws {
		mine := predictor.Throw() // before the person's move is read
		yours, playing := you.next()
		if !playing {
			break
		}
		predictor.Observe(mine, yours)
		payoff := rules.Payoff(mine, yours)
		if tally.Add(payoff); !o.json {
			out.printf("You: %s. Computer: %s. %s (%d-%d)\n", names[yours], names[mine], verdict(payoff), tally.Losses, tally.Wins)
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	if you.err != nil {
		return fmt.Errorf("%s:%d: %w", cli.InputName(cli.Stdin), you.line, you.err)
	}
	if o.json {
		out.json(newMatchReport(human, 1, tally))
	} else {
		out.printf("You won %d, lost %d and drew %d, for a payoff of %.6g.\n", tally.Losses, tally.Wins, tally.Draws, 0-tally.Payoff)
	}
	return out.Flush()
}

// verdict words the computer's payoff for the person.
func verdict(payoff float64) string {
	switch {
	case payoff > 0:
		return "You lose."
	case payoff < 0:
		return "You win!"
	}
	return "Draw."
}
