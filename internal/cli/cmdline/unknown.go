package cmdline

import (
	"fmt"

	"github.com/spf13/cobra"
)

// group annotates a command that does nothing but hold others.
const group = "group"

// refuseUnknownSubcommands makes a mistyped subcommand an error at every
// level. Below the root, cobra would print help and report success.
func refuseUnknownSubcommands(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		refuseUnknownSubcommands(sub)
	}
	if cmd.Runnable() || !cmd.HasSubCommands() {
		return
	}
	cmd.Annotations = map[string]string{group: "yes"}
	cmd.Args = cobra.ArbitraryArgs
	cmd.SuggestionsMinimumDistance = 2
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return unknownCommand(cmd, args[0])
	}
}

// refuseUnknownHelp sets *err in place of showing help for a command that does
// not exist, which cobra would do with success.
func refuseUnknownHelp(root *cobra.Command, err *error) {
	show := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd.Annotations[group] != "" && cmd.Flags().NArg() > 0 {
			*err = unknownCommand(cmd, cmd.Flags().Arg(0))
			return
		}
		show(cmd, args)
	})
	root.InitDefaultHelpCmd()
	if help, _, _ := root.Find([]string{"help"}); help != root {
		help.PreRunE = func(_ *cobra.Command, args []string) error {
			if cmd, rest, _ := root.Find(args); len(rest) > 0 && cmd.Annotations[group] != "" {
				return unknownCommand(cmd, rest[0])
			}
			return nil
		}
	}
}

func unknownCommand(parent *cobra.Command, name string) error {
	if near := parent.SuggestionsFor(name); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean '%s %s'?", name, parent.CommandPath(), near[0])
	}
	return fmt.Errorf("unknown command %q (see '%s --help')", name, parent.CommandPath())
}
