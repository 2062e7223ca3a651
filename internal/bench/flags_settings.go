package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lambdalifter/lifter/internal/bench/project"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
)

// fromSettings annotates a flag that the settings file gave.
const fromSettings = "from-settings"

var (
	// pathFlags lead from the settings file's folder, as do their defaults.
	pathFlags = []string{"results", "out", "weights", "ranges", "source", "html", "gif"}
	// ambiguousFlags mean another thing in each command, and so must stand in its table.
	ambiguousFlags = []string{"out", "seed", "from", "name", "run", "force", "resume"}
	// ownMeanings are the flags, by command, that a key at the top is not about.
	ownMeanings = map[string]string{"package": "time", "play": "time", "maps gen": "size"}
	// overriddenBy lists the other flags that, when typed, take a setting's place.
	overriddenBy = map[string][]string{
		"time": {"nodes"}, "nodes": {"time"}, "bot": {"strategy", "weights", "arch"}, "strategy": {"bot"}, "weights": {"bot", "from"},
		"from": {"weights"}, "json": {"csv", "markdown"}, "csv": {"json", "markdown"}, "markdown": {"json", "csv"},
	}
)

type projectKey struct{}

// projectOf returns the settings that findSettings found, if any.
func projectOf(cmd *cobra.Command) *project.Project {
	return cmd.Context().Value(projectKey{}).(*project.Project)
}

// tableOf returns the name of a command's table in the settings file.
func tableOf(cmd *cobra.Command) string {
	return strings.TrimSpace(strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()))
}

// typed reports whether a flag is on the command line, and not only in the settings.
func typed(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	return flag != nil && flag.Changed && flag.Annotations[fromSettings] == nil
}

// findSettings reads and checks the settings file, for projectOf.
func findSettings(cmd *cobra.Command) error {
	p, err := project.Find()
	if err != nil {
		return err
	}
	cmd.SetContext(context.WithValue(cmd.Context(), projectKey{}, p))
	if p.File != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Settings:", p.File)
	}
	for _, s := range p.Settings {
		if err := checkSetting(cmd.Root(), s); err != nil {
			return p.Fault(s, err)
		}
	}
	return nil
}

// applySettings gives each flag that has no value yet its own from the settings file,
// and tells the project of the team's bot.
func applySettings(cmd *cobra.Command) (err error) {
	p, table := projectOf(cmd), tableOf(cmd)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { err = cmp.Or(err, applySetting(cmd, flag)) })
	text := func(key string) string {
		s, _ := p.Lookup(table, key)
		return strings.Join(s.Values, " ")
	}
	p.Bot = project.Recipe{Command: text("bot"), Build: text("build")}
	if ranges, ok := p.Lookup("tune", "ranges"); ok && err == nil && table != "tune" && cmd.Flags().Lookup("bot") != nil && strings.Contains(p.Bot.Command, "{") {
		p.Starts, err = readStarts(cmd, p.Path(strings.Join(ranges.Values, "")))
	}
	return err
}

func applySetting(cmd *cobra.Command, flag *pflag.Flag) error {
	if flag == nil || flag.Changed {
		return nil
	}
	p, table := projectOf(cmd), tableOf(cmd)
	s, ok := p.Lookup(table, flag.Name)
	overridden := slices.ContainsFunc(overriddenBy[flag.Name], func(other string) bool { return typed(cmd, other) })
	if ok && !overridden && (s.Table != "" || ownMeanings[table] != flag.Name) {
		_ = cmd.Flags().SetAnnotation(flag.Name, fromSettings, s.Values)
		if err := setFlag(flag, s.Values); err != nil {
			return p.Fault(s, err)
		}
	}
	// A default that still is one has not been led from the file's folder.
	if slices.Contains(pathFlags, flag.Name) && (flag.Changed || flag.Value.String() == flag.DefValue) {
		return flag.Value.Set(p.Path(flag.Value.String()))
	}
	return nil
}

func readStarts(cmd *cobra.Command, path string) (map[string]string, error) {
	text, err := cli.ReadText(path, cmd.InOrStdin(), tune.MaxRangesSize)
	if err != nil {
		return nil, err
	}
	space, err := tune.ParseRanges(path, text)
	return space.Texts(space.Start()), err
}

// checkSetting refuses a key that no command would read.
func checkSetting(root *cobra.Command, s project.Setting) error {
	cmd, rest, err := root.Find(strings.Fields(s.Table))
	switch {
	case err != nil || len(rest) > 0:
		return fmt.Errorf("[%s] is no command of the bench, nor bots or sets", strings.ReplaceAll(s.Table, " ", "."))
	case s.Table == "" && slices.Contains(ambiguousFlags, s.Key):
		return errors.New("it means another thing to each command; put it under one, such as [run]")
	case s.Table != "" && cmd.HasSubCommands():
		return fmt.Errorf("put it under one command, such as [%s.%s]", s.Table, cmd.Commands()[0].Name())
	case s.Key == "maps" && (s.Table == "" || hasFlag(cmd, "launcher")) || hasFlag(cmd, s.Key):
		return nil
	}
	return fmt.Errorf("unknown key; a key is the name of a flag, as '%s --help' lists them", strings.TrimSpace(root.Name()+" "+cmp.Or(s.Table, "run")))
}

func hasFlag(cmd *cobra.Command, name string) bool {
	return cmd.Flags().Lookup(name) != nil || slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) })
}

// setFlag takes a list as a flag would take it from the command line.
func setFlag(flag *pflag.Flag, values []string) error {
	flag.Changed = true
	if list, ok := flag.Value.(pflag.SliceValue); ok && len(values) != 1 {
		return list.Replace(values)
	}
	if flag.Value.Type() == "string" && len(values) != 1 && flag.Name != "strategy" {
		return errors.New("want one text, and not a list")
	}
	return flag.Value.Set(strings.Join(values, ","))
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}
