package project

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/lambdalifter/lifter/internal/safefile"
)

// Draft is what a new settings file says.
type Draft struct {
	Recipe
	Ranges string
	Maps   []string
}

// written is what the bench writes in a project unless told otherwise.
var written = []string{"/results/", "/report/", "/icfp-*.tgz"}

// Init writes the settings file in the current folder, and tells git to ignore what
// the bench will write. Without force, it replaces no other settings.
func Init(d Draft, force bool) error {
	text := "# Settings for bench. A key is the default of the flag with its name, and a flag overrides it.\n" +
		"# Paths lead from this folder.\n\n" +
		"# The bot. {seed}, {time} and {nodes} are filled in, and so is each parameter of the ranges.\n" +
		line("bot", d.Command, "./bot --seed {seed}") +
		"# This runs before the bot plays, and builds each @REVISION.\n" +
		line("build", d.Build, "make") +
		"# The parameters that 'bench tune' may change: a line 'name min max start' for each.\n" +
		line("ranges", d.Ranges, "ranges.txt") +
		"# Sets, folders or files. 'bench maps list' shows what there is.\n" +
		line("maps", d.Maps, []string{"embedded", "generated"}) +
		"# time = '1s'\n\n" +
		"# A table holds the flags of one command.\n[tune]\nout = 'tuned.json'\n\n" +
		"# [ab]\n# budget = '5m'\n\n" +
		"# Names for other bots, and for sets of maps.\n# [bots]\n# first = '@v1'\n# [sets]\n# quick = ['embedded', 'findings/']\n"
	err := safefile.Output{Path: FileName, Force: force}.Write([]byte(text))
	if errors.Is(err, fs.ErrExist) {
		err = errors.New(FileName + " already has other settings; edit it, or add --force to replace it")
	}
	if err != nil {
		return err
	}
	return ignore(written)
}

// line writes a setting, or else an example of it as a comment.
func line[T string | []string](key string, value, example T) string {
	mark := ""
	if len(value) == 0 {
		mark, value = "# ", example
	}
	text, _ := toml.Marshal(map[string]T{key: value}) // any text can be written
	return mark + string(text)
}

// ignore adds to .gitignore the patterns that it lacks.
func ignore(patterns []string) error {
	const name = ".gitignore"
	old, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text := string(old)
	for _, pattern := range patterns {
		if slices.Contains(strings.Fields(text), pattern) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		text += pattern + "\n"
	}
	return safefile.Write(name, []byte(text))
}
