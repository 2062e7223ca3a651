package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lambdalifter/lifter/internal/bench/tune"
)

// openJournal starts a study, or finds the one to resume.
func (c *command) openJournal() (*tune.Journal, error) {
	folder := tune.FolderOf(c.store)
	if !c.resume {
		return c.create(folder)
	}
	var studies []*tune.Study
	var skipped []error
	if c.name == "" {
		studies, skipped = folder.Studies()
	} else if study, err := folder.Load(folder.Path(c.name)); err == nil {
		studies = append(studies, study)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, study := range slices.Backward(studies) {
		if study.Difference(c.plan) == "" {
			return folder.Resume(study.Name)
		}
	}
	if len(studies) == 0 {
		return nil, errors.Join(append(skipped, fmt.Errorf("there is no such study in %s; start one without --resume", folder))...)
	}
	latest := studies[len(studies)-1]
	return nil, errors.Join(append(skipped, fmt.Errorf("cannot resume study %s: it differs in %s; repeat its command with --resume",
		latest.Name, latest.Difference(c.plan)))...)
}

func (c *command) create(folder tune.Folder) (*tune.Journal, error) {
	if c.name != "" {
		journal, err := folder.Create(c.name, c.plan)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("study %q exists; add --resume, or choose another --name", c.name)
		}
		return journal, err
	}
	stamp := time.Now().UTC().Format("tune-20060102-150405")
	for name, n := stamp, 2; ; name, n = fmt.Sprint(stamp, "-", n), n+1 {
		if journal, err := folder.Create(name, c.plan); !errors.Is(err, fs.ErrExist) && !errors.Is(err, tune.ErrBusy) {
			return journal, err
		}
	}
}

// resumeCommand returns the command line that goes on with a study.
func resumeCommand(cmd *cobra.Command, args []string, name string) string {
	words := append(strings.Fields(cmd.CommandPath()), "--resume", "--name", name)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		if flag.Name != "resume" && flag.Name != "name" {
			words = append(words, "--"+flag.Name, value)
		}
	})
	if cmd.ArgsLenAtDash() >= 0 {
		words = append(words, "--")
	}
	return shellquote.Join(append(words, args...)...)
}
