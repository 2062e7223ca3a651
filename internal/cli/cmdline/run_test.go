package cmdline

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
)

func TestRun(t *testing.T) {
	tests := []struct {
		args   string
		err    error
		code   int
		stderr string
	}{
		{"group leaf a", nil, 0, ""},
		{"group leaf a", errors.Join(errors.New("one"), errors.New("two")), 2, "tool: one; two\n"},
		{"group leaf a", fmt.Errorf("x: %w", cli.Exit(cli.ExitNo, errors.New("no"))), 1, "tool: x: no\n"},
		{"group leaf a", cli.Exit(130, nil), 130, ""},
		{"group", nil, 0, ""},
		{"group lief", nil, 2, "tool: unknown command \"lief\"; did you mean 'tool group leaf'?\n"},
		{"help group leaf", nil, 0, ""},
		{"group leaf a --help", nil, 0, ""},
		{"help group nosuch", nil, 2, "tool: unknown command \"nosuch\" (see 'tool group --help')\n"},
		{"nosuch --help", nil, 2, "tool: unknown command \"nosuch\" (see 'tool --help')\n"},
		{"completion nosuch", nil, 2, "tool: unknown command \"nosuch\" (see 'tool completion --help')\n"},
		{"group leaf a", errors.New("\x1b[2J"), 2, "tool: \\x1b[2J\n"},
		{"elsewhere", nil, 2, "tool: unknown command \"elsewhere\" (see 'tool --help')\n"},
		{"group leaf --x", nil, 2, "tool: unknown flag: --x (see 'tool group leaf --help')\n"},
		{"group leaf", nil, 2, "tool: missing argument; usage: tool group leaf A [flags]\n"},
		{"group leaf a b", nil, 2, "tool: unexpected argument \"b\"; usage: tool group leaf A [flags]\n"},
	}
	for _, test := range tests {
		root, group := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "group"}
		root.AddCommand(group)
		group.AddCommand(&cobra.Command{Use: "leaf A", Args: Args(1, 1), RunE: func(*cobra.Command, []string) error { return test.err }})
		var stdout, stderr strings.Builder
		code := Run(t.Context(), root, strings.Fields(test.args), strings.NewReader(""), &stdout, &stderr)
		if code != test.code || stderr.String() != test.stderr {
			t.Errorf("%s: got %d, %q; want %d, %q", test.args, code, &stderr, test.code, test.stderr)
		}
	}
}

func TestLostOutputIsAnError(t *testing.T) {
	_, closed := io.Pipe()
	_ = closed.Close()
	for _, args := range []string{"--help", "completion bash", "say", "refuse"} {
		root := &cobra.Command{Use: "tool"}
		root.AddCommand(&cobra.Command{Use: "say", Run: func(cmd *cobra.Command, _ []string) { cmd.Println("yes") }},
			&cobra.Command{Use: "refuse", RunE: func(cmd *cobra.Command, _ []string) error { cmd.Println("no"); return cli.Exit(cli.ExitNo, nil) }})
		var stderr strings.Builder
		code := Run(t.Context(), root, strings.Fields(args), nil, closed, &stderr)
		if want := "tool: cannot write the output: io: read/write on closed pipe\n"; code != cli.ExitError || stderr.String() != want {
			t.Errorf("%s: got %d, %q", args, code, &stderr)
		}
	}
}
